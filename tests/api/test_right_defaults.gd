extends "res://tests/support/marked_case.gd"
## The plainest call gives the answer that a player would expect.

const ImportCase := preload("res://tests/support/import_case.gd")
const STANDING := {"after_moving": false}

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


func test_a_swimmer_enters_water_that_has_a_polygon_and_a_cost_of_minus_one() -> void:
	var tiles := painter.give_collision(painter.priced([{"terrain": "water"}]), 2)
	var mapping := {"collision_blocks": true, "terrain_costs": {"water": -1}}
	var board := _imported([painter.layer("Ground", tiles, ["020"])], mapping)
	ok(board.add_unit(1, ORIGIN, 9, {"cost_overrides": {"water": 2}}))
	ok(board.quote_move_to(1, at(2)), {"required_ap": 3})


func test_walls_and_high_ground_block_sight_and_water_does_not() -> void:
	for board in _walled_boards() + [Boards.ascii(["..#.."]), Boards.hills([[0, 0, 5, 0, 0]])]:
		check(not board.has_sight(ORIGIN, at(4)) and not board.has_sight(at(4), ORIGIN))
		check_eq(board.visible_cells(ORIGIN, 9), Boards.along([0, 1, 2]))
	var lake := Boards.ascii(["..~.."])
	ok(lake.set_cell(at(1), "Deep_Water", -1))
	check(lake.has_sight(ORIGIN, at(4)))
	var hill := Boards.hills([[0, 5, 0]])
	check(not hill.has_sight(ORIGIN, at(2)))
	ok(hill.set_rules({"eye_height": -1}))
	check(hill.has_sight(ORIGIN, at(2)))


func test_nobody_walks_over_a_wall_of_five_blocks() -> void:
	var items := {Vector3i(0, 0, 0): "grass", Vector3i(2, 0, 0): "grass"}
	for y in 6:
		items[Vector3i(1, y, 0)] = "stone"
	var board := MoveTransaction.new()
	ok(board.setup_from_gridmap(Boards.grid_map(self, items), {}))
	ok(board.add_unit(1, ORIGIN, 9, {}))
	check_has(board.quote_move_to(1, at(2)), {"reason": "NO_PATH"})


func test_a_sword_needs_contact() -> void:
	var bars := {
		"a thin wall": func(board): return board.set_edge_blocked(ORIGIN, at(1), true),
		"a closed edge": func(board): return board.set_edge_cost(ORIGIN, at(1), "fence", -1),
		"a cliff": func(board): return board.set_height(at(1), 10),
	}
	for title: String in bars:
		var board := drawn("@E", 3)
		check_eq(board.attack_cells(1, STANDING), [at(1)])
		ok(bars[title].call(board))
		check_eq(board.attack_cells(1, STANDING), [], title)
	var corner := drawn("@# / #E", 3, {}, {"diagonals": "no_squeezing"})
	check(at(1, 1) not in corner.attack_cells(1, {}))
	ok(corner.set_rules({"diagonals": "always"}))
	check(at(1, 1) in corner.attack_cells(1, {}))


func test_an_arrow_crosses_a_closed_edge_but_not_a_shut_door() -> void:
	var hall := drawn("@.E", 0)
	ok(hall.set_blocked(at(1), true))
	check(at(2) not in hall.attack_cells(1, {"max_range": 2}))
	var board := drawn("@E / ..", 3)
	ok(board.set_edge_cost(ORIGIN, at(1), "fence", -1))
	ok(board.quote_approach(1, at(1), {}), {"target_cell": at(1, 1)})
	ok(board.quote_approach(1, at(1), {"max_range": 2}), {"target_cell": ORIGIN})


func test_zones_and_ambushes_do_not_reach_through_a_thin_wall() -> void:
	for case: Array in [["E", {"zone_of_control": "stop"}], ["h", {"ambush": "adjacent"}]]:
		var board := drawn("@... / .%s.." % case[0], 3, {}, case[1])
		for x in 4:
			ok(board.set_edge_blocked(at(x), at(x, 1), true))
		check_has(walk(board, 1, at(3)), {"target_cell": at(3), "interrupted": false})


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
	var ground := painter.layer("Ground", painter.priced([{"terrain": "water"}]), ["02"])
	check_has(
		_imported([ground], {"terrain_costs": {"Water": 3}}).get_cell(at(1)), {"move_cost": 3}
	)


func test_a_records_height_and_door_are_read() -> void:
	var board := MoveTransaction.new()
	ok(board.setup({ORIGIN: {"height": 2, "blocked": true}}))
	check_has(board.get_cell(ORIGIN), {"height": 2, "blocked": true})


