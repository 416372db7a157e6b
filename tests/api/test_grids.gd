extends "res://tests/support/board_case.gd"
## Square, isometric and hex grids, judged by the engine's own neighbours.

const CORNERS := [
	TileSet.CELL_NEIGHBOR_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_CORNER,
	TileSet.CELL_NEIGHBOR_LEFT_CORNER,
	TileSet.CELL_NEIGHBOR_TOP_CORNER,
]
const SIDE := 17

var inner := Boards.cells(Boards.grass(5, 5), at(-2, -2)).keys()


func test_neighbours_equal_the_engines_on_all_48_grids() -> void:
	for shape in 4:
		for layer in _layers(shape):
			var board := _imported(layer)
			for cell: Vector2i in inner:
				var expected := by_row(layer.get_surrounding_cells(cell))
				check_eq(board.get_neighbors(cell), expected, _describe(layer, cell))
				check_eq(_steps(board, cell, ONE), expected, _describe(layer, cell))
				board.add_unit(1, cell, 1, {})
				check_eq(board.movement_range(1).get_cells(), by_row(expected + [cell]))
				board.remove_unit(1)


func test_a_grid_given_by_hand_equals_the_imported_one() -> void:
	for shape in 4:
		for layer in _layers(shape):
			var grid := {}
			for key: String in ["tile_shape", "tile_layout", "tile_offset_axis"]:
				grid[key] = layer.tile_set.get(key)
			var cells := Boards.cells(Boards.grass(SIDE, SIDE), at(-8, -8))
			var expected := _imported(layer).state_hash()
			for form: Variant in [grid, layer.tile_set]:
				var board := MoveTransaction.new()
				ok(board.setup_with(cells, form))
				check_eq(board.state_hash(), expected)


func test_a_grid_that_does_not_exist_is_refused() -> void:
	var board := MoveTransaction.new()
	for key: String in ["tile_shape", "tile_layout", "tile_offset_axis"]:
		for value: Variant in [-1, 6, "hex"]:
			invalid(board, board.setup_with.bind({}, {key: value}), key)


func test_stacked_hex_rows_are_offset() -> void:
	var board := MoveTransaction.new()
	board.setup_with(Boards.cells(Boards.grass(5, 5), at(-2, -2)), Boards.HEX)
	board.add_unit(1, ORIGIN, 5, {})
	ok(board.quote_move_to(1, at(-1, 1)), {"required_ap": 1})
	ok(board.quote_move_to(1, at(1, 1)), {"required_ap": 2})
	board.set_rules({"diagonals": "always"})
	check_eq(board.path_cost([ORIGIN, at(1, 1)], {}), BLOCKED)
	invalid(board, board.set_profile.bind(1, {"size": Vector2i(2, 1)}), "size")


func test_isometric_diagonals_are_the_engines_corner_neighbours() -> void:
	for layer in _layers(TileSet.TILE_SHAPE_ISOMETRIC):
		var board := _imported(layer)
		board.set_rules({"diagonals": "no_corner_cutting"})
		for cell: Vector2i in inner:
			var corners := CORNERS.map(
				func(corner: int) -> Vector2i: return layer.get_neighbor_cell(cell, corner)
			)
			check_eq(_steps(board, cell, 1448), by_row(corners), _describe(layer, cell))
			board.set_blocked(layer.get_surrounding_cells(cell)[0], true)
			check_eq(_steps(board, cell, 1448).size(), 2, _describe(layer, cell))
			board.undo()


func test_isometric_routes_conflict_only_where_they_cross_on_screen() -> void:
	for layer in _layers(TileSet.TILE_SHAPE_ISOMETRIC):
		var table := _imported(layer).get_reservation_table()
		var right := layer.get_neighbor_cell(ORIGIN, TileSet.CELL_NEIGHBOR_RIGHT_CORNER)
		var middle := layer.map_to_local(ORIGIN) + layer.map_to_local(right)
		table.reserve_start(1, ORIGIN)
		ok(table.reserve_route(1, [ORIGIN, right]))
		for from: Vector2i in inner.filter(
			func(cell: Vector2i) -> bool: return cell not in [ORIGIN, right]
		):
			table.reserve_start(2, from)
			for corner: int in CORNERS:
				var to := layer.get_neighbor_cell(from, corner)
				var crosses := middle == layer.map_to_local(from) + layer.map_to_local(to)
				var code: String = table.preview_route(2, [from, to]).code
				check_eq(code == "EDGE_CONFLICT", crosses, _describe(layer, from))
			table.release_agent(2)


