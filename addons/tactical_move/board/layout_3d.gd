@tool
extends "layout.gd"
## The layout of a TacticalMoveBoard3D, whose cells are those of a GridMap, of collision shapes or
## of a bare grid.

const Cutaway := preload("cutaway.gd")
const ItemShapes := preload("item_shapes.gd")
const PieceShapes := preload("piece_shapes.gd")
const ShapeSource := preload("shape_source.gd")
## A point this far under a surface is still on that surface, in units of height.
const SUNK := 0.2
## No part of a piece is further than this many cells from its origin.
const PIECE_REACH := 6.0
## A ray is given up after crossing this many columns.
const MAX_COLUMNS := 8192
## The size of the tiles of the plan. A TileSet takes only whole numbers.
const TILE := 1024.0

var _node: TacticalMoveBoard3D:
	get:
		return board
var _shapes := ItemShapes.new()
var _cutaway := Cutaway.new()
var _colliders: ShapeSource:
	get:
		return ShapeSource.new(_node)
## The terrains whose items [member _shapes] has.
var _measured: Array[String] = []
## An empty layer outside the tree. It says where cells are, on any grid, as seen from above.
var _plan := TileMapLayer.new()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_plan.free()


## A global position cannot be set under a parent that is scaled to 0.
func can_place(sprite: Node3D) -> bool:
	if not (has_grid() and sprite.is_inside_tree()):
		return false
	var parent := sprite.get_parent() as Node3D
	return parent == null or parent.global_basis.determinant() != 0.0


## A piece rises early and falls late, so that it clears the edge of a cliff.
func between(from: Vector3, to: Vector3, share: float) -> Vector3:
	var point := from.lerp(to, share)
	point.y = lerpf(from.y, to.y, ease(share, 0.25 if to.y > from.y else 4.0))
	return point


func cell_under(moves: MoveTransaction3i, point: Variant, _top: int) -> Vector3i:
	var local: Vector3 = cells_to_global().affine_inverse() * point
	var cell := Cells.with_level(_column_of(local))
	var column := moves.get_column(cell)
	for other in column:
		if other == column[0] or top_of(moves, [other]) <= local.y + SUNK:
			cell = other
	return cell


func polygon_of(cell: Vector3i) -> PackedVector3Array:
	var outline := PackedVector3Array()
	for corner in corners(plan().tile_set):
		var point := _flat_center(Cells.column_of(cell)) + corner / 2.0
		outline.append(Vector3(point.x, top_of(board.moves_3i, [cell]), point.y))
	return cells_to_global() * outline


func cell_on_ray(moves: MoveTransaction3i, origin: Vector3, direction: Vector3) -> Variant:
	if not has_grid() or not (origin.is_finite() and direction.is_finite()):
		return null
	var to_cells := cells_to_global().affine_inverse()
	var start := to_cells * origin
	var way := to_cells.basis * direction
	var raised := lifts.values() + [0.0]
	var heights := moves.get_height_range() + Vector2(raised.min(), raised.max())
	heights.y = minf(heights.y, board.top_level + 1.0)
	var distance := maxf((heights.y - start.y) / way.y, 0.0) if way.y < 0.0 else 0.0
	var cell := _column_of(start + way * distance)
	for _column in MAX_COLUMNS:
		var exit := _exit(cell, Vector2(start.x, start.z), Vector2(way.x, way.z))
		var entry := start.y + way.y * distance
		if entry < heights.x - 1.0:
			break
		var departure := start.y + way.y * exit if way.y != 0.0 else entry
		var met := drawn_cells(moves, cell, Vector2(minf(entry, departure), maxf(entry, departure)))
		if not met.is_empty():
			return met[0] if way.y <= 0.0 else met[-1]
		if not is_finite(exit):
			break
		# A little further than the edge, so that it is the next column for certain.
		distance = maxf(exit, distance) + 0.001 / Vector2(way.x, way.z).length()
		cell = _column_of(start + way * distance)
	return null


