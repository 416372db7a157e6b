@tool
@icon("icons/tactical_move_board_3d.svg")
class_name TacticalMoveBoard3D
extends TacticalMoveBoardBase
## Owns the [MoveTransaction] for a [GridMap], and converts between cells and positions.
##
## Choose the [member grid_map] in the inspector. Each of its columns is the cell (x, z), and the
## column's top item gives the terrain and the height. It is read when this node becomes ready.
## With no GridMap, set [member cell_size] and set up [member moves] yourself.
## [codeblock]
## var cell: Variant = board.screen_to_cell($Camera3D, get_viewport().get_mouse_position())
## if cell != null:
##     $Cursor.global_position = board.cell_to_global(cell)
## [/codeblock]

const _ITEM_SHAPES := preload("shared/item_shapes.gd")
# A ray is given up after crossing this many columns.
const _MAX_COLUMNS := 8192
# The size of the tiles of `_plan`. A TileSet takes only whole numbers.
const _TILE := 1024.0

## The GridMap to read. It is typed as a Node3D so that engines without GridMap can load the addon.
@export var grid_map: Node3D:
	set(value):
		grid_map = value
		update_configuration_warnings()

## Further GridMaps on the same grid, such as one that holds the walls.
@export var more_grid_maps: Array[Node3D] = []

## For a board with no GridMap: a cell's width, one unit of height, and a cell's depth. The cells
## may have any shape that [method MoveTransaction.setup_with] takes. Cell (0, 0) begins at the
## world's origin.
@export var cell_size := Vector3.ZERO:
	set(value):
		cell_size = value
		update_configuration_warnings()

## Raises the surface that units stand on, which is otherwise the top of the item's mesh.
@export_range(-1.0, 1.0, 0.001, "or_greater", "or_less", "suffix:m") var surface_offset := 0.0

var _shapes := _ITEM_SHAPES.new()
# From a terrain to how far its surface is drawn above its cells' height, in units of height.
var _lifts := {}
# An empty layer outside the tree. It says where cells are, on any grid, as seen from above.
var _plan := TileMapLayer.new()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_plan.free()


## The global position of the centre of the surface of [param cell]. With a [param unit_id], the
## centre of that unit's whole footprint if it stood on [param cell].
func cell_to_global(cell: Vector2i, unit_id := 0) -> Vector3:
	return _center_of(_footprint(cell, moves._size_of(unit_id))) if _has_grid() else Vector3.ZERO


## The column that a global position is in, whether it is on the map or not.
func global_to_cell(point: Vector3) -> Vector2i:
	return _column_of(_cells_to_global().affine_inverse() * point) if _has_grid() else Vector2i.ZERO


## The corners of the surface of [param cell] as global positions, for drawing highlights.
func get_cell_polygon(cell: Vector2i) -> PackedVector3Array:
	if not _has_grid():
		return []
	var corners := PackedVector3Array()
	for corner in _corners(_layout().tile_set):
		var point := _flat_center(cell) + corner / 2.0
		corners.append(Vector3(point.x, _top_of([cell]), point.y))
	return _cells_to_global() * corners


## The cell that [param camera] shows at a position in the viewport, such as the mouse's, or
## [code]null[/code] if there is none.
func screen_to_cell(camera: Camera3D, position: Vector2) -> Variant:
	if camera == null:
		return null
	return ray_to_cell(camera.project_ray_origin(position), camera.project_ray_normal(position))


## The first cell whose top or side a global ray meets, or [code]null[/code]. It goes by the board's
## heights, and needs no collision shapes.
func ray_to_cell(origin: Vector3, direction: Vector3) -> Variant:
	if not _has_grid() or not (origin.is_finite() and direction.is_finite()):
		return null
	var to_cells := _cells_to_global().affine_inverse()
	var start := to_cells * origin
	var way := to_cells.basis * direction
	var heights := _drawn_height_range()
	var distance := maxf((heights.y - start.y) / way.y, 0.0) if way.y < 0.0 else 0.0
	var cell := _column_of(start + way * distance)
	for _column in _MAX_COLUMNS:
		var exit := _exit(cell, Vector2(start.x, start.z), Vector2(way.x, way.z))
		var entry := start.y + way.y * distance
		if entry < heights.x - 1.0:
			break
		var lowest := start.y + way.y * exit if way.y < 0.0 else entry
		if moves.get_cell(cell).ok and _top_of([cell]) >= lowest:
			return cell
		if not is_finite(exit):
			break
		# A little further than the edge, so that it is the next column for certain.
		distance = maxf(exit, distance) + 0.001 / Vector2(way.x, way.z).length()
		cell = _column_of(start + way * distance)
	return null


func _center_of(cells: Array[Vector2i]) -> Vector3:
	var sum := Vector2.ZERO
	for cell in cells:
		sum += _flat_center(cell)
	var center := sum / cells.size()
	return _cells_to_global() * Vector3(center.x, _top_of(cells), center.y)


func _cell_on_screen(position: Vector2) -> Variant:
	return screen_to_cell(get_viewport().get_camera_3d(), position)


