@tool
@icon("icons/tactical_move_board.svg")
class_name TacticalMoveBoard
extends TacticalMoveBoardBase
## Owns the [MoveTransaction] for some [TileMapLayer]s, and converts between cells and positions.
##
## Choose the [member layers] in the inspector. They are read when this node becomes ready, so its
## parent can use [member moves] in [method Node._ready]. In the editor it draws what it read
## over the map, and its Inspector lists the tiles, where you can mark walls and costs by clicking.
## [codeblock]
## @onready var board: TacticalMoveBoard = $TacticalMoveBoard
##
## func _ready() -> void:
##     board.moves.add_unit(1, board.global_to_cell($Hero.global_position), 5, {})
## [/codeblock]

# The most points at which a line of sight is tested, however tall the map.
const _MAX_SAMPLES := 1000
# More than a height loses by being kept in a Vector2.
const _ROUNDING := 0.001

## The painted layers, bottom first. The first one gives the cells their positions.
@export var layers: Array[TileMapLayer] = []:
	set(value):
		layers = value
		update_configuration_warnings()

## How far a cell is drawn from the flat map for each unit of its height, in the first layer's
## pixels: for example (0, -16). Leave it at zero if the layers themselves are raised, since their
## positions and the mapping's [code]layer_heights[/code] then give it.
@export var height_offset := Vector2.ZERO


## The global position of the centre of [param cell], raised by its height. With a [param unit_id],
## the centre of that unit's whole footprint if it stood on [param cell].
func cell_to_global(cell: Vector2i, unit_id := 0) -> Vector2:
	return _center_of(_footprint(cell, moves._size_of(unit_id))) if _has_grid() else Vector2.ZERO


## The cell under a global position, whether it is on the map or not. A raised cell is found by its
## top or by the cliff below it, and hides what is behind it.
func global_to_cell(point: Vector2) -> Vector2i:
	if not _has_grid():
		return Vector2i.ZERO
	var local := layers[0].to_local(point)
	var heights := moves.get_height_range()
	var tile := layers[0].tile_set.tile_size
	var pixels := _lift(heights.x).distance_to(_lift(heights.y))
	var samples := mini(ceili(4.0 * pixels / mini(tile.x, tile.y)), _MAX_SAMPLES)
	# Follow the line of sight down from the highest ground, until it meets a cell.
	for sample in samples + 1 if samples > 0 else 0:
		var height := lerpf(heights.y, heights.x, float(sample) / samples)
		var cell := _cell_at(local, height)
		for near: Vector2i in [cell] + moves.get_neighbors(cell):
			if _reaches(near, height) and _cell_at(local, _top_of([near])) == near:
				return near
		if _reaches(cell, height):
			return cell
	return layers[0].local_to_map(local)


## The corners of [param cell] as global positions, for drawing highlights on any tile shape.
func get_cell_polygon(cell: Vector2i) -> PackedVector2Array:
	if not _has_grid():
		return []
	var grid := layers[0]
	var half_tile := Vector2(grid.tile_set.tile_size) / 2.0
	var center := grid.map_to_local(cell) + _lift(_top_of([cell]))
	return (
		grid.global_transform * Transform2D(0.0, half_tile, 0.0, center) * _corners(grid.tile_set)
	)


func _center_of(cells: Array[Vector2i]) -> Vector2:
	return layers[0].to_global(_local_center_of(cells))


# The same in the first layer's pixels.
func _local_center_of(cells: Array[Vector2i]) -> Vector2:
	var sum := Vector2.ZERO
	for cell in cells:
		sum += layers[0].map_to_local(cell)
	return sum / cells.size() + _lift(_top_of(cells))


# The cell that is drawn at a position in the viewport, or null if it is not on the map.
func _cell_on_screen(position: Vector2) -> Variant:
	var cell := global_to_cell(layers[0].get_canvas_transform().affine_inverse() * position)
	if not moves.get_cell(cell).ok:
		return null
	return cell


# How far apart two cells are on the screen, if they have the same height.
func _screen_offset(from: Vector2i, to: Vector2i) -> Vector2:
	var grid := layers[0]
	var offset := grid.map_to_local(to) - grid.map_to_local(from)
	return grid.get_global_transform_with_canvas().basis_xform(offset)


# How far from the first layer's own tiles a cell of this height is drawn, in that layer's pixels.
func _lift(height: float) -> Vector2:
	var heights := mapping.layer_heights if mapping != null else []
	if heights.size() != layers.size() or not _has_layers():
		return height_offset * height
	var by_nearness := range(layers.size())
	by_nearness.sort_custom(
		func(a: int, b: int) -> bool: return absf(heights[a] - height) < absf(heights[b] - height)
	)
	var nearest: int = by_nearness[0]
	var origin := layers[0].to_local(layers[nearest].global_position)
	for other: int in by_nearness:
		if height_offset == Vector2.ZERO and heights[other] != heights[nearest]:
			var share := inverse_lerp(heights[nearest], heights[other], height)
			return origin.lerp(layers[0].to_local(layers[other].global_position), share)
	return height_offset * (height - heights[0])


# The cell that would be drawn at `local` if it had this height.
func _cell_at(local: Vector2, height: float) -> Vector2i:
	return layers[0].local_to_map(local - _lift(height))


func _reaches(cell: Vector2i, height: float) -> bool:
	return moves.get_cell(cell).get("height", -INF) >= height - _ROUNDING


# Without a first layer there are no positions, and reading the layers has reported that already.
# There are none at a scale of 0 either.
func _has_grid() -> bool:
	return (
		not layers.is_empty()
		and is_instance_valid(layers[0])
		and layers[0].tile_set != null
		and layers[0].global_transform.determinant() != 0.0
	)


func _source() -> Variant:
	return layers if _has_layers() else null


func _no_source() -> Dictionary:
	return _refusal("Choose at least one TileMapLayer in Layers, and leave no entry empty.")


func _import_into(target: MoveTransaction, with_mapping: Variant) -> Dictionary:
	return target.setup_from_tilemap_with(layers, with_mapping) if _has_layers() else _no_source()


func _has_layers() -> bool:
	return not layers.is_empty() and layers.all(is_instance_valid)
