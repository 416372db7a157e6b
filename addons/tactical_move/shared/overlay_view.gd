@tool
extends "overlay_text.gd"
## What the 2D and the 3D overlay show. It asks the board once for each change, and has the overlay
## draw the shapes.

const Areas := preload("areas.gd")
const Checks := preload("checks.gd")
const Fog := preload("fog.gd")
const Patches := preload("patches.gd")
const Route := preload("route.gd")

var _route := Route.new()
var _areas := Areas.new()
## Null while the overlay has no seen_cells.
var _fog: Fog
var _known: MoveTransaction
## The board, revision and viewer that it is a copy for.
var _known_for := []
## Every cell of the map, once the fog or the debug text has needed them.
var _map_cells: Array[Vector2i] = []
var _map_patches := Patches.new()
var _map_for := []
var _patches_drawn := {}
var _revision_drawn := -1


func _notification(what: int) -> void:
	# The board is polled, because its signals fire on whichever thread writes to it. Unlike
	# _process(), this signal also fires while the game is paused.
	if what == NOTIFICATION_ENTER_TREE:
		get_tree().process_frame.connect(_follow_board)
		overlay.queue_redraw()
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
	# Over a unit that would stay where it is, the price would only hide its face.
	var stays: bool = answer.get("path", []).size() == 1
	if not text.is_empty() and not _route.cells.is_empty() and not stays:
		write_caption(
			text, overlay._to_screen(_route.cells[-1], overlay.unit_id), _color_of(answer)
		)


func ask(question: Route.Question, cells: Array) -> void:
	if not Checks.is_chosen(overlay.board, overlay) or not Checks.are_cells(cells, overlay):
		return
	if [question, cells] != [_route.question, _route.cells]:
		_route.question = question
		_route.cells = cells.duplicate()
		overlay.queue_redraw()


func forget() -> void:
	_route.cells = []
	overlay.queue_redraw()


## Whether [param cells] will do for the overlay's [code]seen_cells[/code]. If so, the fog follows.
func see(cells: Variant) -> bool:
	if cells != null and not Checks.are_cells(cells, overlay):
		return false
	_fog = Fog.new(cells) if cells != null else null
	overlay.queue_redraw()
	return true


func quote() -> Dictionary:
	var answer := _ask_board()
	return answer.get("quote", answer).duplicate(true)


func caption() -> String:
	return Route.caption(_ask_board())


## Has the overlay draw its shapes.
func paint() -> void:
	queue_redraw()
	_revision_drawn = -1
	if not _has_map():
		return
	_revision_drawn = _known_board().get_board_revision()
	_areas.update(overlay, _known_board(), _known_for)
	_patches_drawn = _patches_on_screen()
	if _fog != null:
		overlay._draw_fog(_fog.triangles(overlay, _patches_drawn.fog_color, _known_for))
	for color_name: String in _areas.by_color:
		_paint_area(_patches_drawn[color_name], overlay.get(color_name))
	if not _ask_board().is_empty():
		_paint_route(_ask_board())
	_mark_dangers()


func _on_camera_moved() -> void:
	super()
	if _has_map() and _patches_on_screen() != _patches_drawn:
		overlay.queue_redraw()


## From the name of each colour in use to the patches that it is drawn on.
func _patches_on_screen() -> Dictionary:
	var shown := {}
	for color_name: String in _areas.by_color:
		shown[color_name] = _areas.by_color[color_name].on_screen(overlay)
	if _fog != null:
		shown.fog_color = _whole_map().on_screen(overlay)
	return shown


## Every cell of the map, in patches. Sorting them into those is slow, so it waits until the map
## has other cells.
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
	var team: Variant = null if overlay.board.sees_all else overlay.board.view_as_team
	var wanted := [moves.get_instance_id(), moves.get_board_revision(), team]
	if wanted != _known_for:
		_known_for = wanted
		_known = moves.duplicate_board_for(team) if team is int else moves.duplicate_board()
	return _known


func _paint_area(patches: Array, color: Color) -> void:
	var edge := Color(color.lightened(0.4), color.a * 3.0).clamp()
	for cells: Array in patches:
		for cell: Vector2i in cells:
			overlay._fill_cell(cell, color, edge)


## The spots come last, so that a route cannot hide the danger of the cell that it ends on.
func _mark_dangers() -> void:
	var color := Color(overlay.danger_color, overlay.danger_color.a * 3.0).clamp()
	for cells: Array in _areas.dangers.on_screen(overlay):
		for cell: Vector2i in cells:
			overlay._mark_cell(cell, color)


func _paint_route(answer: Dictionary) -> void:
	for cell: Vector2i in overlay.board._footprint(_route.cells[-1], overlay.unit_id):
		overlay._outline_cell(cell, _color_of(answer))
	var is_drawn_by_player := _route.question == Route.Question.PATH
	var path: Array = answer.get("path", _route.cells if is_drawn_by_player else [])
	if path.size() > 1:
		overlay._draw_path(path, _color_of(answer))


func _ask_board() -> Dictionary:
	if _route.cells.is_empty() or not _has_map():
		return {}
	return _route.answer(_known_board(), _known_for, overlay.unit_id)


func _follow_board() -> void:
	if (overlay.board.moves.get_board_revision() if _has_map() else -1) != _revision_drawn:
		overlay.queue_redraw()


func _has_map() -> bool:
	return is_instance_valid(overlay.board) and overlay.board._has_grid()


func _color_of(answer: Dictionary) -> Color:
	var is_legal: bool = answer.get("ok", false) and not answer.get("target_occupied", false)
	return overlay.route_color if is_legal else overlay.refusal_color
