@tool
extends RefCounted
## Draws an overlay's cells and fog. [code]painter_2d.gd[/code] and [code]painter_3d.gd[/code] add
## what differs between the two.
##
## Each set of cells is one MultiMesh, and the fog is one texture with a texel for each cell. The
## board fills both, so no script loops over cells, and a camera's move costs nothing.

const Shaders := preload("shaders.gd")
## The offsets of a cell's neighbours along the grid's axes, in the board's order.
const NEIGHBORS: Array[Vector2] = [
	Vector2(1, 0), Vector2(-1, 0), Vector2(0, 1), Vector2(0, -1), Vector2(1, -1), Vector2(-1, 1)
]

## A TacticalMoveOverlay or a TacticalMoveOverlay3D, which have no base class in common.
var overlay: Node
## The parent of everything that is drawn.
var root: Node

var _mark_shader := Shader.new()
var _fog_material := ShaderMaterial.new()
var _fog: Node
var _fog_area := Rect2i()
## The fog's texels while nothing has been explored.
var _unexplored := PackedByteArray()
var _textures := {}
## From a name to its Layer.
var _layers := {}
## One cell, along the grid's axes.
var _cell_mesh: ArrayMesh
var _sides := PackedVector2Array()
var _shaped_for := []


class Layer:
	var node: Node
	var multimesh := MultiMesh.new()
	var material := ShaderMaterial.new()
	## What its mesh and its material were last set from.
	var set_from := []


## Makes the shapes again if the board has another grid.
## Returns the transform from the grid's own axes to the positions of those tiles.
func follow_grid(tiles: TileMapLayer) -> Transform2D:
	var moves: MoveTransaction = overlay.board.moves
	var axes: Transform2D = overlay.board._axes_on(tiles)
	var shape := [axes, moves._get_grid()]
	if _shaped_for == shape:
		return axes
	_shaped_for = shape
	var half_tile := Vector2(tiles.tile_set.tile_size) / 2.0
	var to_axes := axes.affine_inverse() * Transform2D(0.0, half_tile, 0.0, axes.origin)
	var corners := to_axes * TacticalMoveBoardBase._corners(tiles.tile_set)
	var side_count := moves.get_neighbors(Vector2i.ZERO).size()
	_sides.resize(NEIGHBORS.size())
	for side in NEIGHBORS.size():
		_sides[side] = _side_toward(NEIGHBORS[side], corners) if side < side_count else Vector2.ZERO
	_cell_mesh = _mesh_of(corners)
	_fog_material.set_shader_parameter(&"sides", _sides)
	_fog_material.set_shader_parameter(&"has_six_sides", side_count == 6)
	return axes


## Replaces the cells of a layer. One of a higher [param order] is drawn over the others.
func paint(
	layer_name: Variant, order: int, style: Shaders.Style, cells: Array, color: Color
) -> void:
	if cells.is_empty() and not _layers.has(layer_name):
		return
	if not _layers.has(layer_name):
		_layers[layer_name] = _new_layer(order)
	var layer: Layer = _layers[layer_name]
	if layer.set_from != [style, color, _shaped_for]:
		layer.set_from = [style, color, _shaped_for]
		_set_appearance(layer, style, color)
	layer.node.visible = not cells.is_empty()
	if not cells.is_empty():
		layer.multimesh.instance_count = cells.size()
		layer.multimesh.buffer = overlay.board.moves._instances(cells, _lift, overlay is Node3D)


func erase(layer_name: Variant) -> void:
	if _layers.has(layer_name):
		_layers[layer_name].node.free()
		_layers.erase(layer_name)


## Fits the fog to the map of [param moves]. Call it before [method paint_fog], and again when the
## map or the fog's colours change.
func shape_fog(moves: MoveTransaction) -> void:
	var texels := moves._map_texels()
	_fog_area = texels[0]
	_unexplored = texels[1]
	if not _fog_area.has_area():
		return
	# On staggered layouts two steps along an axis are one cell, so these are halves. The quarter
	# keeps the sums away from the whole numbers that they are rounded down to.
	var along := Vector2(moves._cell_at_axes(Vector2i(2, 0))) / 2.0
	var rounding := (Vector2(moves._cell_at_axes(Vector2i(1, 0))) - along).max(Vector2.ZERO)
	var uniforms := {
		"texel_along": along,
		"texel_across": Vector2(moves._cell_at_axes(Vector2i(0, 2))) / 2.0,
		"texel_origin": rounding + Vector2(0.25, 0.25) - Vector2(_fog_area.position),
		"fog_color": overlay.fog_color,
		"unexplored_color": overlay.unexplored_color,
	}
	_set_uniforms(_fog_material, uniforms)
	_fit_fog(moves, _fog_area, texels[2])


## Covers what the viewer does not see on [param moves] or, unless they are null, all but
## [param seen_cells].
func paint_fog(moves: MoveTransaction, seen_cells: Variant) -> void:
	_fog.visible = _fog_area.has_area()
	if _fog.visible:
		var texels := moves._fog_texels(
			_fog_area, _unexplored, overlay.board.view_as_team, seen_cells
		)
		_upload(&"cells", Image.FORMAT_R8, texels)


func hide_fog() -> void:
	_fog.visible = false


func _new_layer(order: int) -> Layer:
	var layer := Layer.new()
	layer.multimesh.transform_format = (
		MultiMesh.TRANSFORM_3D if overlay is Node3D else MultiMesh.TRANSFORM_2D
	)
	layer.multimesh.use_custom_data = true
	layer.material.shader = _mark_shader
	layer.node = _add_node_for(layer, order)
	return layer


func _set_appearance(layer: Layer, style: Shaders.Style, color: Color) -> void:
	var line_color := Color(
		color.lightened(0.65 if style == Shaders.Style.AREA else 0.0), color.a * 3.0
	)
	var uniforms := {
		"sides": _sides, "style": style, "color": color, "line_color": line_color.clamp()
	}
	_set_uniforms(layer.material, uniforms)
	layer.multimesh.mesh = _cell_mesh


static func _set_uniforms(material: ShaderMaterial, uniforms: Dictionary) -> void:
	for uniform: String in uniforms:
		material.set_shader_parameter(uniform, uniforms[uniform])


## Gives the fog a texture with one texel for each cell.
func _upload(uniform: StringName, format: Image.Format, texels: PackedByteArray) -> void:
	var image := Image.create_from_data(_fog_area.size.x, _fog_area.size.y, false, format, texels)
	var texture: ImageTexture = _textures.get(uniform)
	if texture != null and Vector2i(texture.get_size()) == image.get_size():
		texture.update(image)
	else:
		_textures[uniform] = ImageTexture.create_from_image(image)
		_fog_material.set_shader_parameter(uniform, _textures[uniform])


func _mesh_of(corners: PackedVector2Array) -> ArrayMesh:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = _vertices_of(corners)
	arrays[Mesh.ARRAY_TEX_UV] = corners
	arrays[Mesh.ARRAY_INDEX] = Geometry2D.triangulate_polygon(corners)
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


func _add_node_for(_layer: Layer, _order: int) -> Node:
	return null


func _fit_fog(_moves: MoveTransaction, _area: Rect2i, _heights: PackedFloat32Array) -> void:
	pass
