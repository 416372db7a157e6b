@tool
extends Node
## Draws what a board node has read over its map, in the 2D or the 3D editor.

const Cells := preload("../board/cells.gd")
const Painter := preload("../overlay/painter.gd")
const UnitWatcher := preload("unit_watcher.gd")
const RANGE := Color(0.8, 0.93, 1.0, 0.35)
const FLOOR := Color(0.3, 1.0, 0.5, 0.14)
const CHEAP := Color(0.3, 0.7, 1.0, 0.4)
const DEAR := Color(1.0, 0.65, 0.1, 0.4)
const WALL := Color(1.0, 0.1, 0.15, 0.55)
const DOUBT := Color(1.0, 0.95, 0.1)
const INK := Color(0.05, 0.05, 0.08)
const FONT_SIZE := 32
## With more priced cells than this, only their colours are drawn.
const MAX_LABELS := 2000
## The two triangles that mark a thin wall: across the wall and along it, in cells.
const STRIP: Array[Vector2] = [
	Vector2(-0.2, -0.5),
	Vector2(0.2, -0.5),
	Vector2(0.2, 0.5),
	Vector2(-0.2, -0.5),
	Vector2(0.2, 0.5),
	Vector2(-0.2, 0.5)
]

var _watcher: Node
## A Canvas or a Space, which the painter takes for its overlay.
var _view: Node
var _painter: Painter


class Canvas:
	extends Node2D

	var board: TacticalMoveBoard
	var _labels := {}

	func show_labels(labels: Dictionary) -> void:
		_labels = labels
		queue_redraw()

	## The text is drawn large and scaled down, so that it stays sharp on small tiles.
	func _draw() -> void:
		if _labels.is_empty() or not board.layout.has_grid():
			return
		var corners := board.get_cell_polygon(Vector2i.ZERO)
		var middle := board.cell_to_global(Vector2i.ZERO)
		var side := Geometry2D.get_closest_point_to_segment(middle, corners[0], corners[1])
		var font := ThemeDB.fallback_font
		var left := HORIZONTAL_ALIGNMENT_LEFT
		for cell: Variant in _labels:
			var text: String = _labels[cell]
			var size := font.get_string_size(text, left, -1, FONT_SIZE)
			var baseline := Vector2(0.0, font.get_ascent(FONT_SIZE)) - size / 2.0
			var zoom := 1.6 * middle.distance_to(side) / maxf(size.x, size.y)
			draw_set_transform(board.cell_to_global(cell), 0.0, Vector2.ONE * zoom)
			draw_string_outline(font, baseline, text, left, -1, FONT_SIZE, 8, INK)
			draw_string(font, baseline, text, left, -1, FONT_SIZE, Color.WHITE)


class Space:
	extends Node3D

	var board: TacticalMoveBoard3D
	var _labels: Array[Label3D] = []
	var _walls := MeshInstance3D.new()

	func _init() -> void:
		var paint := StandardMaterial3D.new()
		paint.albedo_color = WALL
		paint.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
		paint.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
		paint.cull_mode = BaseMaterial3D.CULL_DISABLED
		_walls.material_override = paint
		add_child(_walls)

	## Draws a strip along the foot of each thin wall, wide enough to show beside the wall's mesh.
	func show_thin_walls(moves: MoveTransaction3i) -> void:
		var sides := TacticalMoveNodeTools.thin_walls(moves)
		var strips := SurfaceTool.new()
		strips.begin(Mesh.PRIMITIVE_TRIANGLES)
		for index in range(0, sides.size(), 2):
			var pair := sides.slice(index, index + 2)
			var on_map := pair.filter(func(cell: Vector3i) -> bool: return moves.get_cell(cell).ok)
			var middle := Vector3(pair[0] + pair[1]) / 2.0
			middle.y = board.layout.top_of(moves, on_map) + 0.04
			var step := Vector3(pair[1] - pair[0])
			for corner: Vector2 in STRIP:
				strips.add_vertex(middle + step * corner.x + step.cross(Vector3.UP) * corner.y)
		_walls.mesh = strips.commit() if not sides.is_empty() else null
		_walls.global_transform = board.layout.cells_to_global()

	func show_labels(labels: Dictionary) -> void:
		for label in _labels:
			label.free()
		_labels.clear()
		var width := board.cell_to_global(Vector2i.ZERO) - board.cell_to_global(Vector2i.RIGHT)
		for cell: Variant in labels:
			var label := Label3D.new()
			label.text = labels[cell]
			label.pixel_size = Vector2(width.x, width.z).length() / (2.0 * FONT_SIZE)
			label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
			label.no_depth_test = true
			label.position = board.cell_to_global(cell)
			_labels.append(label)
			add_child(label)


func _init(watcher: Node = null) -> void:
	_watcher = watcher


func _ready() -> void:
	if _watcher.board is TacticalMoveBoard3D:
		_view = Space.new()
		_painter = preload("../overlay/painter_3d.gd").new(_view)
	else:
		_view = Canvas.new()
		_view.z_index = RenderingServer.CANVAS_ITEM_Z_MAX
		_view.texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
		_painter = preload("../overlay/painter_2d.gd").new(_view)
		_painter.root.show_behind_parent = true
	_view.board = _watcher.board
	_view.add_child(_painter.root)
	add_child(_view)
	_painter.hide_fog()
	_watcher.surveyed.connect(_redraw)
	var units := UnitWatcher.new(_watcher.board)
	units.range_changed.connect(_show_range)
	add_child(units)


func _redraw() -> void:
	var survey: Dictionary = _watcher.survey
	_view.visible = _view.board.show_preview and survey.ok and _view.board.layout.has_grid()
	if not _view.visible:
		return
	var moves: MoveTransaction3i = _view.board.moves_3i
	var by_color := {FLOOR: [], CHEAP: [], DEAR: [], WALL: []}
	var labels := {}
	for cells: Array in survey.cells_by_cost:
		var cost := moves.movement_cost_for(Cells.with_level(cells[0]), null)
		var color := _color_of(cost)
		by_color[color].append_array(cells)
		var text := String.num(float(cost) / MoveTransaction.COST_ONE, 2).trim_suffix(".0")
		for cell: Variant in cells.slice(0, MAX_LABELS + 1) if color in [CHEAP, DEAR] else []:
			labels[cell] = text
	var doubtful := []
	for finding: Dictionary in survey.findings:
		doubtful.append_array(finding.cells)
	_painter.moves = moves
	_painter.follow_board()
	for color: Color in by_color:
		_painter.paint(color, 0, Painter.Style.AREA, by_color[color], color)
	_painter.paint(DOUBT, 1, Painter.Style.STRIPES, doubtful, DOUBT)
	if _view is Space:
		_view.show_thin_walls(moves)
	_view.show_labels(labels if labels.size() <= MAX_LABELS else {})


func _show_range(cells: Array) -> void:
	if _view.visible and _painter.moves != null:
		_painter.paint(RANGE, 2, Painter.Style.AREA, cells, RANGE)


func _color_of(cost: int) -> Color:
	if cost == MoveTransaction.BLOCKED_COST:
		return WALL
	if cost == MoveTransaction.COST_ONE:
		return FLOOR
	return CHEAP if cost < MoveTransaction.COST_ONE else DEAR
