@tool
extends "overlay_text.gd"
## What the 2D and the 3D overlay show. It asks the board once for each change, and has a painter
## draw only the parts that the change concerns. So a hover draws the route, and nothing else.

## The layers, from the bottom up.
enum Order { RANGE, ATTACK, DANGER, HIGHLIGHT, TARGET, ROUTE_END }

const Checks := preload("checks.gd")
const Painter := preload("painter.gd")
const Painter2D := preload("painter_2d.gd")
const Painter3D := preload("painter_3d.gd")
const Route := preload("route.gd")
const Shaders := preload("shaders.gd")
## Debug text is written within this many cells of the middle of the screen.
const DEBUG_AREA := {"size": 32, "distance": "chebyshev", "needs_sight": false}

var _painter: Painter
var _route := Route.new()
## From the name of each of the game's own areas to its cells and its colour.
var _highlights := {}
var _followed: TacticalMoveBoardBase
var _known: MoveTransaction
## The board, revision and viewer that it is a copy for.
var _known_for := []
## From a part of the picture to what it was last drawn from.
var _drawn_from := {}
## Rises whenever the map or its place has changed, and everything has to be drawn again.
var _grid_version := 0
var _is_refresh_due := false
## The footprints that get a turn's number.
var _turn_ends := []
## The text over the cells that are pointed at.
var _caption := ""
var _pointed_at: Array[Vector2i] = []
var _route_color := Color.WHITE


func _process(_delta: float) -> void:
	if _painter == null:
		return
	visible = overlay.is_visible_in_tree() and _has_map()
	if (
		_has_map() != _painter.root.visible
		or (visible and _is_outdated(&"placement", _painter.placement()))
	):
		refresh_soon()
	elif visible and _is_outdated(&"point of view", _painter.point_of_view()):
		queue_redraw()


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		refresh_soon()


func _draw() -> void:
	if _painter == null or not _has_map():
		return
	draw_set_transform_matrix(get_global_transform_with_canvas().affine_inverse())
	if overlay.show_owners or overlay.show_costs:
		_write_debug_text()
	for turn in _turn_ends.size():
		write_badge(str(turn + 1), _painter.to_screen(_turn_ends[turn]))
	if not _caption.is_empty():
		write_caption(_caption, _painter.to_screen(_pointed_at), _route_color)


func follow(board: TacticalMoveBoardBase) -> void:
	overlay.update_configuration_warnings()
	if Engine.is_editor_hint():
		return
	if is_instance_valid(_followed):
		_followed.moves.board_changed.disconnect(_on_board_changed)
		_followed.view_changed.disconnect(refresh_soon)
	_followed = board
	if board != null:
		board.moves.board_changed.connect(_on_board_changed)
		board.view_changed.connect(refresh_soon)
	refresh_soon()


## Brings the picture up to date before this frame is drawn. Any thread may call it.
func refresh_soon() -> void:
	if not _is_refresh_due and not Engine.is_editor_hint():
		_is_refresh_due = true
		_refresh.call_deferred()


## Draws every part again, for a change that nothing else tells of.
func redraw_all() -> void:
	_drawn_from.clear()
	refresh_soon()


func ask(question: Route.Question, cells: Array) -> void:
	if not Checks.is_chosen(overlay.board, overlay):
		return
	var is_unit := question == Route.Question.ATTACK and cells[0] is int
	if (
		(is_unit or Checks.are_cells(cells, overlay))
		and [question, cells] != [_route.question, _route.cells]
	):
		_route.question = question
		_route.cells = cells.duplicate()
		refresh_soon()


func forget() -> void:
	_route.cells = []
	refresh_soon()


func set_highlight(highlight: StringName, cells: Array, color: Color) -> void:
	if Checks.are_cells(cells, overlay):
		_highlights[highlight] = [cells.duplicate(), color]
		refresh_soon()


func clear_highlight(highlight: StringName) -> void:
	_highlights.erase(highlight)
	_drawn_from.erase([highlight])
	if _painter != null:
		_painter.erase(highlight)


## Whether [param cells] will do for the overlay's [code]seen_cells[/code].
func accepts_seen(cells: Variant) -> bool:
	return cells == null or Checks.are_cells(cells, overlay)


