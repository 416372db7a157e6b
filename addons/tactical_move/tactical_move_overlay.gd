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

const _INK := Color(0.07, 0.08, 0.11, 0.9)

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

## The size of the text, in the viewport's pixels.
@export_range(4, 64, 1, "or_greater", "suffix:px") var font_size := 16:
	set(value):
		font_size = value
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

var _target := Vector2i.ZERO
var _has_target := false
var _revision_drawn := -1
var _text_layer := Node2D.new()
var _to_viewport := Transform2D.IDENTITY


func _init() -> void:
	_text_layer.z_index = 1
	_text_layer.draw.connect(_draw_text)
	add_child(_text_layer, false, INTERNAL_MODE_BACK)


func _notification(what: int) -> void:
	# The board is polled, because its signals fire on whichever thread writes to it. Unlike
	# _process(), this signal also fires while the game is paused.
	if what == NOTIFICATION_ENTER_TREE:
		get_tree().process_frame.connect(_follow_board)
	elif what == NOTIFICATION_EXIT_TREE:
		get_tree().process_frame.disconnect(_follow_board)


func _process(_delta: float) -> void:
	if _to_viewport != get_global_transform_with_canvas():
		_to_viewport = get_global_transform_with_canvas()
		_text_layer.queue_redraw()


func _draw() -> void:
	_text_layer.queue_redraw()
	if not _has_map():
		return
	# A copy holds still while other threads write.
	var moves := board.moves.duplicate_board()
	_revision_drawn = moves.get_board_revision()
	var unit := moves.get_unit(unit_id)
	if not unit.ok:
		return
	draw_set_transform_matrix(global_transform.affine_inverse())
	for cell in moves.movement_range(unit_id).get_cells():
		var center := board.cell_to_global(cell)
		var inset := Transform2D(0.0, -center).scaled(Vector2.ONE * 0.9).translated(center)
		var polygon := inset * board.get_cell_polygon(cell)
		draw_colored_polygon(polygon, range_color)
		_draw_outline(polygon, Color(range_color.lightened(0.4), range_color.a * 3.0).clamp(), 0.7)
	if _has_target:
		_draw_route(unit, get_quote())


func _get_configuration_warnings() -> PackedStringArray:
	return PackedStringArray([TacticalMoveBoard._NOT_CHOSEN] if board == null else [])


## Draws the cheapest route to [param cell], and keeps it up to date until [method hide_route].
func show_route(cell: Vector2i) -> void:
	if TacticalMoveBoard._is_chosen(board, self) and (not _has_target or cell != _target):
		_target = cell
		_has_target = true
		queue_redraw()


## Stops drawing the route. The range stays.
func hide_route() -> void:
	_has_target = false
	queue_redraw()


## The [method MoveTransaction.quote_move_to] of the route shown, or an empty Dictionary if none is.
func get_quote() -> Dictionary:
	return board.moves.quote_move_to(unit_id, _target) if _has_target and _has_unit() else {}


## The text above the route's end: its price, "Occupied", "No path" or the AP it needs. Empty if no
## route is shown. Override it to reword or translate the text.
func get_caption() -> String:
	var quote := get_quote()
	if quote.is_empty():
		return ""
	if not quote.ok:
		return "No path" if quote.reason == MoveReason.NO_PATH else quote.message
	return "Occupied" if quote.target_occupied else "%d AP" % quote.required_ap


func _follow_board() -> void:
	if _has_map() and board.moves.get_board_revision() != _revision_drawn:
		queue_redraw()


func _has_map() -> bool:
	return is_instance_valid(board) and board._has_grid()


func _has_unit() -> bool:
	return _has_map() and board.moves.get_unit(unit_id).ok


func _color_of(quote: Dictionary) -> Color:
	return route_color if quote.get("ok", false) and not quote.target_occupied else refusal_color


