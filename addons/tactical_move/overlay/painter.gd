@tool
extends RefCounted
## Draws an overlay's cells and fog. [code]painter_2d.gd[/code] and [code]painter_3d.gd[/code] add
## what differs between the two.
##
## Each set of cells is one MultiMesh, and the fog is one texture with a texel for each cell. The
## board fills both, so no script loops over cells, and a camera's move costs nothing.

## How a marked cell is drawn. The shaders have the same numbers.
enum Style { AREA, FRAME, STRIPES, OUTLINE, ROUTE, RING, DASHED_RING, BRACKETS }

## A route's line reaches a little beyond its cells, where it passes a corner.
const MESH_SCALE := 1.25
## The offsets of a cell's neighbours along the grid's axes, in the board's order.
const NEIGHBORS: Array[Vector2] = [
	Vector2(1, 0), Vector2(-1, 0), Vector2(0, 1), Vector2(0, -1), Vector2(1, -1), Vector2(-1, 1)
]

## A TacticalMoveOverlay or a TacticalMoveOverlay3D, which have no base class in common.
var overlay: Node
## The parent of everything that is drawn.
var root: Node
## The board that gives the cells their heights.
var moves: MoveTransaction3i
## Cells above this level are not drawn.
var top_level := preload("../board/cells.gd").ALL_LEVELS

var _mark_shader := Shader.new()
var _fog_material := ShaderMaterial.new()
var _fog: Node
## The first cell of the fog's textures, and how many cells they have along each axis.
var _fog_first := Vector3i.ZERO
var _fog_size := Vector3i.ZERO
## The fog's texels while nothing has been explored.
var _unexplored := PackedByteArray()
var _textures := {}
## From a name to its Layer.
var _layers := {}
## One cell, along the grid's axes.
var _cell_mesh: ArrayMesh
## The uniforms that give every shader the shape of a cell.
var _cell_shape := {}
var _shaped_for := []
## The corners of a cell, along the grid's axes.
var _corners := PackedVector2Array()
## Takes a cell to the key of its batch. It is unset if one batch will do.
var _batch_of := Callable()


## The cells of one kind of mark. They are drawn in batches: on a y-sorted map one for each row, and
## in 3D one for each shape of ground. Otherwise there is a single batch, whose key is null.
class Layer:
	var node: Node
	var own_material := ShaderMaterial.new()
	## The style and the colour that the material has.
	var look := []
	## From a batch's key to its MultiMesh and the node that draws it.
	var batches := {}


func _init(of_overlay: Node = null) -> void:
	overlay = of_overlay
	var suffix := "_3d" if overlay is Node3D else "_2d"
	_mark_shader.code = TacticalMoveNodeTools.shader_code("mark" + suffix)
	_fog_material.shader = Shader.new()
	_fog_material.shader.code = TacticalMoveNodeTools.shader_code("fog" + suffix)


## Makes the shapes again if the board has another grid.
## Returns the transform from the grid's own axes to the positions of those tiles.
func follow_grid(tiles: TileMapLayer) -> Transform2D:
	var axes: Transform2D = overlay.board.layout.axes_on(tiles)
	for layer: Layer in _layers.values():
		_drop_batches(layer)
	var shape := [axes, TacticalMoveNodeTools.get_grid(moves)]
	if _shaped_for == shape:
		return axes
	_shaped_for = shape
	var half_tile := Vector2(tiles.tile_set.tile_size) / 2.0
	var to_axes := axes.affine_inverse() * Transform2D(0.0, half_tile, 0.0, axes.origin)
	_corners = to_axes * overlay.board.layout.corners(tiles.tile_set)
	var side_count := moves.get_neighbors(Vector3i.ZERO).size()
	var sides := PackedVector2Array(NEIGHBORS.slice(0, side_count).map(_side_toward.bind(_corners)))
	sides.resize(NEIGHBORS.size())
	_cell_shape = {"sides": sides, "has_six_sides": side_count == 6}
	_cell_mesh = _mesh_of(Transform2D().scaled(Vector2.ONE * MESH_SCALE) * _corners)
	return axes


## Replaces the cells of a layer. A layer of a higher [param order] is drawn over the others. With a
## [param material] of the game's own, each cell is a plain face whose UV runs from 0 to 1.
func paint(
	layer_name: Variant,
	order: int,
	style: Style,
	cells: Array,
	color: Color,
	material: Material = null
) -> void:
	if color.a <= 0.0 and material == null:
		cells = []
	if not _layers.has(layer_name):
		if cells.is_empty():
			return
		_layers[layer_name] = Layer.new()
		_layers[layer_name].own_material.shader = _mark_shader
		_add_layer(_layers[layer_name], order)
	var layer: Layer = _layers[layer_name]
	if not cells.is_empty() and layer.look != [style, color]:
		layer.look = [style, color]
		_set_uniforms(layer.own_material, {"style": style, "color": color})
	_fill(layer, cells, layer.own_material if material == null else material, _batch_of)


func erase(layer_name: Variant) -> void:
	if _layers.has(layer_name):
		_layers[layer_name].node.free()
		_layers.erase(layer_name)


