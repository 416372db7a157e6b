extends Node
## A square field of grass with every helper node and a camera, in 2D or 3D, on any tile shape.

const Boards := preload("boards.gd")
const SHAPES := [
	TileSet.TILE_SHAPE_SQUARE, TileSet.TILE_SHAPE_ISOMETRIC, TileSet.TILE_SHAPE_HEXAGON
]
const SHAPE_NAMES := ["square", "isometric", "hex"]

var board: Node
var overlay: Node
var walker: Node
var camera: Node
var cursor := TacticalMoveCursor.new()

var _grid: Dictionary
var _side: int


## [param shape] is a position in SHAPES.
func _init(is_3d := false, shape := 0, side := 8, layout := 0, axis := 0) -> void:
	_grid = {"tile_shape": SHAPES[shape], "tile_layout": layout, "tile_offset_axis": axis}
	_side = side
	if is_3d:
		board = TacticalMoveBoard3D.new()
		board.cell_size = Vector3(1, 0.5, 1)
		overlay = TacticalMoveOverlay3D.new()
		walker = TacticalMoveWalker3D.new()
		camera = Camera3D.new()
	else:
		var tile_set := Boards.tile_set(
			{"terrain": TYPE_STRING, "move_cost": TYPE_INT}, [{"terrain": "grass", "move_cost": 1}]
		)
		for key: String in _grid:
			tile_set.set(key, _grid[key])
		tile_set.tile_size = Vector2i(64, 32 if shape == 1 else 64)
		board = TacticalMoveBoard.new()
		board.layers.append(
			Boards.paint(self, tile_set, range(side).map(func(_y): return "0".repeat(side)))
		)
		overlay = TacticalMoveOverlay.new()
		walker = TacticalMoveWalker.new()
		camera = Camera2D.new()
	board.print_warnings = false
	for node: Node in [overlay, walker, cursor]:
		node.board = board
	for node: Node in [board, overlay, walker, cursor, camera]:
		add_child(node)


func _ready() -> void:
	if camera is Camera3D:
		board.moves.setup_with(Boards.cells(Boards.grass(_side, _side)), _grid)
	look_at_cell(Vector2i.ONE * (_side >> 1))


func look_at_cell(cell: Vector2i) -> void:
	var center: Variant = board.cell_to_global(cell)
	if camera is Camera3D:
		camera.fov = 40.0
		camera.look_at_from_position(center + Vector3(0, 13, 8), center)
	else:
		camera.position = center
		camera.force_update_scroll()


## Where the centre of a cell is in the viewport.
func on_screen(cell: Vector2i) -> Vector2:
	return to_screen(board.cell_to_global(cell))


func to_screen(point: Variant) -> Vector2:
	return (
		camera.unproject_position(point)
		if camera is Camera3D
		else camera.get_canvas_transform() * point
	)


## A disc or a ball of one colour.
func add_sprite(unit_id: int, color := Color.MAGENTA) -> void:
	var sprite: Node
	if camera is Camera3D:
		sprite = MeshInstance3D.new()
		sprite.mesh = SphereMesh.new()
		sprite.mesh.radius = 0.25
		sprite.mesh.height = 0.5
		sprite.material_override = _flat(color)
	else:
		sprite = Node2D.new()
		sprite.draw.connect(sprite.draw_circle.bind(Vector2.ZERO, 12.0, color))
	add_child(sprite)
	walker.set_sprite(unit_id, sprite)


## Draws each cell and its cliffs, in the colour that [param color_of] gives its record.
func add_ground(color_of: Callable) -> void:
	var cells: Array = board.moves.get_cells()
	cells.sort_custom(func(a, b): return _flat_place(a).y < _flat_place(b).y)
	var holder: Node = Node3D.new() if camera is Camera3D else Node2D.new()
	add_child(holder)
	move_child(holder, board.get_index())
	for cell: Vector2i in cells:
		var record: Dictionary = board.moves.get_cell(cell)
		var top: Array = Array(board.get_cell_polygon(cell))
		var down: Variant = Vector3.DOWN * 0.5 if camera is Camera3D else -board.height_offset
		for index in top.size() if record.height > 0.0 else 0:
			var ends := [top[index - 1], top[index]]
			var feet := [ends[1] + down * record.height, ends[0] + down * record.height]
			_add_face(holder, ends + feet, color_of.call(record).darkened(0.25))
		_add_face(holder, top, color_of.call(record))


func _flat_place(cell: Vector2i) -> Vector2:
	return Vector2(cell) if camera is Camera3D else board.layers[0].map_to_local(cell)


func _add_face(holder: Node, corners: Array, color: Color) -> void:
	var triangles := []
	for index in range(2, corners.size()):
		triangles.append_array([corners[0], corners[index - 1], corners[index]])
	if holder is Node2D:
		RenderingServer.canvas_item_add_triangle_array.call_deferred(
			holder.get_canvas_item(), [], triangles, [color]
		)
		return
	var face := MeshInstance3D.new()
	face.mesh = ImmediateMesh.new()
	face.mesh.surface_begin(Mesh.PRIMITIVE_TRIANGLES, _flat(color))
	for corner: Vector3 in triangles:
		face.mesh.surface_add_vertex(corner)
	face.mesh.surface_end()
	holder.add_child(face)


func _flat(color: Color) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	material.albedo_color = color
	return material
