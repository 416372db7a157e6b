@tool
extends "overlay_text.gd"
## What the 2D and the 3D overlay show. It asks the board once for each change, and has the overlay
## draw the shapes.

enum Question { ROUTE, TRIP, PATH, WAYPOINTS }

var _question := Question.ROUTE
## The cells that the question is about, with its target last. Empty while no route is shown.
var _cells := []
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
		write_debug_text(_known_board())
	var answer := _ask_board()
	var turn_ends: Array = answer.get("turn_ends", [])
	for turn in turn_ends.size() - 1:
		write_badge(
			str(turn + 1), overlay._to_screen(answer.path[turn_ends[turn]], overlay.unit_id)
		)
	var text: String = overlay.get_caption()
	if not text.is_empty() and not _cells.is_empty():
		write_caption(text, overlay._to_screen(_cells[-1], overlay.unit_id), _color_of(answer))


func ask(question: Question, cells: Array) -> void:
	if not TacticalMoveBoardBase._is_chosen(overlay.board, overlay):
		return
	if (
		TacticalMoveBoardBase._are_cells(cells, overlay)
		and [question, cells] != [_question, _cells]
	):
		_question = question
		_cells = cells.duplicate()
		overlay.queue_redraw()


func forget() -> void:
	_cells = []
	overlay.queue_redraw()


func quote() -> Dictionary:
	var answer := _ask_board()
	return answer.get("quote", answer).duplicate(true)


func caption() -> String:
	var answer := _ask_board()
	if answer.is_empty():
		return ""
	if not answer.ok:
		return "No path" if answer.reason == MoveReason.NO_PATH else answer.message
	if answer.has("turns"):
		return "1 turn" if answer.turns == 1 else "%d turns" % answer.turns
	return "Occupied" if answer.target_occupied else "%d AP" % answer.required_ap


## Has the overlay draw its shapes.
func paint() -> void:
	queue_redraw()
	_revision_drawn = -1
	if not _has_map():
		return
	var moves := _known_board()
	_revision_drawn = moves.get_board_revision()
	if overlay.threats != null:
		_fill(_danger_cells(moves), overlay.danger_color)
	if not moves.get_unit(overlay.unit_id).ok:
		return
	var reach := moves.movement_range(overlay.unit_id)
	_fill(reach.get_cells(), overlay.range_color)
	if overlay.attack != null:
		var is_beyond := func(cell: Vector2i) -> bool: return not reach.has_cell(cell)
		_fill(
			moves.attack_cells(overlay.unit_id, overlay.attack).filter(is_beyond),
			overlay.attack_color
		)
	if not _ask_board().is_empty():
		_paint_route(_ask_board())


## The board as the viewer knows it. Being a copy, it holds still while other threads write.
func _known_board() -> MoveTransaction:
	var moves: MoveTransaction = overlay.board.moves
	if overlay.view_as_team is int:
		return moves.duplicate_board_for(overlay.view_as_team)
	return moves.duplicate_board()


## Leaves out the cells that only hidden units threaten.
func _danger_cells(known: MoveTransaction) -> Array[Vector2i]:
	var threats: TacticalMoveThreats = overlay.threats
	var ids := known.get_unit_ids()
	if ids.size() == overlay.board.moves.get_unit_ids().size():
		return threats.get_cells()
	var is_known := func(id: int) -> bool: return id in ids
	return threats.get_cells().filter(
		func(cell: Vector2i) -> bool: return threats.get_attackers(cell).any(is_known)
	)


func _fill(cells: Array[Vector2i], color: Color) -> void:
	var edge := Color(color.lightened(0.4), color.a * 3.0).clamp()
	for cell in cells:
		overlay._fill_cell(cell, color, edge)


func _paint_route(answer: Dictionary) -> void:
	for cell: Vector2i in overlay.board._footprint(_cells[-1], overlay.unit_id):
		overlay._outline_cell(cell, _color_of(answer))
	var path: Array = answer.get("path", _cells if _question == Question.PATH else [])
	if path.size() > 1:
		overlay._draw_path(path, _color_of(answer))


func _ask_board() -> Dictionary:
	if _cells.is_empty() or not _has_map():
		return {}
	var unit_id: int = overlay.unit_id
	var board := [overlay.board.get_instance_id(), overlay.board.moves.get_board_revision()]
	var asked := [board, overlay.view_as_team, unit_id, _question, _cells]
	if asked != _answered:
		_answered = asked
		var moves := _known_board()
		_answer = _search(moves, unit_id) if moves.get_unit(unit_id).ok else {}
	return _answer


func _search(moves: MoveTransaction, unit_id: int) -> Dictionary:
	match _question:
		Question.TRIP:
			return moves.quote_trip(unit_id, _cells[0])
		Question.PATH:
			return moves.quote_move(unit_id, _cells)
		Question.WAYPOINTS:
			return _quote_waypoints(moves, unit_id)
	return moves.quote_move_to(unit_id, _cells[0])


func _quote_waypoints(moves: MoveTransaction, unit_id: int) -> Dictionary:
	var path: Array = [moves.get_unit(unit_id).get("cell", Vector2i.ZERO)]
	for waypoint: Vector2i in _cells:
		var leg := moves.find_path(path[-1], waypoint, unit_id)
		if leg.is_empty():
			var message := "No path to the waypoint %s" % waypoint
			return {"ok": false, "reason": MoveReason.NO_PATH, "message": message}
		path.append_array(leg.slice(1))
	return moves.quote_move(unit_id, path)


func _follow_board() -> void:
	if (overlay.board.moves.get_board_revision() if _has_map() else -1) != _revision_drawn:
		overlay.queue_redraw()


func _has_map() -> bool:
	return is_instance_valid(overlay.board) and overlay.board._has_grid()


func _color_of(answer: Dictionary) -> Color:
	var is_legal: bool = answer.get("ok", false) and not answer.get("target_occupied", false)
	return overlay.route_color if is_legal else overlay.refusal_color