func test_an_isometric_footprint_is_one_rigid_block() -> void:
	for layer in _layers(TileSet.TILE_SHAPE_ISOMETRIC):
		var table := _imported(layer).get_reservation_table()
		var outline := _outline(layer, ORIGIN, table.footprint_cells(ORIGIN, 2))
		for cell: Vector2i in inner:
			var block := table.footprint_cells(cell, 2)
			check(block.size() == 4 and cell in block)
			check_eq(_outline(layer, cell, block), outline, _describe(layer, cell))
			for member in block:
				check_eq(layer.get_surrounding_cells(member).filter(block.has).size(), 2)
			ok(table.reserve_start(1, cell, 2))
			check_eq(table.cells_of(1), block)
			table.release_agent(1)


func test_a_hex_footprint_is_a_cell_and_its_rings() -> void:
	for layer in _layers(TileSet.TILE_SHAPE_HEXAGON):
		var board := _imported(layer)
		for cell: Vector2i in [ORIGIN, at(-1, -1), at(1, -2)]:
			ok(board.add_unit(1, cell, 1, {"size": 2}))
			check_eq(board.get_unit(1).cells, by_row(layer.get_surrounding_cells(cell) + [cell]))
			check_eq(board.movement_range(1).get_cells().size(), 7)
			ok(board.set_profile(1, {"size": 3}))
			check_eq(board.get_unit(1).cells.size(), 19)
			board.remove_unit(1)


func test_attack_range_counts_the_grids_own_steps() -> void:
	for shape in 4:
		for layer in _layers(shape):
			var board := _imported(layer)
			board.add_unit(1, at(-1, -1), 3, {})
			var expected := board.movement_range(1).get_cells()
			board.set_max_ap(1, 1)
			board.set_ap(1, 1)
			check_eq(board.attack_cells(1, {"max_range": 2}), expected, _describe(layer, ORIGIN))


## A painted layer for each layout and axis of [param shape].
func _layers(shape: int) -> Array[TileMapLayer]:
	var layers: Array[TileMapLayer] = []
	var rows := Boards.grass(SIDE, SIDE).map(func(_row: String) -> String: return "0".repeat(SIDE))
	for layout in 6:
		for axis in 2:
			var tiles := Boards.tile_set({"terrain": TYPE_STRING}, [{"terrain": "grass"}])
			tiles.tile_shape = shape as TileSet.TileShape
			tiles.tile_layout = layout as TileSet.TileLayout
			tiles.tile_offset_axis = axis as TileSet.TileOffsetAxis
			layers.append(Boards.paint(self, tiles, rows, at(-8, -8)))
	return layers


func _imported(layer: TileMapLayer) -> MoveTransaction:
	var board := MoveTransaction.new()
	ok(board.setup_from_tilemap(layer))
	return board


func _steps(board: MoveTransaction, from: Vector2i, cost: int) -> Array:
	return board.get_cells().filter(
		func(to: Vector2i) -> bool: return board.path_cost([from, to], null) == cost
	)


## Where the cells are drawn, relative to the anchor.
func _outline(layer: TileMapLayer, anchor: Vector2i, cells: Array) -> Array:
	var offsets := []
	for cell: Vector2i in cells:
		offsets.append(Vector2i(layer.map_to_local(cell) - layer.map_to_local(anchor)))
	return by_row(offsets)


func _describe(layer: TileMapLayer, cell: Vector2i) -> String:
	var tiles := layer.tile_set
	var values := [tiles.tile_shape, tiles.tile_layout, tiles.tile_offset_axis, cell]
	return "shape %d, layout %d, axis %d, %s" % values
