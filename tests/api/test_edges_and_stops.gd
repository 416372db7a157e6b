extends "res://tests/support/marked_case.gd"

const FLYER := {"no_stop_terrains": ["water"]}


func test_a_river_adds_and_a_road_replaces_both_ways() -> void:
	var board := drawn("@fm#", 9)
	ok(board.set_edge_cost(at(1), ORIGIN, "river", 2))
	ok(board.set_edge_cost(at(1), at(2), "road", 0, true))
	ok(board.set_edge_cost(at(2), at(3), "road", 0.5, true))
	check_eq(board.get_steps(1, at(1)), {ORIGIN: 3 * ONE, at(2): 0})
	check_eq(board.get_steps(1, at(2)), {at(1): 0}, "a road opens no wall")
	ok(board.set_profile(1, {"cost_overrides": {"river": 0}, "blocked_terrains": ["road"]}))
	check_eq(board.get_steps(1, at(1)), {ORIGIN: ONE})
	ok(board.clear_edge_cost(at(2), at(1)))
	check_eq(board.get_steps(1, at(1))[at(2)], 3 * ONE)
	invalid(board, board.set_edge_cost.bind(ORIGIN, at(2), "river", 1), "neighbours")
	invalid(board, board.set_edge_cost.bind(ORIGIN, at(1), "river", NAN), "move_cost")


func test_an_edge_names_the_routes_that_cross_it() -> void:
	var board := drawn("@. / ..", 9)
	ok(board.get_reservation_table().reserve_route(1, [ORIGIN, at(1, 1)]))
	ok(board.set_edge_cost(at(1, 1), ORIGIN, "fence", 1), {"crossed_routes": [1]})
	ok(board.set_edge_cost(ORIGIN, at(1), "fence", 1), {"crossed_routes": []})


func test_a_flyer_passes_water_and_never_ends_on_it() -> void:
	check_eq(ap_left(drawn("@~~.", 2, FLYER)), {ORIGIN: 2})
	var board := drawn("@~~.", 3, FLYER)
	check_eq(ap_left(board), {ORIGIN: 3, at(3): 0})
	refused(
		board,
		board.quote_move_to.bind(1, at(2)),
		"TERRAIN_FORBIDDEN",
		{"cause": "no_stop", "step": 2}
	)
	ok(board.confirm_move_until(1, board.quote_move_to(1, at(3)), 2), {"target_cell": ORIGIN})
	ok(board.place_unit(1, at(1)))


func test_the_loser_of_a_batch_falls_back_past_water() -> void:
	var board := drawn("@.~.a", 9, FLYER)
	ok(board.set_ap(2, 1))
	var orders := [
		{"unit_id": 1, "path": Boards.along([0, 1, 2, 3])},
		{"unit_id": 2, "path": Boards.along([4, 3])},
	]
	ok(board.confirm_moves(board.resolve_moves(orders)))
	check_eq(positions(board), [at(1), at(3)])


func test_quicksand_ends_a_move_and_may_be_left() -> void:
	var board := drawn("@q.", 9, {"halt_terrains": ["sand"]})
	refused(
		board,
		board.quote_move.bind(1, Boards.along([0, 1, 2])),
		"PATH_BLOCKED",
		{"cause": "terrain"}
	)
	walk(board, 1, at(1))
	walk(board, 1, at(2))


func test_no_squeezing_needs_one_open_side() -> void:
	var rules := {"diagonals": "no_squeezing"}
	check(at(1, 1) in ap_left(drawn("@# / ..", 2, {}, rules)))
	check_eq(drawn("@# / ..", 2, {}, rules).quote_move_to(1, at(1, 1)).path.size(), 2)
	check_eq(ap_left(drawn("@# / #.", 2, {}, rules)), {ORIGIN: 2})


func test_one_step_is_for_a_unit_with_all_its_ap() -> void:
	var board := drawn("@m", 2, {}, {"last_step": "one_step"})
	check_eq(ap_left(board), {ORIGIN: 2, at(1): 0})
	ok(board.set_ap(1, 1))
	check_eq(ap_left(board), {ORIGIN: 1})


