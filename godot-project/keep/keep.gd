class_name DemoKeep
extends Node3D
## Heights in 3D: a jumper, a heavy unit and a flyer climb a GridMap.

const SUMMIT := 3.0

@onready var board: TacticalMoveBoard3D = $Board
@onready var overlay: TacticalMoveOverlay3D = $Overlay
@onready var walker: TacticalMoveWalker3D = $Walker
@onready var hud: DemoHud = $Hud
@onready var moves := board.moves


func _ready() -> void:
	for piece: DemoPiece in $Pieces.get_children():
		var cell := board.global_to_cell(piece.global_position)
		moves.add_unit(piece.id, cell, piece.max_ap, piece.profile)
		walker.set_sprite(piece.id, piece)
		hud.legend.add_kind(piece.profile, piece.figure)
	moves.clear_history()
	moves.board_changed.connect(_refresh.unbind(1))
	hud.add_button("End turn", KEY_SPACE, _end_turn)
	hud.add_button("Undo", KEY_Z, func() -> void: _play(moves.undo_last_move(), "Undone."))
	hud.add_menu_button(get_tree().change_scene_to_file.bind(DemoHud.MENU))
	hud.status.text = "Climb to the flag."
	_select(1)


func _unhandled_input(event: InputEvent) -> void:
	if event is not InputEventMouse:
		return
	var cell: Variant = board.screen_to_cell($Camera, event.position)
	if cell == null:
		overlay.hide_route()
		return
	overlay.show_route(cell)
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		if event.is_pressed() and not walker.is_walking():
			_click(cell)


func _click(cell: Vector2i) -> void:
	if moves.unit_at(cell) != 0:
		_select(moves.unit_at(cell))
	else:
		var result := moves.confirm_move(overlay.unit_id, overlay.get_quote())
		_play(result, "Spent %d AP." % result.get("spent_ap", 0))
	overlay.hide_route()


func _select(unit_id: int) -> void:
	overlay.unit_id = unit_id
	_refresh()


func _play(result: Dictionary, success: String) -> void:
	walker.walk(result)
	hud.status.text = success if result.ok else result.message
	if Array(moves.get_unit_ids()).all(_is_on_top):
		hud.status.text = "All three hold the keep!"


func _end_turn() -> void:
	for id in moves.get_unit_ids():
		moves.refresh_ap(id)
	moves.clear_history()
	hud.status.text = "A new turn."


func _refresh() -> void:
	for piece: DemoPiece in $Pieces.get_children():
		piece.show_state(moves.get_unit(piece.id).ap, piece.id == overlay.unit_id)


func _is_on_top(unit_id: int) -> bool:
	return moves.get_cell(moves.get_unit(unit_id).cell).height == SUMMIT
