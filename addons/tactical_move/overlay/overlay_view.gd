@tool
extends "overlay_text.gd"
## What the 2D and the 3D overlay show. It asks the board once for each change, and has a painter
## draw only the parts that the change concerns. So a hover draws the route, and nothing else.

## The layers, from the bottom up.
enum Order {
	RANGE, DANGER, ATTACK, HIGHLIGHT, LAST_SEEN, TARGET, ROUTE_END, ROUTE, SELECTION, CURSOR
}

const Cells := preload("../board/cells.gd")
const Checks := preload("../board/checks.gd")
const Painter := preload("painter.gd")
const Painter2D := preload("painter_2d.gd")
const Painter3D := preload("painter_3d.gd")
const Route := preload("route.gd")
## For each layer, its style and the overlay's property that holds the game's own material.
const LOOKS := {
	Order.RANGE: [Painter.Style.AREA, &"range_material"],
	Order.DANGER: [Painter.Style.STRIPES, &"danger_material"],
	Order.ATTACK: [Painter.Style.FRAME, &"attack_material"],
	Order.HIGHLIGHT: [Painter.Style.AREA, &"highlight_material"],
	Order.LAST_SEEN: [Painter.Style.DASHED_RING, &"last_seen_material"],
	Order.TARGET: [Painter.Style.AREA, &"attack_material"],
	Order.ROUTE_END: [Painter.Style.OUTLINE, &"route_material"],
	Order.ROUTE: [Painter.Style.ROUTE, &"route_material"],
	Order.SELECTION: [Painter.Style.RING, &"selection_material"],
	Order.CURSOR: [Painter.Style.BRACKETS, &"cursor_material"],
}
## The overlay's properties that are looked at in each frame, and so need no setter.
const APPEARANCE: Array[StringName] = [
	&"range_color",
	&"route_color",
	&"refusal_color",
	&"attack_color",
	&"danger_color",
	&"selection_color",
	&"cursor_color",
	&"last_seen_color",
	&"range_material",
	&"attack_material",
	&"danger_material",
	&"route_material",
	&"selection_material",
	&"cursor_material",
	&"last_seen_material",
	&"highlight_material",
	&"fog_color",
	&"unexplored_color",
	&"font_size",
	&"show_owners",
	&"show_costs"
]
## The caption keeps clear of the units within this many cells of the route's end.
const CAPTION_REACH := 3
## Debug text is written within this many cells of the middle of the screen.
const DEBUG_AREA := {"size": 32, "distance": "chebyshev", "needs_sight": false}

var _painter: Painter
var _route := Route.new()
## From the name of each of the game's own areas to its cells and its colour.
var _highlights := {}
var _followed: TacticalMoveBoardBase
## The board that quotes come from, through both of its handles.
var _known: MoveTransaction3i
var _known_flat: MoveTransaction
## Changes whenever [member _known] does, except by a write of the game's data.
var _known_for := []
## The revision of the true board that [member _known] stands for.
var _revision := -1
## The viewer, and that revision apart from writes of data.
var _stands_for := []
## From a part of the picture to what it was last drawn from.
var _drawn_from := {}
## Rises when the map, its place or a colour has changed, and everything has to be drawn again.
var _look_version := 0
## The layers that have cells, with what each was drawn from.
var _layers := {}
var _is_refresh_due := false
## False if only the cursor and the route have changed since the last refresh.
var _is_map_due := true
## The footprints that get a turn's number.
var _turn_ends := []
## The text over the cells that are pointed at.
var _caption := ""
var _pointed_at: Array[Vector3i] = []
var _route_end: Array[Vector3i] = []
var _route_color := Color.WHITE


func _process(_delta: float) -> void:
	if _painter == null:
		return
	visible = overlay.is_visible_in_tree() and _has_map()
	if _has_map() != _painter.root.visible or (visible and _has_new_look()):
		refresh_soon()
	elif visible and _is_outdated(&"point of view", _point_of_view()):
		queue_redraw()


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		redraw_all()
	elif what == NOTIFICATION_POST_ENTER_TREE:
		Checks.adopt_board(overlay)


func _draw() -> void:
	if _painter == null or not _has_map():
		return
	draw_set_transform_matrix(get_global_transform_with_canvas().affine_inverse())
	if overlay.show_owners or overlay.show_costs:
		_write_debug_text()
	for turn in _turn_ends.size():
		if _turn_ends[turn][0].y <= _followed.top_level:
			write_badge(str(turn + 1), _painter.to_screen(_turn_ends[turn]))
	if not _caption.is_empty() and _pointed_at[0].y <= _followed.top_level:
		write_caption(
			_caption, _box_on_screen(_pointed_at), _boxes_near(_pointed_at[0]), _route_color
		)


