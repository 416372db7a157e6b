@tool
@icon("icons/tactical_move_overlay.svg")
class_name TacticalMoveOverlay
extends Node2D
## Draws a unit's range, and a route with its price or the reason why it is refused.
##
## It works on every tile shape and redraws itself when the board changes. Put it after the tiles
## and before the units in the scene tree. Its text is drawn one z-index higher, and keeps its size
## under any camera zoom.
## [codeblock]
## overlay.unit_id = 1
## overlay.show_route(board.global_to_cell(get_global_mouse_position()))
## if Input.is_action_just_pressed("ui_accept"):
##     board.moves.confirm_move(1, overlay.get_quote())
## [/codeblock]

const _NOT_CHOSEN := "Set Board to a TacticalMoveBoard."
const _VIEW := preload("shared/overlay_view.gd")

## The board to draw.
@export var board: TacticalMoveBoard:
	set(value):
		board = value
		update_configuration_warnings()
		queue_redraw()

## The fill of the cells where the unit may stop.
@export var range_color := Color(0.55, 0.8, 1.0, 0.27):
	set(value):
		range_color = value
		queue_redraw()

## The colour of a route that can be confirmed, and of its price.
@export var route_color := Color(1.0, 0.95, 0.65):
	set(value):
		route_color = value
		queue_redraw()

## The colour of a refused route, and of its message.
@export var refusal_color := Color(1.0, 0.5, 0.45):
	set(value):
		refusal_color = value
		queue_redraw()

## The fill of the cells that the unit could strike.
@export var attack_color := Color(1.0, 0.55, 0.15, 0.3):
	set(value):
		attack_color = value
		queue_redraw()

## The spot on each cell that [member threats] has, and its fill if it has no other.
@export var danger_color := Color(0.85, 0.1, 0.15, 0.3):
	set(value):
		danger_color = value
		queue_redraw()

## The colour that covers the cells that are not among the [member seen_cells].
@export var fog_color := Color(0.04, 0.05, 0.1, 0.62):
	set(value):
		fog_color = value
		queue_redraw()

## The size of the text, in the viewport's pixels.
@export_range(4, 64, 1, "or_greater", "suffix:px") var font_size := 16:
	set(value):
		font_size = value
		queue_redraw()

## Also draws the cells that this viewport does not show. A minimap or a split screen needs it.
@export var draw_off_screen := false:
	set(value):
		draw_off_screen = value
		queue_redraw()

@export_group("Debug")
## Writes each unit's id on its cells, and in brackets on the cells that it has claimed.
@export var show_owners := false:
	set(value):
		show_owners = value
		queue_redraw()

## Writes on each cell what entering it costs the unit, or the default profile if there is none.
@export var show_costs := false:
	set(value):
		show_costs = value
		queue_redraw()

## The unit whose range and route are drawn. For 0, or a unit that is off the board, neither is.
var unit_id := 0:
	set(value):
		unit_id = value
		queue_redraw()

## An attack, to draw the cells beyond the unit's range that it could strike, or [code]null[/code].
var attack: Variant:
	set(value):
		attack = value
		queue_redraw()

## A danger zone to draw, or [code]null[/code]. It is a snapshot, so set it again after a move.
var threats: TacticalMoveThreats:
	set(value):
		threats = value
		queue_redraw()

## An Array of the cells in sight, to draw fog on all others, or [code]null[/code] for no fog. It is
## read when it is set, so set it again after a move.
var seen_cells: Variant:
	set(value):
		if _view.see(value):
			seen_cells = value

var _view := _VIEW.new(self)


func _init() -> void:
	add_child(_view, false, INTERNAL_MODE_BACK)


func _draw() -> void:
	draw_set_transform_matrix(global_transform.affine_inverse())
	_view.paint()


func _get_configuration_warnings() -> PackedStringArray:
	return PackedStringArray([_NOT_CHOSEN] if board == null else [])


## Draws the cheapest route to [param cell], and keeps it up to date until [method hide_route].
func show_route(cell: Vector2i) -> void:
	_view.ask(_VIEW.Route.Question.ROUTE, [cell])


## Draws the way to [param cell] over as many turns as it takes, with a number where each turn ends.
## [method get_quote] then gives this turn's move.
func show_trip(cell: Vector2i) -> void:
	_view.ask(_VIEW.Route.Question.TRIP, [cell])


