@tool
extends "painter.gd"
## Draws for a TacticalMoveOverlay.

## The most heights at which the fog looks for a pixel's cell.
const MAX_SAMPLES := 96
## Godot does not always notice that a MultiMesh has new bounds, so a batch has bounds of its own.
const EVERYWHERE := Rect2(-1e7, -1e7, 2e7, 2e7)

var _axes := Transform2D()
## The fog of a map that is not y-sorted, which is one polygon.
var _fog_sheet := Polygon2D.new()
## The fog of a y-sorted map, with the top and the cliff of each cell.
var _fog_rows := Layer.new()
var _fog_rows_made_for := []
var _fog_mesh: ArrayMesh
## From a cell to the key of its batch.
var _depths := {}


func _init(of_overlay: Node = null) -> void:
	super(of_overlay)
	root = Node2D.new()
	root.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	_add_layer(_fog_rows, -1)
	_fog = _fog_rows.node
	_fog_sheet.material = _fog_material
	_fog.add_child(_fog_sheet)


## Changes whenever the cells are drawn elsewhere, other than by an edit of the board.
func placement() -> Variant:
	var board: TacticalMoveBoard = overlay.board
	var parts := [overlay.global_transform, board.layers[0].tile_set.tile_size, board.height_offset]
	if board.mapping != null:
		parts.append(board.mapping.layer_heights.duplicate())
	if board.layout.sorting_parent() != null:
		parts += [board.layout.sorting_parent(), overlay.modulate, overlay.z_index]
	for layer: Variant in board.layers:
		if is_instance_valid(layer):
			parts.append(layer.global_transform)
	return parts


## On a y-sorted map the marks are drawn among the tiles, wherever the overlay is in the scene.
func follow_board() -> void:
	var tiles: TileMapLayer = overlay.board.layers[0]
	var sorting: CanvasItem = overlay.board.layout.sorting_parent()
	var parent: CanvasItem = sorting if sorting != null else overlay
	_axes = follow_grid(tiles)
	_depths.clear()
	_batch_of = _depth_of if sorting != null or moves.has_levels() else Callable()
	_fog_sheet.transform = _axes
	RenderingServer.canvas_item_set_parent(root.get_canvas_item(), parent.get_canvas_item())
	root.modulate = overlay.modulate if sorting != null else Color.WHITE
	root.y_sort_enabled = sorting != null
	if parent.get_global_transform().determinant() != 0.0:
		root.transform = parent.get_global_transform().affine_inverse() * tiles.global_transform


func to_screen(cells: Array[Vector3i]) -> Vector2:
	return overlay.get_canvas_transform() * overlay.board.layout.center_of(moves, cells)


func _lift(height: float, _terrain: String) -> Vector3:
	var lift := _lift_along_axes(height)
	return Vector3(lift.x, lift.y, 0.0)


func _lift_along_axes(height: float) -> Vector2:
	return _axes.affine_inverse().basis_xform(overlay.board.layout.lift(height))


## A little in front of the cell's ground, and so behind a unit that stands there.
## On a map that is not y-sorted, only the z-index counts.
func _depth_of(cell: Vector3i) -> Vector2:
	if not _depths.has(cell) and not root.y_sort_enabled:
		_depths[cell] = Vector2(0.0, overlay.board.layout.z_over_ground(moves, cell))
	elif not _depths.has(cell):
		var depth: Vector2 = overlay.board.layout.depth_of(moves, cell)
		_depths[cell] = Vector2(depth.x + 0.25, maxf(depth.y, overlay.z_index))
	return _depths[cell]


func _add_layer(layer: Layer, order: int) -> void:
	layer.node = Node2D.new()
	layer.node.y_sort_enabled = true
	layer.node.set_meta(&"order", order)
	var is_under := func(other: Node) -> bool: return other.get_meta(&"order") <= order
	var index := root.get_children().filter(is_under).size()
	root.add_child(layer.node)
	root.move_child(layer.node, index)


func _new_batch(multimesh: MultiMesh, key: Variant) -> Node:
	var node := Node2D.new()
	var bounds := EVERYWHERE
	if key != null:
		node.z_index = int(key.y)
	if key != null and root.y_sort_enabled:
		node.position.y = key.x
		var heights := moves.get_height_range()
		var reach := (_axes.x.abs() + _axes.y.abs()).y * 2.0
		reach += (
			overlay.board.layout.lift(heights.x).length()
			+ overlay.board.layout.lift(heights.y).length()
		)
		bounds = Rect2(-1e7, -reach, 2e7, 2.0 * reach)
	var to_node := _axes.translated(-node.position)
	node.draw.connect(
		func() -> void:
			node.draw_set_transform_matrix(to_node)
			node.draw_multimesh(multimesh, null)
			RenderingServer.canvas_item_set_custom_rect(node.get_canvas_item(), true, bounds)
	)
	return node


func _mesh_for(key: Variant, material: Material) -> Mesh:
	return _fog_mesh if material == _fog_material else super(key, material)


## [param drop] reaches from the highest ground to the lowest.
func _fit_fog_rows(drop: Vector2, slabs: PackedByteArray) -> void:
	var made_for := [placement(), _axes, _fog_first, _fog_size, _unexplored, slabs]
	if made_for == _fog_rows_made_for:
		return
	_fog_rows_made_for = made_for
	var outline := Geometry2D.convex_hull(_corners + Transform2D(0.0, drop) * _corners).slice(0, -1)
	var uvs := PackedVector2Array()
	for corner in outline:
		uvs.append(Vector2.ZERO if corner in _corners else Vector2.ONE)
	_fog_mesh = _new_mesh(outline, uvs, Geometry2D.triangulate_polygon(outline))
	_drop_batches(_fog_rows)
	_fog_sheet.visible = not root.y_sort_enabled
	if root.y_sort_enabled:
		_fill(_fog_rows, _cells_as_cut(), _fog_material, _batch_of)


## The map's cells, where a tall block that the top level cuts through is put on the top level.
func _cells_as_cut() -> Array[Vector3i]:
	var cells := moves.get_cells()
	for index in cells.size() if moves.has_levels() else 0:
		if cells[index].y > top_level and moves.get_cell(cells[index]).base < top_level:
			cells[index].y = top_level
	return cells


func _fit_fog(slabs: PackedByteArray) -> void:
	var area := Rect2i(_fog_first.x, _fog_first.z, _fog_size.x, _fog_size.z)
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
	_fog_sheet.polygon = (
		Transform2D(0.0, bounds.size, 0.0, bounds.position) * PackedVector2Array(corners)
	)

	# Whole heights fall on a sample, so the edge of such a cell's top is exact.
	var span := maxi(roundi(height_range.y - height_range.x), 1)
	var samples := mini(span * ceili(16.0 * lowest.distance_to(highest) / span), MAX_SAMPLES)
	var uniforms := {
		"height_range": height_range,
		"lowest_lift": lowest,
		"highest_lift": highest,
		"samples": samples,
		"is_by_cells": root.y_sort_enabled,
		"global_to_axes": (tiles.global_transform * _axes).affine_inverse(),
	}
	_set_uniforms(_fog_material, uniforms)
	_fit_fog_rows(lowest - highest, slabs)
	# The sheet lies over the highest deck.
	_fog_sheet.z_index = 0
	for layer: TileMapLayer in overlay.board.layers if moves.has_levels() else []:
		_fog_sheet.z_index = maxi(_fog_sheet.z_index, layer.z_index - tiles.z_index)