func follow(board: TacticalMoveBoardBase) -> void:
	overlay.update_configuration_warnings()
	if Engine.is_editor_hint():
		return
	for link: Array in _links() if is_instance_valid(_followed) else []:
		link[0].disconnect(link[1])
	_followed = board
	_stands_for = []
	for link: Array in _links() if board != null else []:
		link[0].connect(link[1])
	redraw_all()


## Brings the picture up to date before this frame is drawn. Any thread may call it.
func refresh_soon() -> void:
	_is_map_due = true
	_refresh_route_soon()


## Draws every part again, for a change that nothing else tells of.
func redraw_all() -> void:
	_drawn_from.clear()
	refresh_soon()


func ask(question: Route.Question, cells: Array) -> void:
	if not Checks.has_board(overlay):
		return
	var is_unit := question == Route.Question.ATTACK and cells[0] is int
	if not (is_unit or Checks.are_cells(cells, overlay)):
		return
	var asked := cells if is_unit else cells.map(Cells.with_level)
	if [question, asked] != [_route.question, _route.cells]:
		_route.question = question
		_route.cells = asked
		_refresh_route_soon()


func forget() -> void:
	_route.cells = []
	_refresh_route_soon()


func set_highlight(highlight: StringName, cells: Array, color: Color) -> void:
	if Checks.are_cells(cells, overlay):
		_highlights[highlight] = [cells.duplicate(), color]
		refresh_soon()


func clear_highlight(highlight: StringName) -> void:
	_highlights.erase(highlight)
	_layers.erase(highlight)
	if _painter != null:
		_painter.erase(highlight)


## Whether [param cells] will do for the overlay's [code]seen_cells[/code].
func accepts_seen(cells: Variant) -> bool:
	return cells == null or Checks.are_cells(cells, overlay)


## Whether [param threats] will do for the overlay's own. If not, it logs an error.
func accepts_threats(threats: Variant) -> bool:
	var is_result := threats is TacticalMoveThreats or threats is TacticalMoveThreats3i
	if threats == null or is_result or threats is Dictionary:
		return true
	var advice := "threats must be a Dictionary of attacks, or the result of get_threats()"
	push_error("tactical_move: %s: %s" % [overlay.name, advice])
	return false


func quote() -> Dictionary:
	var answer := _answer()
	var copy: Dictionary = answer.get("quote", answer).duplicate(true)
	if copy.has("board_revision"):
		copy.board_revision = _revision
	return copy


func caption() -> String:
	return Route.caption(_answer(), overlay)


## Each signal that the overlay follows, with its handler.
func _links() -> Array[Array]:
	return [
		[_followed.moves.board_changed, refresh_soon.unbind(1)],
		[_followed.shown.board_changed, refresh_soon.unbind(1)],
		[_followed.view_changed, refresh_soon],
		[_followed.hub.cursor_moved, _refresh_route_soon],
		[_followed.hub.cursor_left, forget],
	]


func _point_of_view() -> Array:
	return [_followed.layout.point_of_view(get_viewport()), get_global_transform_with_canvas()]


func _refresh_route_soon() -> void:
	if not _is_refresh_due and not Engine.is_editor_hint():
		_is_refresh_due = true
		_refresh.call_deferred()


## Whether a colour, a material or the map's place has changed. No signal tells of those.
func _has_new_look() -> bool:
	var has_moved := _is_outdated(&"placement", _painter.placement())
	if has_moved:
		_drawn_from.erase(&"grid")
	if _is_outdated(&"appearance", [APPEARANCE.map(overlay.get), _followed.top_level]):
		_look_version += 1
		return true
	return has_moved


func _refresh() -> void:
	_is_refresh_due = false
	var has_map := _has_map()
	if not is_inside_tree() or (_painter == null and not has_map):
		return
	if _painter == null:
		var kind: GDScript = Painter3D if overlay is Node3D else Painter2D
		_painter = kind.new(overlay)
		overlay.add_child(_painter.root, false, INTERNAL_MODE_FRONT)
	_painter.root.visible = has_map
	visible = overlay.is_visible_in_tree() and has_map
	queue_redraw()
	if not has_map:
		return
	var shown := _followed.shown_3i
	var is_up_to_date := _followed.playback.is_up_to_date()
	var has_fog := TacticalMoveNodeTools.has_fog(shown)
	# While the fog waits for the walker, a range could give away what the walk will find.
	var waits := has_fog and not is_up_to_date
	if waits:
		_know(_followed.shown)
	else:
		_know_the_present(is_up_to_date)
	var unit_id: int = overlay.unit_id if not waits and _known.has_unit(overlay.unit_id) else 0
	if _is_map_due:
		_is_map_due = false
		_paint_map(shown, has_fog)
		_paint_units(shown, is_up_to_date)
	_paint_areas(unit_id, waits)
	var cursor: Variant = _followed.hub.cursor_cell
	_paint(Order.CURSOR, [] if cursor == null else [cursor], overlay.cursor_color)
	var has_route := unit_id != 0 and not _route.cells.is_empty()
	_paint_route(
		_route.answer(_known_flat, _known_for, unit_id, overlay.attack) if has_route else {}
	)