# Which way one cell is from another on the screen, if they have the same height.
func _screen_offset(from: Vector2i, to: Vector2i) -> Vector2:
	var camera := get_viewport().get_camera_3d()
	var flat := _flat_center(to) - _flat_center(from)
	if camera == null:
		return flat
	var offset := _cells_to_global().basis * Vector3(flat.x, 0.0, flat.y)
	var ahead := (camera.global_basis.y - camera.global_basis.z).slide(Vector3.UP).normalized()
	return Vector2(offset.dot(camera.global_basis.x), -offset.dot(ahead))


func _source() -> Variant:
	return [grid_map] + more_grid_maps if is_instance_valid(grid_map) else null


func _no_source() -> Dictionary:
	return _refusal("Choose a GridMap in Grid Map, or set Cell Size to do without one.")


func _import_into(target: MoveTransaction, with_mapping: Variant) -> Dictionary:
	if _source() == null:
		return (
			{"ok": true, "reason": MoveReason.OK, "warnings": []} if _has_grid() else _no_source()
		)
	var result := target.setup_from_gridmap(_source(), with_mapping)
	if result.ok:
		_measure_items(target.get_terrains())
	return result


func _survey() -> Dictionary:
	if _source() == null and _has_grid():
		return _refusal("")
	var result := super()
	if result.ok:
		_measure_items(moves.get_terrains())
	return result


func _measure_items(terrains: Array[String]) -> void:
	_shapes = _ITEM_SHAPES.new(_source(), terrains)
	_lifts = {}
	var raised := mapping.terrain_heights if mapping != null else {}
	var origin: Vector3 = grid_map.call(&"map_to_local", Vector3i.ZERO)
	for terrain: String in _shapes.tops:
		_lifts[terrain] = (_shapes.tops[terrain] - origin.y) / grid_map.get(&"cell_size").y
		# The mesh already shows what the mapping adds to the height.
		for key: Variant in raised:
			_lifts[terrain] -= raised[key] if str(key).nocasecmp_to(terrain) == 0 else 0.0


func _has_grid() -> bool:
	if is_instance_valid(grid_map):
		return (
			grid_map.is_class("GridMap")
			and grid_map.is_inside_tree()
			and grid_map.global_basis.determinant() != 0.0
		)
	return cell_size.x > 0.0 and cell_size.y > 0.0 and cell_size.z > 0.0


func _top_of(cells: Array[Vector2i]) -> float:
	var top := -INF
	for cell in cells:
		var ground := moves.get_cell(cell)
		top = maxf(top, ground.get("height", 0.0) + _lifts.get(ground.get("terrain"), 0.0))
	return top


func _drawn_height_range() -> Vector2:
	var lifts := _lifts.values() + [0.0]
	return moves.get_height_range() + Vector2(lifts.min(), lifts.max())


# Takes (x, height, z) to the centre of that cell's surface. An item with no mesh is taken for a
# block if the GridMap's Center Y is on, and for a floor tile if it is off.
func _cells_to_global() -> Transform3D:
	if not is_instance_valid(grid_map):
		var center := Vector3(cell_size.x / 2.0, surface_offset, cell_size.z / 2.0)
		return Transform3D(Basis.from_scale(cell_size), center)
	var size: Vector3 = grid_map.get(&"cell_size")
	var origin: Vector3 = grid_map.call(&"map_to_local", Vector3i.ZERO)
	var surface := Vector3(size.x / 2.0, 2.0 * origin.y + surface_offset, size.z / 2.0)
	# With Center X or Z off, a centred mesh lies on the corner of its cell.
	for axis: int in [Vector3.AXIS_X, Vector3.AXIS_Z]:
		if _shapes.is_centred[axis]:
			surface[axis] = origin[axis]
	return grid_map.global_transform * Transform3D(Basis.from_scale(size), surface)


# The plan, with the shape and the layout that the board has now.
func _layout() -> TileMapLayer:
	var grid := moves._get_grid()
	var tiles := _plan.tile_set
	if (
		tiles == null
		or grid != Vector3i(tiles.tile_shape, tiles.tile_layout, tiles.tile_offset_axis)
	):
		tiles = TileSet.new()
		tiles.tile_size = Vector2i.ONE * int(_TILE)
		tiles.tile_shape = grid.x as TileSet.TileShape
		tiles.tile_layout = grid.y as TileSet.TileLayout
		tiles.tile_offset_axis = grid.z as TileSet.TileOffsetAxis
		_plan.tile_set = tiles
	return _plan


# Where a cell is from above, in cells from the centre of (0, 0).
func _flat_center(cell: Vector2i) -> Vector2:
	return (_layout().map_to_local(cell) - _plan.map_to_local(Vector2i.ZERO)) / _TILE


func _column_of(point: Vector3) -> Vector2i:
	var origin := _layout().map_to_local(Vector2i.ZERO)
	return _plan.local_to_map(origin + Vector2(point.x, point.z) * _TILE)


# How far along a ray, seen from above, it leaves a column.
func _exit(cell: Vector2i, start: Vector2, way: Vector2) -> float:
	var corners := _corners(_layout().tile_set)
	var from_center := start - _flat_center(cell)
	var exit := INF
	for index in corners.size():
		var outward := (corners[index] - corners[index - 1]).orthogonal()
		outward *= signf(outward.dot(corners[index]))
		if outward.dot(way) > 0.0:
			exit = minf(exit, outward.dot(corners[index] / 2.0 - from_center) / outward.dot(way))
	return exit
