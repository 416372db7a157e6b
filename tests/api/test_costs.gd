extends "res://tests/support/board_case.gd"
## What a step costs, and how profiles change it.


func test_the_constants_and_rounding_to_ap() -> void:
	check_eq([MoveTransaction.COST_ONE, MoveTransaction.BLOCKED_COST], [ONE, BLOCKED])
	var cases := {-5000: 0, -1: 0, 0: 0, 1: 1, 1024: 1, 1025: 2, 0x7FFFFFFFFFFFFFFF: 1 << 53}
	for cost: int in cases:
		check_eq(MoveTransaction.cost_to_ap(cost), cases[cost])


func test_authored_costs_keep_fractions_and_block_when_absurd() -> void:
	var cases := {0.5: 512, 1.5: 1536, 0: ONE, 0.0001: 1, 999999: 999999 * ONE}
	for wall: float in [-1.0, -0.5, INF, -INF, 1e6, 1e300]:
		cases[wall] = BLOCKED
	var board := MoveTransaction.new()
	for cost: Variant in cases:
		ok(board.setup({ORIGIN: {"terrain": "mud", "move_cost": cost}}))
		check_eq(board.movement_cost_for(ORIGIN, {}), cases[cost], "authored %s" % cost)
		ok(board.set_cell(ORIGIN, "mud", 7))
		var profile := {"cost_overrides": {"mud": cost}}
		check_eq(board.movement_cost_for(ORIGIN, profile), cases[cost], "override %s" % cost)
		ok(board.set_cell(ORIGIN, "mud", cost))
		check_eq(board.movement_cost_for(ORIGIN, null), cases[cost], "repainted %s" % cost)


func test_nan_is_refused_wherever_a_cost_is_taken() -> void:
	var board := Boards.with_unit([".."], 1)
	invalid(board, board.setup.bind({ORIGIN: {"move_cost": NAN}}), "move_cost")
	invalid(board, board.set_cell.bind(ORIGIN, "mud", NAN), "move_cost")
	invalid(board, board.add_link.bind(ORIGIN, at(1), NAN), "move_cost")
	invalid(board, board.set_profile.bind(1, {"cost_overrides": {"mud": NAN}}), "cost_overrides")
	invalid(board, board.set_profile.bind(1, {"cost_multiplier": NAN}), "cost_multiplier")
	invalid(board, board.set_rules.bind({"zoc_cost": NAN}), "zoc_cost")
	invalid(board, board.set_rules.bind({"diagonal_cost": NAN}), "diagonal_cost")


func test_a_path_pays_on_entry_and_its_start_is_free() -> void:
	var board := Boards.ascii(["#.fs"])
	check_eq(board.path_cost(Boards.along([0, 1, 2, 3]), {}), 6 * ONE)
	check_eq(board.path_cost(Boards.along([3, 2, 1]), {}), 3 * ONE)
	check_eq(board.path_cost([at(3)], {}), 0)
	for columns: Array in [[], [9], [1, 0], [1, 3], [3, 4], [1, 1]]:
		check_eq(board.path_cost(Boards.along(columns), {}), BLOCKED, str(columns))
	check_eq(board.movement_cost_for(at(9), {}), BLOCKED)


func test_a_move_is_rounded_up_once() -> void:
	var board := Boards.with_unit(["......"], 1, {"cost_overrides": {"grass": 0.2}})
	ok(board.quote_move_to(1, at(5)), {"cost": 5 * 204, "required_ap": 1})
	check_eq(walk(board, 1, at(1)).spent_ap, 1)


func test_a_multiplier_of_one_seventh_gives_two_bands_of_seven() -> void:
	var board := Boards.with_unit(Boards.grass(16, 1), 2, {"cost_multiplier": 1.0 / 7})
	ok(board.quote_move_to(1, at(7)), {"required_ap": 1})
	ok(board.quote_move_to(1, at(8)), {"required_ap": 2})
	ok(board.quote_move_to(1, at(14)), {"required_ap": 2})
	refused(board, board.quote_move_to.bind(1, at(15)), "INSUFFICIENT_AP")