## Follows the grid, and draws the fog and the game's highlights.
func _paint_map(shown: MoveTransaction3i, has_fog: bool) -> void:
	_painter.moves = shown
	_painter.top_level = _followed.top_level
	_has_new_look()
	# A unit's move leaves the grid as it is, and every layer whose cells stay the same.
	if _is_outdated(&"grid", TacticalMoveNodeTools.get_map_version(shown)):
		_painter.follow_board()
		# On a y-sorted map, the tiers may have z-indices of their own.
		z_index = 64 if _painter.root.get(&"y_sort_enabled") else 1
		_look_version += 1
	_paint_fog(shown, has_fog)
	for highlight: StringName in _highlights:
		var area: Array = _highlights[highlight]
		_paint(Order.HIGHLIGHT, area[0], area[1], highlight)


## A layer's name is its order, or the name of one of the game's highlights.
func _paint(order: Order, cells: Array, color: Color, layer: Variant = order) -> void:
	if cells.is_empty() and not _layers.erase(layer):
		return
	if not cells.is_empty():
		var sources := [_look_version, cells.duplicate(), color]
		if _layers.get(layer) == sources:
			return
		_layers[layer] = sources
	var style: Painter.Style = LOOKS[order][0]
	# A ring would be repeated on each cell of a large unit.
	if order == Order.SELECTION and cells.size() > 1:
		style = Painter.Style.OUTLINE
	_painter.paint(layer, order, style, cells, color, overlay.get(LOOKS[order][1]))


## Marks the selected unit, unless it is about to move, and where units were last seen.
func _paint_units(shown: MoveTransaction3i, is_up_to_date: bool) -> void:
	var is_still := is_up_to_date and shown.has_unit(overlay.unit_id)
	var selected: Array = _footprint_at(shown.get_unit_cell(overlay.unit_id)) if is_still else []
	var last_seen := {} if _followed.sees_all else shown.get_last_seen(_followed.view_as_team)
	_paint(Order.SELECTION, selected, overlay.selection_color)
	_paint(Order.LAST_SEEN, last_seen.values(), overlay.last_seen_color)


func _paint_fog(shown: MoveTransaction3i, has_fog: bool) -> void:
	var revision := TacticalMoveNodeTools.get_revision_without_data(shown)
	if not _is_outdated(&"fog", [revision, _look_version, overlay.seen_cells]):
		return
	if _followed.sees_all or not (has_fog or overlay.seen_cells != null):
		_painter.hide_fog()
		return
	if _is_outdated(&"fog_shape", _look_version):
		_painter.shape_fog()
	_painter.paint_fog(overlay.seen_cells)


func _paint_areas(unit_id: int, waits: bool) -> void:
	var settings := [unit_id, overlay.attack, overlay.threats, overlay.full_ap, waits]
	if not _is_outdated(&"areas", [_known_for, _look_version, settings]):
		return
	var known := _known
	var reach: Array[Vector3i] = []
	var struck: Array[Vector3i] = []
	if unit_id != 0:
		if overlay.full_ap:
			known = _known.duplicate_board()
			known.refresh_ap(unit_id)
		reach = known.movement_range(unit_id).get_cells()
	if unit_id != 0 and overlay.attack != null:
		struck = known.attack_cells(unit_id, overlay.attack)
		struck = TacticalMoveNodeTools.worth_striking(known, struck, unit_id, reach)
	_paint(Order.RANGE, reach, overlay.range_color)
	_paint(Order.ATTACK, struck, overlay.attack_color)
	_paint(Order.DANGER, _danger_cells(unit_id, waits), overlay.danger_color)


func _danger_cells(unit_id: int, waits: bool) -> Array[Vector3i]:
	var threats: Variant = overlay.threats
	if threats is Dictionary and unit_id == 0 and not waits:
		return TacticalMoveNodeTools.team_danger(_known, threats, _followed.view_as_team)
	if threats is Dictionary:
		threats = _known.get_threats(threats, unit_id) if unit_id != 0 else null
	if threats == null:
		return []
	return TacticalMoveNodeTools.without_walls(_known, threats.get_cells(), unit_id)


