@tool
extends "painter.gd"
## Draws for a TacticalMoveOverlay.

## The most heights at which the fog looks for a pixel's cell.
const MAX_SAMPLES := 96
## Godot does not always notice that a MultiMesh has new bounds, so a layer is never culled.
const EVERYWHERE := Rect2(-1e7, -1e7, 2e7, 2e7)

## Its own coordinates are along the grid's axes.
var _cells := Node2D.new()
var _axes := Transform2D()


func _init(of_overlay: Node = null) -> void:
	super(of_overlay)
	root = Node2D.new()
	_fog = Polygon2D.new()
	_fog.material = _fog_material
	_cells.add_child(_fog)
	root.add_child(_cells)


## Changes whenever the cells are drawn elsewhere, other than by an edit of the board.
func placement() -> Variant:
	var board: TacticalMoveBoard = overlay.board
	var parts := [overlay.global_transform, board.layers[0].tile_set.tile_size, board.height_offset]
	if board.mapping != null:
		parts.append(board.mapping.layer_heights.duplicate())
	for layer: Variant in board.layers:
		if is_instance_valid(layer):
			parts.append(layer.global_transform)
	return parts


## Changes whenever the text has to move.
func point_of_view() -> Variant:
	return [overlay.get_global_transform_with_canvas(), overlay.get_viewport_rect()]


func follow_board() -> void:
	var tiles: TileMapLayer = overlay.board.layers[0]
	_axes = follow_grid(tiles)
	if overlay.global_transform.determinant() != 0.0:
		root.transform = overlay.global_transform.affine_inverse() * tiles.global_transform
	_cells.transform = _axes


func to_screen(cells: Array[Vector2i]) -> Vector2:
	return overlay.get_canvas_transform() * overlay.board.layout.center_of(moves, cells)


func _lift(height: float, _terrain: String) -> Vector3:
	var lift := _lift_along_axes(height)
	return Vector3(lift.x, lift.y, 0.0)


func _lift_along_axes(height: float) -> Vector2:
	return _axes.affine_inverse().basis_xform(overlay.board.layout.lift(height))


func _add_node_for(layer: Layer, order: int) -> Node:
	var node := MultiMeshInstance2D.new()
	node.multimesh = layer.multimesh
	node.material = layer.material
	node.set_meta(&"order", order)
	var is_under := func(other: Node) -> bool: return other.get_meta(&"order", -1) <= order
	var index := _cells.get_children().filter(is_under).size()
	_cells.add_child(node)
	_cells.move_child(node, index)
	RenderingServer.canvas_item_set_custom_rect(node.get_canvas_item(), true, EVERYWHERE)
	return node


func _fit_fog(area: Rect2i, heights: PackedFloat32Array) -> void:
	var tiles: TileMapLayer = overlay.board.layers[0]
	var height_range := moves.get_height_range()
	var lowest := _lift_along_axes(height_range.x)
	var highest := _lift_along_axes(height_range.y)
	var bounds := Rect2(_axes.affine_inverse() * tiles.map_to_local(area.position), Vector2.ZERO)
	for corner: Vector2i in [Vector2i.RIGHT, Vector2i.DOWN, Vector2i.ONE]:
		var center := tiles.map_to_local(area.position + area.size * corner)
		bounds = bounds.expand(_axes.affine_inverse() * center)
	bounds = bounds.grow(2.0 + lowest.length() + highest.length())
	var corners := [Vector2.ZERO, Vector2.RIGHT, Vector2.ONE, Vector2.DOWN]
	_fog.polygon = Transform2D(0.0, bounds.size, 0.0, bounds.position) * PackedVector2Array(corners)

	# Whole heights fall on a sample, so the edge of such a cell's top is exact.
	var span := maxi(roundi(height_range.y - height_range.x), 1)
	var samples := mini(span * ceili(16.0 * lowest.distance_to(highest) / span), MAX_SAMPLES)
	if samples > 0:
		_upload(&"heights", Image.FORMAT_RF, heights.to_byte_array())
	var uniforms := {
		"height_range": height_range,
		"lowest_lift": lowest,
		"highest_lift": highest,
		"samples": samples
	}
	_set_uniforms(_fog_material, uniforms)