## Whether [param threats] will do for the overlay's own. If not, it logs an error.
func accepts_threats(threats: Variant) -> bool:
	if threats == null or threats is TacticalMoveThreats or threats is Dictionary:
		return true
	push_error(
		(
			"tactical_move: %s: threats must be a Dictionary of attacks, or the result of get_threats()"
			% overlay.name
		)
	)
	return false


func quote() -> Dictionary:
	var answer := _answer()
	return answer.get("quote", answer).duplicate(true)


func caption() -> String:
	return Route.caption(_answer())


func _on_board_changed(_revision: int) -> void:
	refresh_soon()


func _refresh() -> void:
	_is_refresh_due = false
	var has_map := _has_map()
	if not is_inside_tree() or (_painter == null and not has_map):
		return
	if _painter == null:
		_painter = Painter3D.new(overlay) if overlay is Node3D else Painter2D.new(overlay)
		overlay.add_child(_painter.root, false, INTERNAL_MODE_FRONT)
	_painter.root.visible = has_map
	visible = overlay.is_visible_in_tree() and has_map
	queue_redraw()
	if not has_map:
		return
	_known_board()
	_drawn_from[&"placement"] = _painter.placement()
	# A unit's move leaves the grid as it is, and every layer whose cells stay the same.
	if _is_outdated(&"grid", [_known._get_map_version(), _drawn_from[&"placement"]]):
		_painter.follow_board()
		_grid_version += 1
	var shown := _board_as_shown()
	# While the fog waits for the walker, a range could give away what the walk will find.
	var unit_id: int = overlay.unit_id if shown == null and _known.has_unit(overlay.unit_id) else 0
	_paint_fog(shown if shown != null else _followed.moves)
	_paint_areas(unit_id)
	for highlight: StringName in _highlights:
		var area: Array = _highlights[highlight]
		_paint(highlight, Order.HIGHLIGHT, Shaders.Style.AREA, area[0], area[1])
	var answer := _answer() if unit_id != 0 else {}
	if answer.is_empty():
		_erase_route()
	else:
		_paint_route(answer)


## A layer's name is its order, or the name of one of the game's highlights.
func _paint(layer: Variant, order: Order, style: Shaders.Style, cells: Array, color: Color) -> void:
	if _is_outdated([layer], [_grid_version, cells, color]):
		_painter.paint(layer, order, style, cells, color)


func _paint_fog(moves: MoveTransaction) -> void:
	var state := [moves.get_instance_id(), moves.get_board_revision()]
	var appearance := [_grid_version, overlay.fog_color, overlay.unexplored_color]
	if not _is_outdated(&"fog", [_known_for, state, appearance, overlay.seen_cells]):
		return
	if _followed.sees_all or (overlay.seen_cells == null and not moves._has_fog()):
		_painter.hide_fog()
		return
	if _is_outdated(&"fog's shape", [moves._get_map_version(), appearance]):
		_painter.shape_fog(moves)
	_painter.paint_fog(moves, overlay.seen_cells)


func _paint_areas(unit_id: int) -> void:
	var colors := [overlay.range_color, overlay.attack_color, overlay.danger_color]
	var settings := [unit_id, overlay.attack, overlay.threats, overlay.full_ap]
	if not _is_outdated(&"areas", [_known_for, _grid_version, colors, settings]):
		return
	var known := _known
	var reach: Array[Vector2i] = []
	var struck: Array[Vector2i] = []
	if unit_id != 0:
		if overlay.full_ap:
			known = _known.duplicate_board()
			known.refresh_ap(unit_id)
		reach = known.movement_range(unit_id).get_cells()
	if unit_id != 0 and overlay.attack != null:
		struck = _struck_beyond(reach, known, unit_id)
	_paint(Order.RANGE, Order.RANGE, Shaders.Style.AREA, reach, colors[0])
	_paint(Order.ATTACK, Order.ATTACK, Shaders.Style.RING, struck, colors[1])
	_paint(Order.DANGER, Order.DANGER, Shaders.Style.SPOT, _danger_cells(unit_id), colors[2])


