@tool
extends "painter.gd"
## Draws for a TacticalMoveOverlay3D.

## How far above the ground it floats, and half the width of a route, as shares of a cell's width.
const HOVER := 0.02
const STROKE := 0.06
## The layers are drawn over the fog, and both before the game's own transparent things, such as a
## Sprite3D.
const FOG_PRIORITY := -30

## Its own coordinates are along the grid's axes, with the height between them.
var _cells := Node3D.new()
var _line := ImmediateMesh.new()
var _line_material := StandardMaterial3D.new()


func _init(of_overlay: Node = null) -> void:
	overlay = of_overlay
	root = Node3D.new()
	_cells.top_level = true
	root.add_child(_cells)
	_mark_shader.code = Shaders.MARK_3D
	_fog_material.shader = Shader.new()
	_fog_material.shader.code = Shaders.FOG_3D
	_fog_material.render_priority = FOG_PRIORITY
	var screen := QuadMesh.new()
	screen.size = Vector2(2, 2)
	screen.material = _fog_material
	_fog = _add_mesh(screen)
	_fog.custom_aabb = AABB(Vector3.ONE * -1e6, Vector3.ONE * 2e6)
	_fog.ignore_occlusion_culling = true
	_line_material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	_line_material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	_line_material.cull_mode = BaseMaterial3D.CULL_DISABLED
	_line_material.render_priority = FOG_PRIORITY + 20
	_add_mesh(_line)


## Changes whenever the cells are drawn elsewhere, other than by an edit of the board.
func placement() -> Variant:
	return [overlay.board._cells_to_global(), overlay.board._lifts]


## Changes whenever the text has to move.
func point_of_view() -> Variant:
	var camera := overlay.get_viewport().get_camera_3d()
	if camera == null:
		return null
	var screen := overlay.get_viewport().get_visible_rect()
	return [camera.get_camera_transform(), camera.get_camera_projection(), screen]


func follow_board() -> void:
	var board: TacticalMoveBoard3D = overlay.board
	var flat := follow_grid(board._layout()).scaled(Vector2.ONE / board._TILE)
	var axes := Basis(Vector3(flat.x.x, 0, flat.x.y), Vector3.UP, Vector3(flat.y.x, 0, flat.y.y))
	var to_global := board._cells_to_global() * Transform3D(axes)
	_cells.global_transform = to_global.translated(_up() * HOVER)
	_fog_material.set_shader_parameter(&"global_to_axes", Projection(to_global.affine_inverse()))


## Not finite for cells that no camera faces.
func to_screen(cells: Array[Vector2i]) -> Vector2:
	var camera := overlay.get_viewport().get_camera_3d()
	var point: Vector3 = overlay.board._center_of(cells)
	if camera == null or camera.is_position_behind(point):
		return Vector2.INF
	return camera.unproject_position(point)


## Draws a line through the centres of some footprints. It keeps to the ground: it runs to the edge
## of a cell, and then up or down the cliff.
func paint_line(footprints: Array, color: Color) -> void:
	_line.clear_surfaces()
	if footprints.size() < 2:
		return
	var up := _up()
	var points := footprints.map(
		func(cells: Array[Vector2i]) -> Vector3: return overlay.board._center_of(cells) + up * HOVER
	)
	_line_material.albedo_color = color
	_line.surface_begin(Mesh.PRIMITIVE_TRIANGLES, _line_material)
	for index in points.size() - 1:
		var from: Vector3 = points[index]
		var to: Vector3 = points[index + 1]
		var rise := (to - from).project(up)
		var flat := to - from - rise
		var edge := from + flat * (0.5 - signf(rise.dot(up)) * HOVER)
		var onward := flat.normalized() * up.length() * STROKE
		var side := onward.cross(up.normalized())
		_add_strip(from - onward, edge, side)
		_add_strip(edge, edge + rise, side)
		_add_strip(edge + rise, to + onward, side)
		if index == points.size() - 2:
			_add_strip(to - 2.5 * onward, to + 2.5 * onward, 2.5 * side)
	_line.surface_end()


func _add_strip(from: Vector3, to: Vector3, side: Vector3) -> void:
	for corner: Vector3 in [from - side, from + side, to + side, from - side, to + side, to - side]:
		_line.surface_add_vertex(corner)


## Points away from the ground, and is as long as a cell is wide.
func _up() -> Vector3:
	var basis: Basis = overlay.board._cells_to_global().basis
	return basis.y.normalized() * basis.x.length()


func _add_mesh(mesh: Mesh) -> MeshInstance3D:
	var node := MeshInstance3D.new()
	node.mesh = mesh
	node.top_level = true
	node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	root.add_child(node)
	return node


func _lift(height: float, terrain: String) -> Vector3:
	return Vector3.UP * (height + overlay.board._lifts.get(terrain, 0.0))


func _vertices_of(corners: PackedVector2Array) -> Variant:
	var vertices := PackedVector3Array()
	for corner in corners:
		vertices.append(Vector3(corner.x, 0.0, corner.y))
	return vertices


func _add_node_for(layer: Layer, order: int) -> Node:
	var node := MultiMeshInstance3D.new()
	node.multimesh = layer.multimesh
	node.material_override = layer.material
	node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	layer.material.render_priority = FOG_PRIORITY + 1 + order
	_cells.add_child(node)
	return node
