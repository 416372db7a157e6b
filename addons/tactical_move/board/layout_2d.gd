@tool
extends "layout.gd"
## The layout of a TacticalMoveBoard, whose cells are those of its first TileMapLayer.

## The most points at which a line of sight is tested, however tall the map.
const MAX_SAMPLES := 1000
## More than a height loses by being kept in a Vector2.
const ROUNDING := 0.001
const DECK_IS_BEHIND := 'Layer "%s" does not hide the units that are under it; raise its %s.'

var _node: TacticalMoveBoard:
	get:
		return board


## A global position cannot be set under a parent that is scaled to 0.
func can_place(sprite: Node2D) -> bool:
	var parent := sprite.get_parent() as Node2D
	return has_grid() and (parent == null or parent.global_transform.determinant() != 0.0)


func between(from: Vector2, to: Vector2, share: float) -> Vector2:
	return from.lerp(to, share)


func cell_under(moves: MoveTransaction3i, point: Variant, top_level: int) -> Vector3i:
	var local := _node.layers[0].to_local(point)
	var heights := moves.get_height_range()
	var tile := _node.layers[0].tile_set.tile_size
	var pixels := lift(heights.x).distance_to(lift(heights.y))
	var samples := mini(ceili(4.0 * pixels / mini(tile.x, tile.y)), MAX_SAMPLES)
	var column := _node.layers[0].local_to_map(local)
	var met: Array[Vector3i] = []
	if samples == 0:
		met = TacticalMoveNodeTools.cells_between(moves, column, ANY_HEIGHT, lifts, top_level)
	# Follow the line of sight down from the highest ground, until it meets a cell.
	for sample in samples + 1 if samples > 0 else 0:
		var height := lerpf(heights.y, heights.x, float(sample) / samples)
		var span := Vector2(height - ROUNDING, height + (heights.y - heights.x) / samples)
		met = _cells_met(moves, local, span, top_level)
		if not met.is_empty():
			break
	return met[0] if not met.is_empty() else Cells.with_level(column)


func polygon_of(cell: Vector3i) -> PackedVector2Array:
	var grid := _node.layers[0]
	var half_tile := Vector2(grid.tile_set.tile_size) / 2.0
	var center := grid.map_to_local(Cells.column_of(cell)) + lift(top_of(board.moves_3i, [cell]))
	return grid.global_transform * Transform2D(0.0, half_tile, 0.0, center) * corners(grid.tile_set)


func center_of(moves: MoveTransaction3i, cells: Array[Vector3i]) -> Variant:
	if not has_grid():
		return Vector2.ZERO
	var sum := Vector2.ZERO
	for cell in cells:
		sum += _node.layers[0].map_to_local(Vector2i(cell.x, cell.z))
	return _node.layers[0].to_global(sum / cells.size() + lift(top_of(moves, cells)))


## The cell that is drawn at a position in the viewport, or null if it is not on the map.
func cell_on_screen(position: Vector2) -> Variant:
	var point := _node.layers[0].get_canvas_transform().affine_inverse() * position
	var cell := cell_under(board.shown_3i, point, board.top_level)
	if cell.y > board.top_level or not board.shown_3i.get_cell(cell).ok:
		return null
	return cell


## Changes whenever the cells move on the screen.
func point_of_view(viewport: Viewport) -> Variant:
	var placing := _node.layers[0].get_global_transform_with_canvas()
	return [placing, viewport.get_visible_rect(), board.top_level]


## A layer above the level is hidden, and its own Visible property stays as it is.
func cut_away(top_level: int) -> void:
	var heights := _node.mapping.layer_heights if _node.mapping != null else []
	for index in _node.layers.size() if _has_layers() and board.moves.has_levels() else 0:
		var layer := _node.layers[index]
		var is_cut: bool = index < heights.size() and heights[index] > top_level
		RenderingServer.canvas_item_set_visible(
			layer.get_canvas_item(), layer.is_visible_in_tree() and not is_cut
		)


## The node whose children Godot sorts by their y among the tiles, or null if there is none.
func sorting_parent() -> CanvasItem:
	var parent := _node.layers[0].get_parent() as CanvasItem
	if parent != null and parent.y_sort_enabled and _node.layers[0].y_sort_enabled:
		return parent
	return null


## What Godot sorts a cell's ground by: a y in the first layer's pixels, and a z-index. A layer
## with a higher z-index is no ground unless it is a tier, so that a canopy stays above the units.
func depth_of(moves: MoveTransaction3i, cell: Vector3i) -> Vector2:
	var layers := _node.layers
	var column := Cells.column_of(cell)
	var heights := _node.mapping.layer_heights if _node.mapping != null else []
	var top := top_of(moves, [cell])
	var depth := Vector2(
		layers[0].map_to_local(column).y + layers[0].y_sort_origin, layers[0].z_index
	)
	for index in layers.size() if _has_layers() else 0:
		var layer := layers[index]
		var tile := layer.get_cell_tile_data(column)
		var is_tier: bool = index < heights.size() and heights[index] > heights[0]
		if tile != null and (heights[index] < top + 1.0 if is_tier else layer.z_index <= depth.y):
			var origin := (
				layer.map_to_local(column) + Vector2(0, layer.y_sort_origin + tile.y_sort_origin)
			)
			var z := layer.z_index + (tile.z_index if is_tier else 0)
			depth = depth.max(Vector2(layers[0].to_local(layer.to_global(origin)).y, z))
	return depth