## The cells that a unit could strike, apart from its range, its own side's units and bare walls.
func _struck_beyond(
	reach: Array[Vector2i], known: MoveTransaction, unit_id: int
) -> Array[Vector2i]:
	var team := known.get_unit_team(unit_id)
	var is_in_reach := {}
	for cell in reach:
		is_in_reach[cell] = true
	var struck: Array[Vector2i] = []
	for cell in known._without_walls(known.attack_cells(unit_id, overlay.attack), 0):
		var other := known.unit_at(cell)
		var is_friend := (
			other != 0 and known.get_relation(team, known.get_unit_team(other)) == "allied"
		)
		if not is_in_reach.has(cell) and not is_friend:
			struck.append(cell)
	return struck


func _danger_cells(unit_id: int) -> Array[Vector2i]:
	var threats: Variant = overlay.threats
	if threats is Dictionary:
		threats = _known.get_threats(threats, unit_id) if unit_id != 0 else null
	if threats == null:
		return []
	return _known._without_walls(threats.get_cells(), unit_id)


func _paint_route(answer: Dictionary) -> void:
	var is_drawn_by_player := _route.question == Route.Question.PATH
	var path: Array = answer.get("path", _route.cells if is_drawn_by_player else [])
	var footprints := path.map(_followed._footprint.bind(_known._size_of(overlay.unit_id)))
	_pointed_at = _cells_pointed_at()
	_route_color = overlay.route_color if Route.can_be_done(answer) else overlay.refusal_color
	if _route.question == Route.Question.ATTACK:
		_paint_ends(footprints[-1] if not footprints.is_empty() else [], _pointed_at)
	else:
		_paint_ends(_pointed_at, [])
	_painter.paint_line(footprints, _route_color)
	_turn_ends = []
	for end: int in answer.get("turn_ends", []).slice(0, -1):
		_turn_ends.append(footprints[end])
	# Over a unit that would stay where it is, the price would only hide its face.
	var stays: bool = answer.get("path", []).size() == 1 and not answer.has("target")
	_caption = "" if stays or _pointed_at.is_empty() else overlay.get_caption()


func _erase_route() -> void:
	_paint_ends([], [])
	_painter.paint_line([], _route_color)
	_turn_ends = []
	_caption = ""


## Marks where the route ends, and what it attacks.
func _paint_ends(end: Array, target: Array) -> void:
	_paint(Order.TARGET, Order.TARGET, Shaders.Style.AREA, target, Color(overlay.attack_color, 0.6))
	_paint(Order.ROUTE_END, Order.ROUTE_END, Shaders.Style.OUTLINE, end, _route_color)


func _write_debug_text() -> void:
	var middle: Variant = _followed._cell_on_screen(get_viewport_rect().get_center())
	var cells := (
		_known.get_cells() if middle == null else _known.area_cells(middle, middle, DEBUG_AREA)
	)
	for cell in cells:
		write_debug_text(_known, cell, _painter.to_screen(_followed._footprint(cell, 1)))


## Where the route ends, or the target of an attack.
func _cells_pointed_at() -> Array[Vector2i]:
	var last: Variant = _route.cells[-1]
	if _route.question != Route.Question.ATTACK:
		return _followed._footprint(last, _known._size_of(overlay.unit_id))
	var cells: Array[Vector2i] = []
	cells.assign(_known.get_unit(last).get("cells", []) if last is int else [Vector2i(last)])
	return cells


## The board as the viewer knows it. Being a copy, it holds still while other threads write.
func _known_board() -> MoveTransaction:
	var moves := _followed.moves
	var viewer := [_followed.view_as_team, _followed.sees_all]
	var wanted := [moves.get_instance_id(), moves.get_board_revision(), viewer]
	if wanted != _known_for:
		_known_for = wanted
		_known = moves.duplicate_board() if viewer[1] else moves._copy_to_draw(viewer[0])
	return _known


## Under fog, the board as far as the walker has got. It is null once that has caught up.
func _board_as_shown() -> MoveTransaction:
	return _followed._walker._board_as_shown() if is_instance_valid(_followed._walker) else null


func _answer() -> Dictionary:
	if _route.cells.is_empty() or not _has_map():
		return {}
	return _route.answer(_known_board(), _known_for, overlay.unit_id, overlay.attack)


## Whether a part was last drawn from something else. It then counts as drawn from this.
func _is_outdated(part: Variant, sources: Variant) -> bool:
	if _drawn_from.has(part) and _drawn_from[part] == sources:
		return false
	_drawn_from[part] = sources.duplicate(true) if sources is Array else sources
	return true


func _has_map() -> bool:
	return is_instance_valid(_followed) and _followed._has_grid()
