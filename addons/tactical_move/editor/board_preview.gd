@tool
extends Node2D
## Draws what a TacticalMoveBoard reads over its map in the editor, and keeps its warnings fresh.

const EditorHistory := preload("editor_history.gd")
const FLOOR := Color(0.3, 1.0, 0.5, 0.14)
const CHEAP := Color(0.3, 0.7, 1.0, 0.4)
const DEAR := Color(1.0, 0.65, 0.1, 0.4)
const WALL := Color(1.0, 0.1, 0.15, 0.55)
const DOUBT := Color(1.0, 0.95, 0.1)
const INK := Color(0.05, 0.05, 0.08)
const FONT_SIZE := 32
## With more priced cells than this, only their colours are drawn.
const MAX_LABELS := 5000
const SECONDS_BETWEEN_CHECKS := 0.25
## On a large map the checks slow down, so that they take at most this share of the editor's time.
const SHARE_OF_TIME := 0.05

## The TacticalMoveBoard. It is untyped, since that script preloads this one.
var _board: Node
var _fingerprint := 0
var _seconds_to_wait := 0.0
## What a unit with the default profile pays to enter each cell, in AP, or -1 for a wall.
var _costs := {}
var _doubtful_cells: Array[Vector2i] = []


func _init(board: Node = null) -> void:
	_board = board
	z_index = RenderingServer.CANVAS_ITEM_Z_MAX
	texture_filter = TEXTURE_FILTER_LINEAR_WITH_MIPMAPS


func _ready() -> void:
	# Edits inside a TileSet leave no trace in the fingerprint.
	var history := EditorHistory.manager()
	if history != null:
		history.connect(&"history_changed", _forget)
		history.connect(&"version_changed", _forget)


func _notification(what: int) -> void:
	if what == NOTIFICATION_EDITOR_POST_SAVE:
		_forget()


func _process(delta: float) -> void:
	visible = _board.show_preview
	_seconds_to_wait -= delta
	if _seconds_to_wait > 0.0:
		return
	var started := Time.get_ticks_usec()
	var fingerprint := _take_fingerprint()
	if fingerprint != _fingerprint:
		_fingerprint = fingerprint
		_read()
	var seconds_taken := (Time.get_ticks_usec() - started) / 1e6
	_seconds_to_wait = maxf(SECONDS_BETWEEN_CHECKS, seconds_taken / SHARE_OF_TIME)


func _draw() -> void:
	if _costs.is_empty() or not _board._has_grid():
		return
	var outline := _outline()
	var points := PackedVector2Array()
	var colors := PackedColorArray()
	var labels := {}
	for cell: Vector2i in _costs:
		var center: Vector2 = _board.cell_to_global(cell)
		var cost: float = _costs[cell]
		for corner in range(1, outline.size() - 1):
			for index: int in [0, corner, corner + 1]:
				points.append(center + outline[index])
				colors.append(_color_of(cost))
		if cost >= 0.0 and cost != 1.0:
			labels[center] = String.num(cost, 2).trim_suffix(".0")
	RenderingServer.canvas_item_add_triangle_array(get_canvas_item(), [], points, colors)
	_draw_doubts(outline)
	if labels.size() <= MAX_LABELS:
		_draw_labels(labels, _inner_radius(outline))


func _forget() -> void:
	_fingerprint = 0


## A number that changes with the painted cells and the settings. Painting emits no signal.
func _take_fingerprint() -> int:
	var settings := var_to_bytes_with_objects([_board.mapping, _board.rules])
	var parts := [_board.show_preview, _board.height_offset, settings]
	for layer: Variant in _board.layers:
		if is_instance_valid(layer):
			parts += [layer.name, layer.global_transform, layer.tile_set, hash(layer.tile_map_data)]
	return hash(parts)


func _read() -> void:
	_board.update_configuration_warnings()
	_costs = {}
	_doubtful_cells = []
	if _board.show_preview:
		var moves: MoveTransaction = _board.moves
		var result: Dictionary = _board.rebuild()
		_doubtful_cells.assign(result.get("warning_cells", []))
		if result.has("doubts"):
			result = _read_despite(result.doubts)
		for cell: Vector2i in moves.get_cells() if result.has("cell_count") else []:
			var cost := moves.movement_cost_for(cell, null)
			var is_wall := cost == MoveTransaction.BLOCKED_COST
			_costs[cell] = -1.0 if is_wall else float(cost) / MoveTransaction.COST_ONE
	queue_redraw()


## Outlines the doubts, and reads the map as it would be if they were dismissed.
func _read_despite(doubts: Array) -> Dictionary:
	var mapping: TerrainMapping = _board._copy_of_mapping()
	for doubt: Dictionary in doubts:
		_doubtful_cells.append_array(doubt.cells)
		mapping.dismissed.append(doubt.name)
	return _board._import_into(_board.moves, mapping)


## The corners of a cell from its centre, drawn in a little so that the grid shows.
func _outline() -> PackedVector2Array:
	var center: Vector2 = _board.cell_to_global(Vector2i.ZERO)
	var to_center := Transform2D(0.0, -center).scaled(Vector2.ONE * 0.88)
	return to_center * (_board.get_cell_polygon(Vector2i.ZERO) as PackedVector2Array)


func _inner_radius(outline: PackedVector2Array) -> float:
	return Geometry2D.get_closest_point_to_segment(Vector2.ZERO, outline[0], outline[1]).length()


func _color_of(cost: float) -> Color:
	if cost < 0.0:
		return WALL
	if cost == 1.0:
		return FLOOR
	return CHEAP if cost < 1.0 else DEAR


func _draw_doubts(outline: PackedVector2Array) -> void:
	var ends := PackedVector2Array()
	for cell in _doubtful_cells:
		var center: Vector2 = _board.cell_to_global(cell)
		for corner in outline.size():
			ends.append_array([center + outline[corner - 1], center + outline[corner]])
	if not ends.is_empty():
		draw_multiline(ends, DOUBT, _inner_radius(outline) / 5.0)


## The text is drawn large and scaled down, so that it stays sharp on small tiles.
func _draw_labels(labels: Dictionary, radius: float) -> void:
	var font := ThemeDB.fallback_font
	var left := HORIZONTAL_ALIGNMENT_LEFT
	for center: Vector2 in labels:
		var text: String = labels[center]
		var size := font.get_string_size(text, left, -1, FONT_SIZE)
		var baseline := Vector2(0.0, font.get_ascent(FONT_SIZE)) - size / 2.0
		draw_set_transform(center, 0.0, Vector2.ONE * 1.8 * radius / maxf(size.x, size.y))
		draw_string_outline(font, baseline, text, left, -1, FONT_SIZE, 8, INK)
		draw_string(font, baseline, text, left, -1, FONT_SIZE, Color.WHITE)
