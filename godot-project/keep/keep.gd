class_name DemoKeep
extends Node3D
## Heights and fog in 3D: a jumper, a heavy unit and a flyer climb a GridMap, past a sentry.

const OURS := 0
const SUMMIT := 3.0

@onready var board: TacticalMoveBoard3D = $Board
@onready var overlay: TacticalMoveOverlay3D = $Overlay
@onready var walker: TacticalMoveWalker3D = $Walker
@onready var hud: DemoHud = $Hud
@onready var moves := board.moves


func _ready() -> void:
	for piece: DemoPiece in $Pieces.get_children():
		var cell := board.global_to_cell(piece.global_position)
		moves.add_unit(piece.id, cell, piece.max_ap, piece.profile, piece.team)
		walker.set_sprite(piece.id, piece)
		hud.legend.add_kind(piece.profile.resource_name if piece.team == OURS else "", piece.figure)
	moves.next_turn()
	moves.clear_history()
	moves.board_changed.connect(_refresh.unbind(1))
	$Cursor.moved.connect(overlay.show_route)
	$Cursor.accepted.connect(_choose)
	hud.add_button("End turn", KEY_SPACE, _end_turn)
	hud.add_button("Undo", KEY_Z, func() -> void: _report(moves.undo_last_move(), "Undone."))
	hud.add_menu_button()
	hud.status.text = "Climb to the flag."
	_select(1)


func _choose(cell: Vector2i) -> void:
	var unit_id := moves.known_unit_at(cell, OURS)
	if unit_id in moves.get_team_units(OURS):
		_select(unit_id)
	else:
		var result := moves.confirm_move(
			overlay.unit_id, moves.quote_move_to(overlay.unit_id, cell)
		)
		_report(result, "Spent %d AP." % result.get("spent_ap", 0))
	overlay.hide_route()


func _select(unit_id: int) -> void:
	overlay.unit_id = unit_id
	_refresh()


func _report(result: Dictionary, success: String) -> void:
	hud.status.text = success if result.ok else result.message
	if Array(moves.get_team_units(OURS)).all(_is_on_top):
		hud.status.text = "All three hold the keep!"


## The sentry only stands guard, so its turn passes at once.
func _end_turn() -> void:
	while moves.next_turn().team != OURS:
		pass
	hud.status.text = "A new turn."


func _refresh() -> void:
	for piece: DemoPiece in $Pieces.get_children():
		piece.show_state(moves.get_unit_ap(piece.id), piece.id == overlay.unit_id)


func _is_on_top(unit_id: int) -> bool:
	return moves.get_cell(moves.get_unit_cell(unit_id)).height == SUMMIT