## Fits the fog to the map. Call it before [method paint_fog], and when the map or a colour changes.
func shape_fog() -> void:
	var texels := TacticalMoveNodeTools.map_texels(moves, overlay.board.layout.lifts, top_level)
	_fog_first = texels[0]
	_fog_size = texels[1]
	_unexplored = texels[2]
	if _unexplored.is_empty():
		return
	var slabs: PackedByteArray = texels[3]
	var uniforms := {
		"fog_color": overlay.fog_color,
		"unexplored_color": overlay.unexplored_color,
		"level_count": _fog_size.y,
		"has_slabs": not slabs.is_empty(),
	}
	_set_uniforms(_fog_material, TacticalMoveNodeTools.texel_uniforms(moves, _fog_first))
	_set_uniforms(_fog_material, uniforms)
	if not slabs.is_empty():
		_upload(&"slabs", Image.FORMAT_RGF, slabs)
	_fit_fog(slabs)


## Covers what the viewer does not see or, unless they are null, all but [param seen_cells].
func paint_fog(seen_cells: Variant) -> void:
	_fog.visible = not _unexplored.is_empty()
	if _fog.visible:
		var texels := TacticalMoveNodeTools.fog_texels(
			moves, _fog_first, _fog_size, _unexplored, overlay.board.view_as_team, seen_cells
		)
		_upload(&"cells", Image.FORMAT_R8, texels)


func hide_fog() -> void:
	_fog.visible = false


func _fill(layer: Layer, cells: Array, material: Material, batch_of: Callable) -> void:
	var is_3d := root is Node3D
	var buffers := TacticalMoveNodeTools.instances(moves, cells, _lift, batch_of, is_3d, top_level)
	for key: Variant in buffers:
		if not layer.batches.has(key):
			var made := MultiMesh.new()
			made.transform_format = MultiMesh.TRANSFORM_3D if is_3d else MultiMesh.TRANSFORM_2D
			made.use_custom_data = true
			layer.batches[key] = [made, _new_batch(made, key)]
			layer.node.add_child(layer.batches[key][1])
		var multimesh: MultiMesh = layer.batches[key][0]
		multimesh.mesh = _mesh_for(key, material)
		@warning_ignore("integer_division")
		multimesh.instance_count = buffers[key].size() / (16 if is_3d else 12)
		multimesh.buffer = buffers[key]
		layer.batches[key][1].set(&"material_override" if is_3d else &"material", material)
	for key: Variant in layer.batches:
		layer.batches[key][1].visible = buffers.has(key)


func _drop_batches(layer: Layer) -> void:
	for batch: Array in layer.batches.values():
		batch[1].free()
	layer.batches.clear()
	layer.look = []


## Only the overlay's own shader knows to stop at the edge of a cell.
func _mesh_for(_key: Variant, material: Material) -> Mesh:
	var is_own: bool = material is ShaderMaterial and material.shader == _mark_shader
	return _cell_mesh if is_own else _mesh_of(_corners)


## A colour goes as a vector, so that no renderer converts it.
func _set_uniforms(material: ShaderMaterial, uniforms: Dictionary) -> void:
	for uniform: String in uniforms.merged(_cell_shape):
		var value: Variant = uniforms.get(uniform, _cell_shape.get(uniform))
		if value is Color:
			value = Vector4(value.r, value.g, value.b, value.a)
		material.set_shader_parameter(uniform, value)


## Gives the fog a texture with one texel for each cell.
func _upload(uniform: StringName, format: Image.Format, texels: PackedByteArray) -> void:
	var rows := _fog_size.y * _fog_size.z
	var image := Image.create_from_data(_fog_size.x, rows, false, format, texels)
	var texture: ImageTexture = _textures.get(uniform)
	if texture != null and Vector2i(texture.get_size()) == image.get_size():
		texture.update(image)
	else:
		_textures[uniform] = ImageTexture.create_from_image(image)
		_fog_material.set_shader_parameter(uniform, _textures[uniform])


## A flat face with some corners along the grid's axes.
func _mesh_of(corners: PackedVector2Array) -> ArrayMesh:
	var uvs := Transform2D(0.0, Vector2(0.5, 0.5)) * corners
	return _new_mesh(_vertices_of(corners), uvs, Geometry2D.triangulate_polygon(corners))


static func _new_mesh(vertices: Variant, uvs: PackedVector2Array, indices: Variant) -> ArrayMesh:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = vertices
	arrays[Mesh.ARRAY_TEX_UV] = uvs
	arrays[Mesh.ARRAY_INDEX] = indices
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh


## The normal of the side that faces a neighbour, in the form that the shaders take.
static func _side_toward(neighbor: Vector2, corners: PackedVector2Array) -> Vector2:
	var best := Vector2.ZERO
	for index in corners.size():
		var normal := (corners[index] - corners[index - 1]).orthogonal()
		normal /= normal.dot(corners[index])
		if normal.dot(neighbor) > best.dot(neighbor):
			best = normal
	return best


## Where a cell of some height and terrain is drawn from its flat place.
func _lift(_height: float, _terrain: String) -> Vector3:
	return Vector3.ZERO


func _vertices_of(corners: PackedVector2Array) -> Variant:
	return corners


## Gives a layer its node, under the root.
func _add_layer(_layer: Layer, _order: int) -> void:
	pass


## The node that draws one batch.
func _new_batch(_multimesh: MultiMesh, _key: Variant) -> Node:
	return null


func _fit_fog(_slabs: PackedByteArray) -> void:
	pass
