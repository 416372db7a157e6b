extends "res://tests/support/marked_case.gd"
## How the keys of profiles and of cell records are read.


func test_a_restriction_is_never_dropped() -> void:
	var board := drawn("@.", 3)
	invalid(board, board.set_profile.bind(1, {"max_clim": 1}), "max_climb")
	invalid(board, board.set_profile.bind(1, {"max_climb": "1"}), "max_climb")
	invalid(board, board.set_profile.bind(1, {"drop_cost": NAN}), "drop_cost")
	invalid(board, board.set_profile.bind(1, {"no_stop_terrains": "water"}), "no_stop_terrains")
	ok(board.set_profile(1, {"hit_points": 3}))
	var grid_map := Boards.grid_map(self, {Vector3i.ZERO: "grass"})
	var import := board.setup_from_gridmap.bind(grid_map, {"collision_blocks": true})
	invalid(board, import, "collision_blocks")


func test_a_terrain_matches_in_any_case_and_the_exact_one_wins() -> void:
	var board := drawn("@~.", 3, {"blocked_terrains": ["Water"]})
	check_eq(board.movement_range(1).get_cells(), [ORIGIN])
	ok(board.set_cell(at(2), "Water", 1))
	check_eq(board.movement_range(1).get_cells(), [ORIGIN, at(1)])
	var tiles := Boards.tile_set({"terrain": TYPE_STRING}, [{"terrain": "water"}])
	var imported := MoveTransaction.new()
	var ground := Boards.paint(self, tiles, ["00"])
	ok(imported.setup_from_tilemap_with([ground], {"terrain_costs": {"Water": 3}}))
	check_has(imported.get_cell(at(1)), {"move_cost": 3})


func test_a_records_height_and_door_are_read() -> void:
	var board := MoveTransaction.new()
	ok(board.setup({ORIGIN: {"height": 2, "blocked": true}}))
	check_has(board.get_cell(ORIGIN), {"height": 2, "blocked": true})


func test_an_int_is_appended_to_any_list_of_a_resource() -> void:
	var emptied := MovementProfile.new()
	emptied.blocked_terrains = []
	for profile: MovementProfile in [MovementProfile.new().duplicate(), emptied]:
		profile.blocked_terrains.append(2)
		var board := MoveTransaction.new()
		board.setup({ORIGIN: {"terrain": 2}})
		check_eq(board.movement_cost_for(ORIGIN, profile), BLOCKED)
	var cleared := TerrainMapping.new()
	cleared.wall_layers = []
	for mapping: TerrainMapping in [TerrainMapping.new().duplicate(), cleared]:
		mapping.wall_layers.append(2)
		check_eq(mapping.wall_layers, [2])