## Draws the line, and marks where the route ends and what it attacks.
func _paint_route(answer: Dictionary) -> void:
	var is_attack := _route.question == Route.Question.ATTACK
	var is_drawn_by_player := _route.question == Route.Question.PATH and not answer.is_empty()
	var path: Array = answer.get("path", _route.cells if is_drawn_by_player else [])
	_pointed_at.assign([] if answer.is_empty() else _cells_pointed_at())
	_route_color = overlay.route_color if Route.can_be_done(answer) else overlay.refusal_color
	var end: Array = _footprint_at(path[-1]) if path else ([] if is_attack else _pointed_at)
	_route_end.assign(end)
	_paint(Order.TARGET, _pointed_at if is_attack else [], Color(overlay.attack_color, 0.6))
	# The arrowhead marks the end of a small unit's route.
	_paint(Order.ROUTE_END, end if end.size() > 1 or path.is_empty() else [], _route_color)
	_paint(Order.ROUTE, path if path.size() > 1 else [], _route_color)
	_turn_ends = []
	for step: int in answer.get("turn_ends", []).slice(0, -1):
		_turn_ends.append(_footprint_at(path[step]))
	# Over a unit that would stay where it is, the price would only hide its face.
	var stays: bool = answer.get("path", []).size() == 1 and not answer.has("target")
	_caption = "" if stays or _pointed_at.is_empty() else overlay.get_caption()


func _footprint_at(anchor: Variant) -> Array[Vector3i]:
	var size: Variant = TacticalMoveNodeTools.size_of(_known, overlay.unit_id)
	return _followed.layout.footprint(Cells.with_level(anchor), size)


## Roughly what a unit on some cells would cover of the screen.
func _box_on_screen(cells: Array[Vector3i]) -> Rect2:
	var center: Vector2 = _painter.to_screen(cells)
	var beside: Array[Vector3i] = [_known.get_neighbors(cells[0])[0]]
	var step: Vector2 = _painter.to_screen(beside) - _painter.to_screen(cells.slice(0, 1))
	var half := 0.45 * step.length() * sqrt(cells.size())
	return Rect2(center, Vector2.ZERO).grow_individual(half, 1.3 * half, half, half)


## What the caption should not cover: the units near a cell, and the arrowhead.
func _boxes_near(cell: Vector3i) -> Array[Rect2]:
	var boxes: Array[Rect2] = []
	if _route_end != _pointed_at and not _route_end.is_empty():
		boxes.append(_box_on_screen(_route_end))
	for unit_id in TacticalMoveNodeTools.units_near(_known, cell, CAPTION_REACH):
		var size: Variant = TacticalMoveNodeTools.size_of(_known, unit_id)
		boxes.append(
			_box_on_screen(_followed.layout.footprint(_known.get_unit_cell(unit_id), size))
		)
	return boxes


func _write_debug_text() -> void:
	var middle: Variant = _followed.layout.cell_on_screen(get_viewport_rect().get_center())
	var cells := (
		_known.get_cells() if middle == null else _known.area_cells(middle, middle, DEBUG_AREA)
	)
	for cell in cells:
		if _followed.layout.drawn_cells(_known, Cells.column_of(cell)).find(cell) == 0:
			write_debug_text(_known, cell, _painter.to_screen(_followed.layout.footprint(cell, 1)))


## Where the route ends, or the target of an attack.
func _cells_pointed_at() -> Array:
	var last: Variant = _route.cells[-1]
	if _route.question != Route.Question.ATTACK:
		return _footprint_at(last)
	return _known.get_unit(last).get("cells", []) if last is int else [last]


## Takes the board as the viewer will know it once everything has been played. Quotes come from
## there, so that they can be confirmed.
func _know_the_present(is_up_to_date: bool) -> void:
	var moves := _followed.moves_3i
	var present := [_followed.get_viewer(), TacticalMoveNodeTools.get_revision_without_data(moves)]
	if is_up_to_date:
		_know(_followed.shown)
	elif present != _stands_for:
		_know(TacticalMoveNodeTools.copy_to_draw(moves, present[0]))
	_revision = moves.get_board_revision()
	_stands_for = present


func _know(moves: MoveTransaction) -> void:
	_known_flat = moves
	_known = moves.as_3i()
	_known_for = [moves.get_instance_id(), TacticalMoveNodeTools.get_revision_without_data(_known)]
	_stands_for = []


func _answer() -> Dictionary:
	if _route.cells.is_empty() or not _has_map():
		return {}
	_know_the_present(_followed.playback.is_up_to_date())
	return _route.answer(_known_flat, _known_for, overlay.unit_id, overlay.attack)


## Whether a part was last drawn from something else. It then counts as drawn from this.
func _is_outdated(part: Variant, sources: Variant) -> bool:
	if _drawn_from.has(part) and _drawn_from[part] == sources:
		return false
	_drawn_from[part] = sources.duplicate(true) if sources is Array else sources
	return true


func _has_map() -> bool:
	return is_instance_valid(_followed) and _followed.layout.has_grid()