func test_a_step_combines_entry_diagonal_zone_and_multiplier() -> void:
	var rules := {"diagonals": "always", "diagonal_cost": 1.5, "zoc_cost": 0.5}
	var board := Boards.with_unit(["...", ".s."], 9, {"cost_multiplier": 0.3}, rules)
	board.add_unit(2, at(2, 1), 0, {}, 1)
	ok(board.quote_move(1, [ORIGIN, at(1, 1)]), {"cost": 1536})


func test_zero_is_free_only_under_its_rule_and_a_missing_cost_never_is() -> void:
	var board := MoveTransaction.new()
	ok(board.setup({ORIGIN: {"move_cost": 0}, at(1): {"terrain": "grass"}, at(2): {}}))
	var skater := {"cost_overrides": {"grass": 0}}
	check_eq(
		[board.movement_cost_for(ORIGIN, {}), board.movement_cost_for(at(1), skater)], [ONE, ONE]
	)
	ok(board.set_rules({"free_zero_cost": true}))
	check_eq([board.movement_cost_for(ORIGIN, {}), board.movement_cost_for(at(1), skater)], [0, 0])
	check_eq(board.path_cost(Boards.along([0, 1, 2]), {}), 2 * ONE)


func test_profiles_block_and_open_terrain() -> void:
	var board := Boards.ascii([".f~"])
	var swimmer := {"cost_overrides": {"water": 2, "forest": 1}, "blocked_terrains": ["forest"]}
	check_eq(board.movement_cost_for(at(2), {}), BLOCKED)
	check_eq(board.movement_cost_for(at(2), swimmer), 2 * ONE)
	check_eq(board.movement_cost_for(at(1), swimmer), BLOCKED, "a block beats an override")
	board.set_blocked(at(2), true)
	check_eq(board.movement_cost_for(at(2), swimmer), BLOCKED)


func test_a_profile_applies_to_terrain_painted_later() -> void:
	var profile := {"cost_overrides": {"ice": 0.5}, "blocked_terrains": ["lava"]}
	var board := Boards.with_unit(["..."], 5, profile)
	ok(board.quote_move_to(1, at(2)), {"cost": 2 * ONE})
	board.set_cell(at(1), "ice", 4)
	ok(board.quote_move_to(1, at(2)), {"cost": 1536})
	board.set_cell(at(1), "lava", 1)
	refused(board, board.quote_move_to.bind(1, at(2)), "NO_PATH")


func test_a_large_unit_pays_the_dearest_newly_entered_cell() -> void:
	var board := Boards.with_unit(["s.f..", "s...."], 9, {"size": 2})
	ok(board.quote_move(1, Boards.along([0, 1])), {"cost": 2 * ONE})
	ok(board.quote_move(1, Boards.along([0, 1, 2, 3])), {"cost": 4 * ONE})
	check_eq(board.movement_cost_for(ORIGIN, {"size": 2}), 3 * ONE)
	check_eq(board.movement_cost_for(at(4), {"size": 2}), BLOCKED)


func test_a_gap_admits_only_the_footprints_that_fit() -> void:
	var board := Boards.with_unit(["..#..", "....."], 9, {"size": 2})
	refused(board, board.quote_move_to.bind(1, at(3)), "NO_PATH")
	ok(board.set_profile(1, {"size": Vector2i(2, 1)}))
	ok(board.quote_move_to(1, at(3)), {"required_ap": 5})


func test_a_large_unit_cannot_straddle_a_thin_wall() -> void:
	for wall: Array in [[at(1, 1), at(2, 1)], [at(2, 0), at(2, 1)]]:
		var board := Boards.with_unit(Boards.grass(5, 2), 9, {"size": 2})
		board.set_edge_blocked(wall[0], wall[1], true)
		check_eq(board.movement_range(1).get_cells(), [ORIGIN], str(wall))
