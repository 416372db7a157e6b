@tool
extends "painter.gd"
## Draws for a TacticalMoveOverlay3D.

## How far above the ground it floats, as a share of a cell's width.
const HOVER := 0.02
## The layers are drawn over the fog, and both before the game's own transparent things, such as a
## Sprite3D.
const FOG_PRIORITY := -30

const NO_DEPTH := (
	"tactical_move: before Godot 4.6, the Mobile renderer cannot draw the 3D fog with MSAA on. Turn"
	+ " MSAA 3D off, or choose another renderer"
)

## Its own coordinates are along the grid's axes, with the height between them.
var _cells := Node3D.new()
## From the key of a batch to the top of its kind of ramp or hill.
var _surfaces := {}
## From a cell to the key of its batch.
var _items := {}
var _has_warned := false


func _init(of_overlay: Node = null) -> void:
	super(of_overlay)
	root = Node3D.new()
	root.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	_cells.top_level = true
	root.add_child(_cells)
	_fog_material.render_priority = FOG_PRIORITY
	var screen := QuadMesh.new()
	screen.size = Vector2(2, 2)
	screen.material = _fog_material
	_fog = MeshInstance3D.new()
	_fog.mesh = screen
	_fog.top_level = true
	_fog.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	root.add_child(_fog)
	_fog.custom_aabb = AABB(Vector3.ONE * -1e6, Vector3.ONE * 2e6)
	_fog.ignore_occlusion_culling = true


## Changes whenever the cells are drawn elsewhere, other than by an edit of the board.
func placement() -> Variant:
	return [overlay.board.layout.cells_to_global(), overlay.board.layout.lifts]


func follow_board() -> void:
	var board: TacticalMoveBoard3D = overlay.board
	var flat := follow_grid(board.layout.plan()).scaled(Vector2.ONE / board.layout.TILE)
	var axes := Basis(Vector3(flat.x.x, 0, flat.x.y), Vector3.UP, Vector3(flat.y.x, 0, flat.y.y))
	var to_global: Transform3D = board.layout.cells_to_global() * Transform3D(axes)
	_surfaces.clear()
	_items.clear()
	_batch_of = _item_at if board.layout.has_uneven_items() else Callable()
	var hover := to_global.basis.y.normalized() * to_global.basis.x.length() * HOVER
	_cells.global_transform = to_global.translated(hover)
	_fog_material.set_shader_parameter(&"global_to_axes", Projection(to_global.affine_inverse()))


## Not finite for cells that no camera faces.
func to_screen(cells: Array[Vector3i]) -> Vector2:
	var camera := overlay.get_viewport().get_camera_3d()
	var point: Vector3 = overlay.board.layout.center_of(moves, cells)
	if camera == null or camera.is_position_behind(point):
		return Vector2.INF
	return camera.unproject_position(point)


func _lift(height: float, terrain: String) -> Vector3:
	return Vector3.UP * (height + overlay.board.layout.lifts.get(terrain, 0.0))


func _vertices_of(corners: PackedVector2Array) -> Variant:
	var vertices := PackedVector3Array()
	for corner in corners:
		vertices.append(Vector3(corner.x, 0.0, corner.y))
	return vertices


func _item_at(cell: Vector3i) -> Variant:
	if not _items.has(cell):
		_items[cell] = overlay.board.layout.uneven_item_at(moves, cell)
	return _items[cell]


func _mesh_for(key: Variant, material: Material) -> Mesh:
	if key != null and not _surfaces.has(key):
		var vertices: PackedVector3Array = overlay.board.layout.surface_of(key)
		var uvs := PackedVector2Array()
		for vertex in vertices:
			uvs.append(Vector2(vertex.x + 0.5, vertex.z + 0.5))
		_surfaces[key] = _new_mesh(vertices, uvs, null) if not vertices.is_empty() else _cell_mesh
	return super(key, material) if key == null else _surfaces[key]


func _add_layer(layer: Layer, order: int) -> void:
	layer.node = Node3D.new()
	layer.own_material.render_priority = FOG_PRIORITY + 1 + order
	_cells.add_child(layer.node)


func _new_batch(multimesh: MultiMesh, _key: Variant) -> Node:
	var node := MultiMeshInstance3D.new()
	node.multimesh = multimesh
	node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	return node


func _fit_fog(_slabs: PackedByteArray) -> void:
	_fog_material.set_shader_parameter(&"has_levels", moves.has_levels())
	var method: String = ProjectSettings.get_setting_with_override(
		&"rendering/renderer/rendering_method"
	)
	if RenderingServer.has_method(&"get_current_rendering_method"):
		method = RenderingServer.call(&"get_current_rendering_method")
	var has_msaa := overlay.get_viewport().msaa_3d != Viewport.MSAA_DISABLED
	if (
		method == "mobile"
		and has_msaa
		and Engine.get_version_info().hex < 0x040600
		and not _has_warned
	):
		_has_warned = true
		push_warning(NO_DEPTH)
