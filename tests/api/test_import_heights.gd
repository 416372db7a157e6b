extends "res://tests/support/import_case.gd"


func test_raised_layers_are_warned_of_and_then_read_as_tiers() -> void:
	var tiers := [
		layer("A", priced(), ["000"]), layer("B", priced(), [" 00"]), layer("C", priced(), ["  0"])
	]
	for index in 3:
		tiers[index].position.y = -32 * index
	advises(tiers, "layer_heights")
	reads_as(tiers, {"layer_heights": [0, 1, 2]}, ["111"])
	check_eq(_heights(), [0.0, 1.0, 2.0])
	tiers[2].scale *= 2
	tiers[2].set_cell(at(9), 0, ORIGIN)
	advises(tiers, "scale", {"layer_heights": [0, 1, 2]})


func test_a_tiles_own_height_is_added_to_its_layers() -> void:
	var tiles := Boards.tile_set(
		{"move_cost": TYPE_INT, "height": TYPE_FLOAT},
		[{"move_cost": 1}, {"move_cost": 1, "height": -0.5}]
	)
	var tiers := [layer("A", tiles, ["000"]), layer("B", tiles, [" 10"])]
	advises(tiers, "height_layer")
	reads_as(tiers, {"layer_heights": [0, 1], "height_layer": "height"}, ["111"])
	check_eq(_heights(), [0.0, 0.5, 1.0])


func test_heights_that_do_not_fit_are_refused() -> void:
	var ground := layer("A", Boards.tile_set({"z": TYPE_FLOAT}, [{"z": NAN}]), ["0"])
	var causes := {"one for each": [0, 1], "layer_heights[0]": [1e9]}
	for cause: String in causes:
		invalid(
			board,
			board.setup_from_tilemap_with.bind(ground, {"layer_heights": causes[cause]}),
			cause
		)
	invalid(board, board.setup_from_tilemap_with.bind(ground, {"height_layer": "z"}), "(0, 0)")


func test_a_grid_map_is_read_by_the_top_of_each_column() -> void:
	var items := {
		Vector3i(0, -1, 4): "dirt",
		Vector3i(0, 0, 4): "grass",
		Vector3i(0, 1, 4): "flower",
		Vector3i(1, 1, 4): "stairs",
		Vector3i(2, -3, 4): "water",
	}
	var grid_map := Boards.grid_map(self, items)
	grid_map.cell_size = Vector3(2, 0.3, 2)
	var mapping := {
		"terrain_costs": {"water": -1},
		"ignored_terrains": ["flower"],
		"terrain_heights": {"stairs": -0.5}
	}
	var resource := TerrainMapping.new()
	for key: String in mapping:
		resource.set(key, mapping[key])
	for form: Variant in [mapping, resource]:
		ok(board.setup_from_gridmap(grid_map, form), {"cell_count": 3, "warnings": []})
		check_eq([picture(), _heights()], [["11#"], [0.0, 0.5, -3.0]])
		check_eq(board.get_cell(at(0, 4)).terrain, "grass")


func test_an_item_that_is_not_in_the_library_is_warned_of() -> void:
	var grid_map := Boards.grid_map(self, {Vector3i.ZERO: "floor"})
	grid_map.set_cell_item(Vector3i(2, 0, 0), 77)
	check_eq(advises(grid_map, "missing from their library").warning_cells, [at(2)])


func test_a_grid_map_with_no_library_or_no_items_says_so() -> void:
	var grid_map := Boards.grid_map(self, {})
	mentions(ok(board.setup_from_gridmap(grid_map, {}), {"cell_count": 0}).warnings, "no items")
	grid_map.mesh_library = null
	invalid(board, board.setup_from_gridmap.bind(grid_map, {}), "MeshLibrary")
	invalid(board, board.setup_from_gridmap.bind(self, {}), "GridMap")
	var tower := Boards.grid_map(self, {Vector3i(0, 3000, 0): "floor"})
	invalid(board, board.setup_from_gridmap.bind(tower, {}), "y index")


func _heights() -> Array:
	return board.get_cells().map(func(cell): return board.get_cell(cell).height)


func test_water_and_stairs_are_warned_of_until_the_mapping_has_them() -> void:
	var items := {
		Vector3i.ZERO: "water", Vector3i(1, 0, 0): "Stone_Stairs", Vector3i(2, 0, 0): "rampart"
	}
	var level := Boards.grid_map(self, items)
	check_eq(advises(level, "terrain_heights").warning_cells, [ORIGIN, at(1)])
	advises(level, "terrain_costs")
	var mapping := {"terrain_costs": {"water": 2}, "terrain_heights": {"Stone_Stairs": 0}}
	ok(board.setup_from_gridmap(level, mapping), {"warnings": []})