func center_of(moves: MoveTransaction3i, cells: Array[Vector3i]) -> Variant:
	if not has_grid():
		return Vector3.ZERO
	var sum := Vector2.ZERO
	for cell in cells:
		sum += _flat_center(Vector2i(cell.x, cell.z))
	var center := sum / cells.size()
	return cells_to_global() * Vector3(center.x, top_of(moves, cells), center.y)


func cell_on_screen(position: Vector2) -> Variant:
	var camera := get_viewport().get_camera_3d()
	if camera == null:
		return null
	var origin := camera.project_ray_origin(position)
	var direction := camera.project_ray_normal(position)
	var cell: Variant = cell_on_ray(board.shown_3i, origin, direction)
	var nearest := INF
	if cell != null:
		var ground := Plane(
			cells_to_global().basis.y.normalized(), center_of(board.shown_3i, [cell])
		)
		var hit: Variant = ground.intersects_ray(origin, direction)
		nearest = origin.distance_to(hit if hit != null else center_of(board.shown_3i, [cell]))
	var reach := PIECE_REACH * cells_to_global().basis.x.length()
	for unit_id: int in board.hub.sprites:
		var piece: Variant = board.hub.sprites[unit_id]
		if not (is_instance_valid(piece) and piece.is_visible_in_tree()):
			continue
		if (piece.global_position - origin).slide(direction).length() < reach:
			var distance := PieceShapes.distance_to(piece, camera, origin, direction)
			if distance < nearest and board.shown_3i.has_unit(unit_id):
				nearest = distance
				var cells: Array[Vector3i] = board.shown_3i.get_unit(unit_id).cells
				cell = cell if cell != null and cell in cells else cells[0]
	return cell


## Changes whenever the cells move on the screen.
func point_of_view(viewport: Viewport) -> Variant:
	var camera := viewport.get_camera_3d()
	if camera == null:
		return null
	var lens := [camera.get_camera_transform(), camera.get_camera_projection()]
	return lens + [viewport.get_visible_rect(), cells_to_global(), board.top_level]


func cut_away(top_level: int) -> void:
	_cutaway.restore()
	if top_level >= Cells.ALL_LEVELS or not (has_grid() and board.moves.has_levels()):
		return
	var to_cells := cells_to_global().affine_inverse()
	for node: Node3D in _colliders.colliders() if _reads_shapes() else source_nodes():
		if not node.is_class("GridMap"):
			_cutaway.cut_meshes(node, to_cells, top_level)
		elif _reads_shapes():
			var top: Vector3 = node.to_local(cells_to_global() * (Vector3.UP * (top_level - 0.01)))
			_cutaway.cut_grid_map(node, node.local_to_map(top).y)
		else:
			var raised: float = _node.grid_map.to_local(node.global_position).y / node.cell_size.y
			_cutaway.cut_grid_map(node, top_level - roundi(raised))


## Whether the map has a ramp, a hill or any other item whose top is not level.
func has_uneven_items() -> bool:
	return _reads_shapes() or (is_instance_valid(_node.grid_map) and not _shapes.uneven.is_empty())


## The terrain of a cell whose top is not level, and the way that its item is turned. For
## collision shapes it is the cell's slope. Null for a level cell.
func uneven_item_at(moves: MoveTransaction3i, cell: Vector3i) -> Variant:
	if _reads_shapes():
		return _colliders.slope_at(center_of(moves, [cell]))
	var ground := moves.get_cell(cell)
	for grid_map: Node3D in source() if _shapes.uneven.has(ground.get("terrain")) else []:
		for y in range(ceili(ground.height) + 2, floori(ground.height) - 3, -1):
			var place := Vector3i(cell.x, y, cell.z)
			var item: int = grid_map.get_cell_item(place)
			if item >= 0 and grid_map.mesh_library.get_item_name(item) == ground.terrain:
				return [ground.terrain, grid_map.get_cell_item_basis(place)]
	return null