func test_moving_toward_a_cell_each_turn_arrives() -> void:
	var board := Boards.with_unit([".s.", "f.."], 2)
	for turn in 3:
		ok(board.confirm_move(1, board.quote_move_toward(1, at(2))))
		board.refresh_ap(1)
	check_eq(board.get_unit(1).cell, at(2))


func test_a_unit_leaves_what_closed_under_it() -> void:
	for size: int in [1, 2]:
		var board := Boards.with_unit(Boards.grass(6, 6), 9, {"size": size})
		for cell: Vector2i in board.get_unit(1).cells:
			ok(board.set_blocked(cell, true))
		check(not board.distance_field([at(4, 4)], {}).get_next_cells(at(size - 1)).is_empty())
		ok(board.duplicate_board().confirm_move(1, board.quote_move_to(1, ORIGIN)))
		check_has(walk(board, 1, at(4, 4)), {"spent_ap": 8})


func test_an_enemy_advances_on_a_target_that_it_cannot_reach() -> void:
	for bar: String in ["water", "door"]:
		var board := drawn("@.....E", 3)
		ok(board.set_blocked(at(4), true) if bar == "door" else board.set_cell(at(4), bar, -1))
		ok(board.quote_approach(1, at(6), {}), {"target_cell": at(3), "turns": 0})


func test_an_attack_that_cannot_follow_a_move_takes_a_turn_more() -> void:
	var board := drawn("@..E", 3)
	ok(board.quote_approach(1, at(3), STANDING), {"target_cell": at(2), "turns": 2})
	ok(board.quote_approach(1, at(1), STANDING), {"target_cell": ORIGIN, "turns": 1})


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


func test_a_link_that_costs_nothing_is_free() -> void:
	var board := drawn("@#.", 0)
	ok(board.add_link(ORIGIN, at(2), 0))
	check_has(walk(board, 1, at(2)), {"spent_ap": 0})


func test_a_trip_is_confirmed_as_this_turns_move() -> void:
	var board := drawn("@.....", 2)
	ok(board.confirm_move(1, board.quote_trip(1, at(5))), {"target_cell": at(2)})


func test_a_save_that_was_stringified_twice_gets_a_short_message() -> void:
	var board := Boards.with_unit(Boards.random_rows(Boards.seeded(1), 99, ".fs"), 1)
	var action := board.load_state.bind(JSON.stringify(board.save_state()))
	check(refused(board, action, "INVALID_SAVE").message.length() < 200)


func test_a_hopeless_swap_with_a_large_unit_is_refused() -> void:
	var board := Boards.with_unit(Boards.grass(4, 2), 3)
	ok(board.add_unit(2, at(2), 3, {"size": 2}))
	var plan := board.plan_moves(_orders([at(3), ORIGIN]))
	check_eq(pluck(plan.moves, "reason"), ["NO_PLAN_FOUND", "NO_PLAN_FOUND"])


func test_a_plan_has_no_idle_tick() -> void:
	var board := squad(["..#", "#.#", "..."], [at(1, 1), at(0, 2), ORIGIN], 8)
	board.set_ap(1, 6)
	board.set_ap(2, 4)
	var plan := board.plan_moves(_orders([at(1, 2), at(1), at(2, 2)]))
	check(true in pluck(plan.moves, "ok"), "somebody arrives")
	check(pluck(plan.moves, "path").all(func(path): return path.size() <= 12))


func test_a_diagonal_step_does_not_slip_past_a_river_or_a_fence() -> void:
	var board := drawn("@. / ..", 9, {}, {"diagonals": "always", "diagonal_cost": 1})
	for y in 2:
		ok(board.set_edge_cost(at(0, y), at(1, y), "river", 6))
	ok(board.quote_move_to(1, at(1, 1)), {"required_ap": 7})
	for y in 2:
		ok(board.set_edge_cost(at(0, y), at(1, y), "fence", -1))
	check_has(board.quote_move_to(1, at(1, 1)), {"reason": "NO_PATH"})


func test_an_unknown_id_is_called_unknown() -> void:
	var board := drawn("@.", 1)
	for action: Callable in [
		board.quote_move_to.bind(9, at(1)),
		board.quote_move_toward.bind(9, at(1)),
		board.quote_trip.bind(9, at(1)),
		board.quote_approach.bind(9, at(1), {}),
		board.quote_safest_move.bind(9, at(1), {}),
		board.spend_ap.bind(9, 1),
		board.place_unit.bind(9, at(1)),
		board.swap_units.bind(1, 9),
		board.set_hidden.bind(9, 1, true),
	]:
		refused(board, action, "UNKNOWN_UNIT")


func _orders(targets: Array) -> Array:
	return range(targets.size()).map(func(n): return {"unit_id": n + 1, "target_cell": targets[n]})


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
