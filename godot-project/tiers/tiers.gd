extends Node2D
## Heights on isometric layers. The board's mapping gives each layer a height, and the units'
## profiles say how far each unit can climb.

const OURS := 0
const TOP_TIER := 3.0

@onready var overlay: TacticalMoveOverlay = $Overlay
@onready var hud: DemoHud = $Hud
@onready var moves: MoveTransaction = $Board.moves


func _ready() -> void:
	moves.next_turn()
	overlay.unit_id = 1
	$Cursor.moved.connect(overlay.show_route)
	$Cursor.accepted.connect(choose)
	$Cursor.cancelled.connect(undo)
	hud.add_button("End turn", KEY_SPACE, end_turn)
	hud.add_button("Undo", KEY_Z, undo)
	hud.add_menu_button()
	hud.legend.add_level($Board.layers, $Units)
	hud.status.text = "Climb to the flag."


func choose(cell: Vector2i) -> void:
	var clicked := moves.known_unit_at(cell, OURS)
	if clicked in moves.get_team_units(OURS):
		overlay.unit_id = clicked
		return
	var result := moves.confirm_move(overlay.unit_id, moves.quote_move_to(overlay.unit_id, cell))
	var has_won := Array(moves.get_team_units(OURS)).all(is_on_top)
	hud.report(result, "Both have reached the top!" if has_won else "")


func undo() -> void:
	hud.report(moves.undo_last_move(OURS), "Undone.")


## The red soldier only stands guard, so his turn passes at once.
func end_turn() -> void:
	moves.next_turn()
	hud.report(moves.next_turn(), "A new turn.")


func is_on_top(unit_id: int) -> bool:
	return moves.get_cell(moves.get_unit_cell(unit_id)).height == TOP_TIER