## The triangles of such an item's top, in cells from the centre of its cell's surface.
func surface_of(item: Variant) -> PackedVector3Array:
	if item is Vector2:
		var square := corners(plan().tile_set)
		var tilted := PackedVector3Array()
		for index: int in [0, 1, 2, 0, 2, 3]:
			tilted.append(Vector3(square[index].x, square[index].dot(item), square[index].y) / 2.0)
		return tilted
	var size: Vector3 = _node.grid_map.get(&"cell_size")
	var origin: Vector3 = _node.grid_map.call(&"map_to_local", Vector3i.ZERO)
	var center := (_node.grid_map.global_transform.affine_inverse() * cells_to_global()).origin
	var shift := Vector3(origin.x - center.x, -_shapes.tops[item[0]], origin.z - center.z)
	var placing := Transform3D(item[1], shift).scaled(Vector3.ONE / size)
	return ItemShapes.upward_faces(placing * _shapes.uneven[item[0]])


## Which way one cell is from another on the screen, if they have the same height.
func screen_offset(from: Vector2i, to: Vector2i) -> Vector2:
	var camera := get_viewport().get_camera_3d()
	var flat := _flat_center(to) - _flat_center(from)
	if camera == null:
		return flat
	var offset := cells_to_global().basis * Vector3(flat.x, 0.0, flat.y)
	var ahead := (camera.global_basis.y - camera.global_basis.z).slide(Vector3.UP).normalized()
	return Vector2(offset.dot(camera.global_basis.x), -offset.dot(ahead))


func source() -> Variant:
	if _reads_shapes():
		return _colliders.request() if has_grid() else null
	if not is_instance_valid(_node.grid_map):
		return null
	return [_node.grid_map] + _node.more_grid_maps


func source_nodes() -> Array:
	return [board] if _reads_shapes() else super()


func must_wait() -> bool:
	return _reads_shapes() and _colliders.must_wait()


func no_source() -> Dictionary:
	if _reads_shapes() and not _node.is_inside_tree():
		return refusal("Collision shapes can be read only while the level is in the scene tree.")
	if _reads_shapes() and has_grid():
		return refusal("Physics runs on its own thread, so read the level in a physics frame.")
	return refusal("Choose a GridMap in Grid Map, or set Bounds to read collision shapes.")


func import_into(target: MoveTransaction) -> Dictionary:
	if _is_bare():
		return {"ok": true, "reason": MoveReason.OK, "warnings": []}
	var given: Variant = source()
	if given == null:
		return no_source()
	var result := target.setup_from_gridmap(given, board.mapping)
	if result.ok and not _reads_shapes():
		_measure_items(target.get_terrains())
	return result


func read_part(cells: Variant) -> MoveTransaction:
	var part := TacticalMoveNodeTools.read_columns(source(), board.mapping, cells)
	var is_measured := func(terrain: String) -> bool: return terrain in _measured
	var is_enough := part != null and (_reads_shapes() or part.get_terrains().all(is_measured))
	return part if is_enough else null


func survey() -> Dictionary:
	if _is_bare():
		return refusal("")
	var result := super()
	if result.ok and not _reads_shapes():
		_measure_items(board.moves.get_terrains())
	return result


func _reads_shapes() -> bool:
	return _node.bounds.has_surface() and not is_instance_valid(_node.grid_map)


## Whether the game sets the board up itself.
func _is_bare() -> bool:
	return has_grid() and not (_reads_shapes() or is_instance_valid(_node.grid_map))


func _measure_items(terrains: Array[String]) -> void:
	_shapes = ItemShapes.new(source(), terrains)
	_measured = terrains
	lifts = {}
	var raised := _node.mapping.terrain_heights if _node.mapping != null else {}
	var origin: Vector3 = _node.grid_map.call(&"map_to_local", Vector3i.ZERO)
	for terrain: String in _shapes.tops:
		lifts[terrain] = (_shapes.tops[terrain] - origin.y) / _node.grid_map.get(&"cell_size").y
		# The mesh already shows what the mapping adds to the height.
		for key: Variant in raised:
			lifts[terrain] -= raised[key] if str(key).nocasecmp_to(terrain) == 0 else 0.0


