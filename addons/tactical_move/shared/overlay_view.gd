@tool
extends "overlay_text.gd"
## What the 2D and the 3D overlay show. It asks the board once for each change, and has the overlay
## draw the shapes.

## The method of MoveTransaction that gives the route, and its last argument. Empty for no route.
var _question := []
var _target := Vector2i.ZERO
var _answer := {}
## What the answer was given for.
var _answered := []
var _revision_drawn := -1


func _notification(what: int) -> void:
	# The board is polled, because its signals fire on whichever thread writes to it. Unlike
	# _process(), this signal also fires while the game is paused.
	if what == NOTIFICATION_ENTER_TREE:
		get_tree().process_frame.connect(_follow_board)
	elif what == NOTIFICATION_EXIT_TREE:
		get_tree().process_frame.disconnect(_follow_board)


func _draw() -> void:
	if not _has_map():
		return
	draw_set_transform_matrix(get_global_transform_with_canvas().affine_inverse())
	if overlay.show_owners or overlay.show_costs:
		write_debug_text(overlay.board.moves)
	var text: String = overlay.get_caption()
	if not text.is_empty():
		write_caption(text, overlay._to_screen(_target, overlay.unit_id), _color_of(quote()))


## Shows the route that [param method] gives for [param argument], which ends on [param target].
func ask(method: StringName, argument: Variant, target: Vector2i) -> void:
	if TacticalMoveBoardBase._is_chosen(overlay.board, overlay) and _question != [method, argument]:
		_question = [method, argument]
		_target = target
		overlay.queue_redraw()


func forget() -> void:
	_question = []
	overlay.queue_redraw()


func quote() -> Dictionary:
	return _ask_board().duplicate(true)


func caption() -> String:
	var answer := _ask_board()
	if answer.is_empty():
		return ""
	if not answer.ok:
		return "No path" if answer.reason == MoveReason.NO_PATH else answer.message
	return "Occupied" if answer.target_occupied else "%d AP" % answer.required_ap


## Has the overlay draw its shapes.
func paint() -> void:
	queue_redraw()
	if not _has_map():
		return
	# A copy holds still while other threads write.
	var moves: MoveTransaction = overlay.board.moves.duplicate_board()
	_revision_drawn = moves.get_board_revision()
	if not moves.get_unit(overlay.unit_id).ok:
		return
	_fill(moves.movement_range(overlay.unit_id).get_cells(), overlay.range_color)
	if not _question.is_empty():
		_paint_route(_ask_board())


func _fill(cells: Array[Vector2i], color: Color) -> void:
	var edge := Color(color.lightened(0.4), color.a * 3.0).clamp()
	for cell in cells:
		overlay._fill_cell(cell, color, edge)


func _paint_route(answer: Dictionary) -> void:
	for cell: Vector2i in overlay.board._footprint(_target, overlay.unit_id):
		overlay._outline_cell(cell, _color_of(answer))
	if answer.get("path", []).size() > 1:
		overlay._draw_path(answer.path, _color_of(answer))


func _ask_board() -> Dictionary:
	if _question.is_empty() or not _has_map():
		return {}
	var moves: MoveTransaction = overlay.board.moves
	var asked := [moves.get_instance_id(), moves.get_board_revision(), overlay.unit_id, _question]
	if asked != _answered:
		_answered = asked
		_answer = {}
		if moves.get_unit(overlay.unit_id).ok:
			_answer = moves.call(_question[0], overlay.unit_id, _question[1])
	return _answer


func _follow_board() -> void:
	if _has_map() and overlay.board.moves.get_board_revision() != _revision_drawn:
		overlay.queue_redraw()


func _has_map() -> bool:
	return is_instance_valid(overlay.board) and overlay.board._has_grid()


func _color_of(answer: Dictionary) -> Color:
	var is_legal: bool = answer.get("ok", false) and not answer.get("target_occupied", false)
	return overlay.route_color if is_legal else overlay.refusal_color