## The width of a thin line, in proportion to the tiles.
func _stroke() -> float:
	var grid := board.layers[0]
	var tile := Vector2(grid.tile_set.tile_size) * grid.global_scale.abs()
	return minf(tile.x, tile.y) / 24.0


func _draw_outline(polygon: PackedVector2Array, color: Color, weight: float) -> void:
	draw_polyline(polygon + polygon.slice(0, 1), color, _stroke() * weight)


func _draw_route(unit: Dictionary, quote: Dictionary) -> void:
	var color := _color_of(quote)
	var shift := board.cell_to_global(_target) - board.cell_to_global(unit.cell)
	for cell: Vector2i in unit.cells:
		_draw_outline(Transform2D(0.0, shift) * board.get_cell_polygon(cell), color, 1.0)
	var points := PackedVector2Array()
	for cell: Vector2i in quote.get("path", []):
		points.append(board.cell_to_global(cell, unit_id))
	if points.size() > 1:
		_draw_line_to_dot(points, _INK, _stroke() * 3.2)
		_draw_line_to_dot(points, color, _stroke() * 2.0)


func _draw_line_to_dot(points: PackedVector2Array, color: Color, width: float) -> void:
	draw_polyline(points, color, width)
	draw_circle(points[-1], width / 2.0 + _stroke() * 2.0, color)


func _draw_text() -> void:
	if not _has_map():
		return
	_text_layer.draw_set_transform_matrix(get_global_transform_with_canvas().affine_inverse())
	if show_owners or show_costs:
		_draw_debug_text()
	var caption := get_caption()
	if not caption.is_empty():
		_draw_caption(caption)


func _draw_caption(caption: String) -> void:
	var font := ThemeDB.fallback_font
	var padding := Vector2(0.5, 0.15) * font_size
	var size := font.get_string_size(caption, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size)
	size += padding * 2.0
	var anchor := get_canvas_transform() * board.cell_to_global(_target, unit_id)
	var corner := anchor - Vector2(size.x / 2.0, size.y + font_size)
	corner = corner.min(get_viewport_rect().size - size).max(Vector2.ZERO)
	_text_layer.draw_rect(Rect2(corner, size), _INK)
	_write(caption, corner + size / 2.0, _color_of(get_quote()))


func _draw_debug_text() -> void:
	var profile: Dictionary = board.moves.get_unit(unit_id).get("profile", {})
	var table := board.moves.get_reservation_table()
	for cell in board.moves.get_cells():
		var center := get_canvas_transform() * board.cell_to_global(cell)
		if not get_viewport_rect().has_point(center):
			continue
		var half_line := Vector2(0.0, font_size / 2.0)
		if show_owners:
			_write(_owner_text(table, cell), center - half_line, route_color)
		if show_costs:
			_write(_cost_text(profile, cell), center + half_line, Color.WHITE)


func _owner_text(table: ReservationTable, cell: Vector2i) -> String:
	if table.reserved_by(cell) != ReservationTable.EMPTY:
		return "#%d" % table.reserved_by(cell)
	if table.claimed_by(cell) != ReservationTable.EMPTY:
		return "(#%d)" % table.claimed_by(cell)
	return ""


func _cost_text(profile: Dictionary, cell: Vector2i) -> String:
	var cost := board.moves.movement_cost_for(cell, profile)
	if cost == MoveTransaction.BLOCKED_COST:
		return "x"
	return String.num(float(cost) / MoveTransaction.COST_ONE, 2).trim_suffix(".0")


func _write(text: String, center: Vector2, color: Color) -> void:
	var font := ThemeDB.fallback_font
	var left := HORIZONTAL_ALIGNMENT_LEFT
	var corner := center - font.get_string_size(text, left, -1, font_size) / 2.0
	var baseline := (corner + Vector2(0.0, font.get_ascent(font_size))).round()
	_text_layer.draw_string_outline(font, baseline, text, left, -1, font_size, 4, _INK)
	_text_layer.draw_string(font, baseline, text, left, -1, font_size, color)