func has_grid() -> bool:
	if is_instance_valid(_node.grid_map):
		return (
			_node.grid_map.is_class("GridMap")
			and _node.grid_map.is_inside_tree()
			and _node.grid_map.global_basis.determinant() != 0.0
		)
	var has_size := _node.cell_size[_node.cell_size.min_axis_index()] > 0.0
	if _reads_shapes():
		return (
			(has_size or _node.cell_size == Vector3.ZERO)
			and _node.is_inside_tree()
			and _colliders.corners_to_global().basis.determinant() != 0.0
		)
	return has_size and _node.transform.basis.determinant() != 0.0


func top_of(moves: MoveTransaction3i, cells: Array[Vector3i]) -> float:
	var top := -INF
	for cell in cells:
		var ground := moves.get_cell(cell)
		top = maxf(top, ground.get("height", cell.y) + lifts.get(ground.get("terrain"), 0.0))
	return top


## Takes (x, height, z) to the centre of that cell's surface. An item with no mesh is taken for a
## block if the GridMap's Center Y is on, and for a floor tile if it is off.
func cells_to_global() -> Transform3D:
	if not is_instance_valid(_node.grid_map):
		var placing := _node.transform.scaled_local(_node.cell_size)
		if _reads_shapes():
			placing = _colliders.corners_to_global()
		var raised := placing.basis.y.normalized() * _node.surface_offset
		return placing.translated_local(Vector3(0.5, 0.0, 0.5)).translated(raised)
	var size: Vector3 = _node.grid_map.get(&"cell_size")
	var origin: Vector3 = _node.grid_map.call(&"map_to_local", Vector3i.ZERO)
	var surface := Vector3(size.x / 2.0, 2.0 * origin.y + _node.surface_offset, size.z / 2.0)
	# With Center X or Z off, a centred mesh lies on the corner of its cell.
	for axis: int in [Vector3.AXIS_X, Vector3.AXIS_Z]:
		if _shapes.is_centred[axis]:
			surface[axis] = origin[axis]
	return _node.grid_map.global_transform * Transform3D(Basis.from_scale(size), surface)


## The plan, with the shape and the layout that the board has now.
func plan() -> TileMapLayer:
	var grid := TacticalMoveNodeTools.get_grid(board.moves_3i)
	var tiles := _plan.tile_set
	if (
		tiles == null
		or grid != Vector3i(tiles.tile_shape, tiles.tile_layout, tiles.tile_offset_axis)
	):
		tiles = TileSet.new()
		tiles.tile_size = Vector2i.ONE * int(TILE)
		tiles.tile_shape = grid.x as TileSet.TileShape
		tiles.tile_layout = grid.y as TileSet.TileLayout
		tiles.tile_offset_axis = grid.z as TileSet.TileOffsetAxis
		_plan.tile_set = tiles
	return _plan


## Where a cell is from above, in cells from the centre of (0, 0).
func _flat_center(cell: Vector2i) -> Vector2:
	return (plan().map_to_local(cell) - _plan.map_to_local(Vector2i.ZERO)) / TILE


func _column_of(point: Vector3) -> Vector2i:
	var origin := plan().map_to_local(Vector2i.ZERO)
	return _plan.local_to_map(origin + Vector2(point.x, point.z) * TILE)


## How far along a ray, seen from above, it leaves a column.
func _exit(cell: Vector2i, start: Vector2, way: Vector2) -> float:
	var outline := corners(plan().tile_set)
	var from_center := start - _flat_center(cell)
	var exit := INF
	for index in outline.size():
		var outward := (outline[index] - outline[index - 1]).orthogonal()
		outward *= signf(outward.dot(outline[index]))
		if outward.dot(way) > 0.0:
			exit = minf(exit, outward.dot(outline[index] / 2.0 - from_center) / outward.dot(way))
	return exit