## Draws a path that the player has drawn, cell by cell from the unit's own, with its price.
func show_path(cells: Array) -> void:
	_view.ask(_VIEW.Route.Question.PATH, cells)


## Draws the cheapest route from the unit through each of [param cells] in turn, with its price.
func show_waypoints(cells: Array) -> void:
	_view.ask(_VIEW.Route.Question.WAYPOINTS, cells)


## Stops drawing the route. The range stays.
func hide_route() -> void:
	_view.forget()


## The quote for the route shown, ready to confirm, or an empty Dictionary if none is shown.
func get_quote() -> Dictionary:
	return _view.quote()


## The text above the route's end: its price or turns, "Occupied", "No path" or why else it is
## refused. Empty if no route is shown. Override it to reword or translate.
func get_caption() -> String:
	return _view.caption()


# Changes whenever the text has to move.
func _point_of_view() -> Variant:
	return [get_global_transform_with_canvas(), get_viewport_rect()]


# Says whether any cell within the corners of a Rect2i may be on the screen.
func _screen_test() -> Callable:
	var grid := board.layers[0]
	var heights := board.moves.get_height_range()
	var lifts := Rect2(board._lift(heights.x), Vector2.ZERO).expand(board._lift(heights.y))
	var seen := (
		(get_canvas_transform() * grid.global_transform).affine_inverse() * get_viewport_rect()
	)
	# Where a cell would lie on the flat map, if it is on the screen at some height.
	var flat := Rect2(seen.position - lifts.end, seen.size + lifts.size)
	return func(area: Rect2i) -> bool:
		var box := Rect2(grid.map_to_local(area.position), Vector2.ZERO)
		for corner: Vector2i in [Vector2i.RIGHT, Vector2i.DOWN, Vector2i.ONE]:
			box = box.expand(grid.map_to_local(area.position + area.size * corner))
		return box.intersects(flat)


func _to_screen(cell: Vector2i, of_unit := 0) -> Vector2:
	return get_canvas_transform() * board.cell_to_global(cell, of_unit)


func _fill_cell(cell: Vector2i, fill: Color, edge: Color) -> void:
	var polygon := _inset_corners(cell, 0.9)
	draw_colored_polygon(polygon, fill)
	_draw_outline(polygon, edge, 0.7)


func _mark_cell(cell: Vector2i, color: Color) -> void:
	draw_colored_polygon(_inset_corners(cell, 0.3), color)


func _outline_cell(cell: Vector2i, color: Color) -> void:
	_draw_outline(board.get_cell_polygon(cell), color, 1.0)


func _draw_path(cells: Array, color: Color) -> void:
	var points := PackedVector2Array()
	for cell: Vector2i in cells:
		points.append(board.cell_to_global(cell, unit_id))
	_draw_line_to_dot(points, _VIEW.INK, _stroke() * 3.2)
	_draw_line_to_dot(points, color, _stroke() * 2.0)


# The polygons that fog covers on a cell.
func _faces_of(cell: Vector2i) -> Array:
	return [board.get_cell_polygon(cell)]


func _draw_fog(triangles: PackedVector2Array) -> void:
	if not triangles.is_empty():
		RenderingServer.canvas_item_add_triangle_array(
			get_canvas_item(), [], triangles, [fog_color]
		)


func _inset_corners(cell: Vector2i, share: float) -> PackedVector2Array:
	var center := board.cell_to_global(cell)
	var inset := Transform2D(0.0, -center).scaled(Vector2.ONE * share).translated(center)
	return inset * board.get_cell_polygon(cell)


# The width of a thin line, in proportion to the tiles.
func _stroke() -> float:
	var grid := board.layers[0]
	var tile := Vector2(grid.tile_set.tile_size) * grid.global_scale.abs()
	return minf(tile.x, tile.y) / 24.0


func _draw_outline(polygon: PackedVector2Array, color: Color, weight: float) -> void:
	draw_polyline(polygon + polygon.slice(0, 1), color, _stroke() * weight)


func _draw_line_to_dot(points: PackedVector2Array, color: Color, width: float) -> void:
	draw_polyline(points, color, width)
	draw_circle(points[-1], width / 2.0 + _stroke() * 2.0, color)