func test_a_dearer_route_is_quoted_when_only_it_can_be_paid_for() -> void:
	var board := drawn("@f / ..", 2, {}, {"last_step": "overdraft"})
	ok(board.set_edge_cost(at(0, 1), at(1, 1), "river", 5))
	var quote := ok(board.quote_move_to(1, at(1, 1)), {"cost": 7 * ONE, "required_ap": 2})
	check_eq(board.movement_range(1).get_path(at(1, 1)), quote.path)
	check_eq(board.plan_moves([{"unit_id": 1, "target_cell": at(1, 1)}]).moves[0].path, quote.path)


func test_allies_are_passed_and_neutrals_block_with_no_zone() -> void:
	var board := drawn("@.E..", 9, {}, {"zone_of_control": "stop"})
	check_eq([board.get_relation(1, 0), board.get_zone_cells(1)], ["enemy", [at(1), at(3)]])
	ok(board.set_relation(1, 0, "neutral"))
	check_eq([ap_left(board).size(), board.get_zone_cells(1)], [2, []])
	ok(board.set_relation(0, 1, &"allied"))
	ok(board.set_relation(1, 5, "allied"))
	check_eq(
		[ap_left(board).size(), board.get_relation(0, 5), board.get_relation(4, 4)],
		[4, "enemy", "allied"]
	)
	invalid(board, board.set_relation.bind(0, 1, "friend"), "relation")
	invalid(board, board.set_relation.bind(1, 1, "enemy"), "own ally")


func test_every_new_setting_is_state() -> void:
	var board := Boards.with_unit([".."], 5)
	var plain := board.save_state()
	var rules := MovementRules.new()
	rules.last_step = "one_step"
	var profile := MovementProfile.new()
	profile.halt_terrains = [3]
	is_state(board, board.set_rules.bind(rules))
	is_state(board, board.set_rules.bind({"diagonals": "no_squeezing"}))
	is_state(board, board.set_profile.bind(1, FLYER))
	is_state(board, board.set_profile.bind(1, profile))
	is_state(board, board.set_relation.bind(-4, 1 << 60, "neutral"))
	is_state(board, board.set_edge_cost.bind(ORIGIN, at(1), "河", -1))
	check_has(board.get_rules(), {"diagonals": "no_squeezing", "last_step": "one_step"})
	check_has(board.get_unit(1).profile, {"halt_terrains": ["3"], "no_stop_terrains": []})
	board.set_rules(MovementRules.new())
	board.set_profile(1, {})
	board.set_relation(1 << 60, -4, "enemy")
	board.clear_edge_cost(at(1), ORIGIN)
	check_eq(board.save_state(), plain)


func test_a_unit_leaves_what_closed_under_it() -> void:
	for size: int in [1, 2]:
		var board := Boards.with_unit(Boards.grass(6, 6), 9, {"size": size})
		for cell: Vector2i in board.get_unit(1).cells:
			ok(board.set_blocked(cell, true))
		check(not board.distance_field([at(4, 4)], {}).get_next_cells(at(size - 1)).is_empty())
		ok(board.duplicate_board().confirm_move(1, board.quote_move_to(1, ORIGIN)))
		check_has(walk(board, 1, at(4, 4)), {"spent_ap": 8})


func test_a_link_that_costs_nothing_is_free() -> void:
	var board := drawn("@#.", 0)
	ok(board.add_link(ORIGIN, at(2), 0))
	check_has(walk(board, 1, at(2)), {"spent_ap": 0})


func test_a_diagonal_step_does_not_slip_past_a_river_or_a_fence() -> void:
	var board := drawn("@. / ..", 9, {}, {"diagonals": "always", "diagonal_cost": 1})
	for y in 2:
		ok(board.set_edge_cost(at(0, y), at(1, y), "river", 6))
	ok(board.quote_move_to(1, at(1, 1)), {"required_ap": 7})
	for y in 2:
		ok(board.set_edge_cost(at(0, y), at(1, y), "fence", -1))
	check_has(board.quote_move_to(1, at(1, 1)), {"reason": "NO_PATH"})