## On a board with levels that is not y-sorted, what stands on a cell is raised by this z-index. So
## a deck hides the units under it, and not the units on it.
func z_over_ground(moves: MoveTransaction3i, cell: Vector3i) -> int:
	return int(depth_of(moves, cell).y) - _node.layers[0].z_index


## How far apart two cells are on the screen, if they have the same height.
func screen_offset(from: Vector2i, to: Vector2i) -> Vector2:
	var grid := _node.layers[0]
	var offset := grid.map_to_local(to) - grid.map_to_local(from)
	return grid.get_global_transform_with_canvas().basis_xform(offset)


## How far from the first layer's own tiles a cell of this height is drawn, in that layer's pixels.
func lift(height: float) -> Vector2:
	var heights := _node.mapping.layer_heights if _node.mapping != null else []
	if heights.size() != _node.layers.size() or not _has_layers():
		return _node.height_offset * height
	var by_nearness := range(_node.layers.size())
	by_nearness.sort_custom(
		func(a: int, b: int) -> bool: return absf(heights[a] - height) < absf(heights[b] - height)
	)
	var nearest: int = by_nearness[0]
	var origin := _node.layers[0].to_local(_node.layers[nearest].global_position)
	for other: int in by_nearness:
		if _node.height_offset == Vector2.ZERO and heights[other] != heights[nearest]:
			var share := inverse_lerp(heights[nearest], heights[other], height)
			return origin.lerp(_node.layers[0].to_local(_node.layers[other].global_position), share)
	return _node.height_offset * (height - heights[0])


## The cell that would be drawn at [param local] if it had this height.
func _cell_at(local: Vector2, height: float) -> Vector2i:
	return _node.layers[0].local_to_map(local - lift(height))


## The cells that the line of sight through [param local] meets between two heights. A cell's top
## comes before the cliff of a neighbour.
func _cells_met(
	moves: MoveTransaction3i, local: Vector2, span: Vector2, top_level: int
) -> Array[Vector3i]:
	var column := _cell_at(local, span.x + ROUNDING)
	for near: Vector3i in (
		[Cells.with_level(column)] + moves.get_neighbors(Cells.with_level(column))
	):
		var beside := Cells.column_of(near)
		for cell in TacticalMoveNodeTools.cells_between(moves, beside, span, lifts, top_level):
			if _cell_at(local, top_of(moves, [cell])) == beside:
				return [cell]
	return TacticalMoveNodeTools.cells_between(moves, column, span, lifts, top_level)


## Without a first layer there are no positions, and reading the layers has reported that already.
## There are none at a scale of 0 either.
func has_grid() -> bool:
	return (
		not _node.layers.is_empty()
		and is_instance_valid(_node.layers[0])
		and _node.layers[0].tile_set != null
		and _node.layers[0].global_transform.determinant() != 0.0
	)


func source() -> Variant:
	if _has_layers():
		return _node.layers
	return null


func no_source() -> Dictionary:
	return refusal("Choose at least one TileMapLayer in Layers, and leave no entry empty.")


func import_into(target: MoveTransaction) -> Dictionary:
	if not _has_layers():
		return no_source()
	var result := target.setup_from_tilemap_with(_node.layers, board.mapping)
	if result.ok and target.has_levels():
		result.warnings.append_array(_decks_behind_units(target.as_3i()))
	return result


## A warning for the first deck that Godot would draw behind the units under the deck.
func _decks_behind_units(moves: MoveTransaction3i) -> Array[String]:
	var heights := _node.mapping.layer_heights
	for index in heights.size():
		var layer := _node.layers[index]
		if heights[index] < heights.min() + 2.0:
			continue
		for column in layer.get_used_cells():
			var cells := moves.get_column(Cells.with_level(column))
			if cells.size() > 1 and cells[-1].y == heights[index]:
				var gain := depth_of(moves, cells[-1]) - depth_of(moves, cells[0])
				if gain.y > 0.0 or (gain.x > 0.5 and sorting_parent() != null):
					break
				var remedy := "Z Index" if sorting_parent() == null else "Y Sort Origin"
				return [DECK_IS_BEHIND % [layer.name, remedy]]
	return []


func _has_layers() -> bool:
	return not _node.layers.is_empty() and _node.layers.all(is_instance_valid)
