@tool
extends "overlay_text.gd"
## What the 2D and the 3D overlay show. It asks the board once for each change, and has the overlay
## draw the shapes.

enum Question { ROUTE, TRIP, PATH, WAYPOINTS }

const Fog := preload("fog.gd")
const Patches := preload("patches.gd")

var _question := Question.ROUTE
## The cells that the question is about, with its target last. Empty while no route is shown.
var _cells := []
var _answer := {}
## What the answer was given for.
var _answered := []
var _known: MoveTransaction
## The board, revision and viewer that it is a copy for.
var _known_for := []
## Every cell of the map, once the fog or the debug text has needed them.
var _map_cells: Array[Vector2i] = []
var _map_patches := Patches.new()
var _map_for := []
## Null while there is none.
var _fog: Fog
## From the name of one of the overlay's colours to the cells that it fills.
var _areas := {}
var _areas_for := []
## The cells of the danger zone that another area fills, as keys.
var _dangers_to_mark := {}
var _patches_drawn := {}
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
		for cells: Array in _whole_map().on_screen(overlay):
			write_debug_text(_known_board(), cells)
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


## Whether [param cells] will do for the overlay's [code]seen_cells[/code]. If so, the fog follows.
func see(cells: Variant) -> bool:
	if cells != null and not TacticalMoveBoardBase._are_cells(cells, overlay):
		return false
	_fog = Fog.new(cells) if cells != null else null
	overlay.queue_redraw()
	return true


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
	_revision_drawn = _known_board().get_board_revision()
	_find_areas()
	_patches_drawn = _patches_on_screen()
	if _fog != null:
		overlay._draw_fog(_fog.triangles(overlay, _patches_drawn.fog_color, _known_for))
	for color_name: String in _areas:
		_paint_area(_patches_drawn[color_name], overlay.get(color_name))
	if not _ask_board().is_empty():
		_paint_route(_ask_board())


func _on_camera_moved() -> void:
	super()
	if _has_map() and _patches_on_screen() != _patches_drawn:
		overlay.queue_redraw()


## From the name of each colour in use to the patches that it is drawn on.
func _patches_on_screen() -> Dictionary:
	var shown := {}
	for color_name: String in _areas:
		shown[color_name] = _areas[color_name].on_screen(overlay)
	if _fog != null:
		shown.fog_color = _whole_map().on_screen(overlay)
	return shown


## Sorting the cells is slow and comparing them is not, so a unit's move sorts nothing.
func _whole_map() -> Patches:
	var moves := _known_board()
	if _map_for != _known_for:
		_map_for = _known_for
		var cells := moves.get_cells()
		if cells != _map_cells:
			_map_cells = cells
			_map_patches = Patches.new(cells)
	return _map_patches


## The board as the viewer knows it. Being a copy, it holds still while other threads write.
func _known_board() -> MoveTransaction:
	var moves: MoveTransaction = overlay.board.moves
	var team: Variant = overlay.view_as_team
	var wanted := [moves.get_instance_id(), moves.get_board_revision(), team]
	if wanted != _known_for:
		_known_for = wanted
		_known = moves.duplicate_board_for(team) if team is int else moves.duplicate_board()
	return _known


## A hover changes none of the areas, so they are kept.
func _find_areas() -> void:
	var moves := _known_board()
	var unit_id: int = overlay.unit_id
	var wanted := [_known_for, unit_id, overlay.attack, overlay.threats]
	if wanted == _areas_for:
		return
	_areas_for = wanted.duplicate(true)
	_areas = {}
	var filled := {}
	if moves.get_unit(unit_id).ok:
		_add_area("range_color", moves.movement_range(unit_id).get_cells(), filled)
		if overlay.attack != null:
			_add_area("attack_color", moves.attack_cells(unit_id, overlay.attack), filled)
	_dangers_to_mark = {}
	if overlay.threats != null:
		_dangers_to_mark = _add_area("danger_color", _danger_cells(moves), filled)


## Two fills on one cell blend into neither colour, so this leaves out the cells that are already
## [param filled], and returns those as keys.
func _add_area(color_name: String, cells: Array[Vector2i], filled: Dictionary) -> Dictionary:
	var own: Array[Vector2i] = []
	var shared := {}
	for cell in cells:
		if filled.has(cell):
			shared[cell] = true
		else:
			filled[cell] = true
			own.append(cell)
	_areas[color_name] = Patches.new(own)
	return shared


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


func _paint_area(patches: Array, color: Color) -> void:
	var edge := Color(color.lightened(0.4), color.a * 3.0).clamp()
	var mark := Color(overlay.danger_color, overlay.danger_color.a * 3.0).clamp()
	for cells: Array in patches:
		for cell: Vector2i in cells:
			overlay._fill_cell(cell, color, edge)
			if _dangers_to_mark.has(cell):
				overlay._mark_cell(cell, mark)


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
	var moves := _known_board()
	var asked := [_known_for, unit_id, _question, _cells]
	if asked != _answered:
		_answered = asked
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
