extends "res://tests/support/marked_case.gd"
## Walls that no profile opens, and that nobody is put into.

const ImportCase := preload("res://tests/support/import_case.gd")

var painter := ImportCase.new()


func _ready() -> void:
	add_child(painter)


func test_an_override_for_grass_opens_no_wall_that_stands_on_grass() -> void:
	for board in _walled_boards():
		ok(board.add_unit(1, ORIGIN, 99, {"cost_overrides": {"grass": 2}}))
		check_has(board.quote_move_to(1, at(4)), {"reason": "NO_PATH"})
		check_has(board.get_cell(at(2)), {"solid": true})
		ok(board.set_cell(at(2), "grass", -1))
		ok(board.quote_move_to(1, at(4)), {"required_ap": 8})


func test_every_kind_of_wall_blocks_sight() -> void:
	for board in _walled_boards():
		check(not board.has_sight(ORIGIN, at(4)) and not board.has_sight(at(4), ORIGIN))
		check_eq(board.visible_cells(ORIGIN, 9), Boards.along([0, 1, 2]))


func test_a_swimmer_enters_water_that_has_a_polygon_and_a_cost_of_minus_one() -> void:
	var tiles := painter.give_collision(painter.priced([{"terrain": "water"}]), 2)
	var mapping := {"collision_blocks": true, "terrain_costs": {"water": -1}}
	var board := _imported([painter.layer("Ground", tiles, ["020"])], mapping)
	ok(board.add_unit(1, ORIGIN, 9, {"cost_overrides": {"water": 2}}))
	ok(board.quote_move_to(1, at(2)), {"required_ap": 3})


func test_nobody_walks_over_a_wall_of_five_blocks() -> void:
	var items := {Vector3i(0, 0, 0): "grass", Vector3i(2, 0, 0): "grass"}
	for y in 6:
		items[Vector3i(1, y, 0)] = "stone"
	var board := MoveTransaction.new()
	ok(board.setup_from_gridmap(Boards.grid_map(self, items), {}))
	ok(board.add_unit(1, ORIGIN, 9, {}))
	check_has(board.quote_move_to(1, at(2)), {"reason": "NO_PATH"})


func test_nobody_is_put_into_a_wall_without_force() -> void:
	var board := drawn("@#. / ...", 3)
	for action: Callable in [
		board.add_unit.bind(2, at(1), 1, {}),
		board.place_unit.bind(1, at(1)),
		board.set_profile.bind(1, {"size": 2}),
	]:
		refused(board, action, "TERRAIN_FORBIDDEN", {"at_cell": at(1)})
	ok(board.add_unit(2, at(1), 1, {}, 0, true))
	refused(board, board.swap_units.bind(1, 2), "TERRAIN_FORBIDDEN")


## Five cells of grass. The middle one is a wall through a flag, a polygon, navigation or a layer.
func _walled_boards() -> Array[MoveTransaction]:
	var grass := {"terrain": "grass", "move_cost": 1}
	var flags := Boards.tile_set(
		painter.DATA.merged({"wall": TYPE_BOOL}), [grass, {}, grass.merged({"wall": true})]
	)
	var polygon := painter.give_collision(painter.priced([grass]), 2)
	var paths := painter.give_navigation(painter.priced([grass]), 0)
	var plain := painter.priced()
	var both := [painter.layer("Floor", plain, ["00000"]), painter.layer("Top", plain, ["  0"])]
	return [
		_imported([painter.layer("A", flags, ["00200"])], {"blocked_layer": "wall"}),
		_imported([painter.layer("B", polygon, ["00200"])], {"collision_blocks": true}),
		_imported([painter.layer("C", paths, ["00200"])], {"needs_navigation": true}),
		_imported(both, {"wall_layers": [1]}),
	]


func _imported(layers: Array, mapping: Dictionary) -> MoveTransaction:
	var board := MoveTransaction.new()
	ok(board.setup_from_tilemap_with(layers, mapping))
	return board
