extends "res://tests/support/board_case.gd"

const CLIMBER := {"max_climb": 1, "max_drop": 2, "climb_cost": 1, "drop_cost": 1}


func test_limits_and_prices_along_a_ridge() -> void:
	var board := Boards.hills([[1, 0, 2, 3, 5, 5]])
	ok(board.add_unit(1, at(2), 9, CLIMBER))
	check_eq(ap_left(board), {at(0): 4, at(1): 6, at(2): 9, at(3): 7})
	var too_high := {"cause": "too_high", "at_cell": at(4), "step": 2}
	refused(board, board.quote_move.bind(1, Boards.along([2, 3, 4])), "TERRAIN_FORBIDDEN", too_high)
	ok(board.set_height(at(1), -0.000001))
	var too_low := {"cause": "too_low"}
	refused(board, board.quote_move.bind(1, Boards.along([2, 1])), "TERRAIN_FORBIDDEN", too_low)


func test_no_path_says_when_only_a_cliff_is_in_the_way() -> void:
	var board := Boards.hills([[0, 0, 3, 3, 3, 3]])
	ok(board.add_unit(1, ORIGIN, 9, CLIMBER))
	ok(board.set_blocked(at(4), true))
	var unreachable := {"cause": "unreachable"}
	for ask: Callable in [board.quote_move_to, board.quote_trip]:
		mentions(refused(board, ask.bind(1, at(3)), "NO_PATH", unreachable).message, "too high")
		mentions(refused(board, ask.bind(1, at(5)), "NO_PATH", unreachable).message, "no way")


func test_a_unit_on_the_only_ramp_is_not_called_a_cliff() -> void:
	var board := Boards.hills([[0, 1, 2], [0, 0, 2]])
	ok(board.add_unit(1, ORIGIN, 9, CLIMBER))
	ok(board.add_unit(2, at(1), 9, {}, 1))
	mentions(board.quote_move_to(1, at(2)).message, "no way")


func test_the_height_range_follows_edits_and_undos() -> void:
	var board := Boards.hills([[1, 2]])
	check_eq(board.get_height_range(), Vector2(0, 2))
	ok(board.set_height(at(1), -4))
	check_eq(board.get_height_range(), Vector2(-4, 1))
	ok(board.undo())
	check_eq(board.get_height_range(), Vector2(0, 2))


func test_heights_are_read_unless_switched_off() -> void:
	var board := MoveTransaction.new()
	invalid(board, board.setup.bind({ORIGIN: {"height": "tall"}}), "height")
	ok(board.setup_with({ORIGIN: {"height": "tall", "Height": 1}}, {"heights": false}))
	check_has(board.get_cell(ORIGIN), {"height": 0.0})
	check_has(Boards.hills([[2.1264]]).get_cell(ORIGIN), {"height": 2.1264})


func test_every_cell_of_a_footprint_climbs_and_the_steepest_sets_the_price() -> void:
	var board := Boards.hills([[0, 0, 0.5], [0, 0, 1]])
	ok(board.add_unit(1, ORIGIN, 9, CLIMBER.merged({"size": 2})))
	ok(board.quote_move_to(1, at(1)), {"cost": 2 * ONE})
	ok(board.set_height(at(2, 1), 1.5))
	check_eq(ap_left(board), {ORIGIN: 9})


func test_a_cliff_closes_a_corner_and_a_link_ignores_it() -> void:
	var board := Boards.hills([[0, 5], [0, 0]])
	ok(board.set_rules({"diagonals": "no_corner_cutting"}))
	ok(board.add_unit(1, ORIGIN, 9, CLIMBER))
	refused(
		board,
		board.quote_move.bind(1, [ORIGIN, at(1, 1)]),
		"TERRAIN_FORBIDDEN",
		{"cause": "corner"}
	)
	ok(board.add_link(ORIGIN, at(1), 1))
	ok(board.quote_move_to(1, at(1)), {"required_ap": 1})


func test_a_zone_does_not_reach_where_its_unit_could_not_step() -> void:
	var board := Boards.hills([[0, 0, 0], [0, 3, 0]])
	ok(board.set_rules({"zone_of_control": "stop"}))
	ok(board.add_unit(1, ORIGIN, 9, {}))
	ok(board.add_unit(2, at(1, 1), 9, CLIMBER, 1))
	ok(board.quote_move(1, Boards.along([0, 1, 2])))
	ok(board.set_profile(2, {"max_drop": 3}))
	refused(board, board.quote_move.bind(1, Boards.along([0, 1, 2])), "PATH_BLOCKED")


func test_fields_threats_batches_and_plans_obey_heights() -> void:
	var board := Boards.hills([[0, 2, 0], [0, 1, 0]])
	ok(board.add_unit(1, ORIGIN, 9, CLIMBER))
	var round_the_hill := Boards.path([0, 0, 0, 1, 1, 1, 1, 0])
	check_eq(board.distance_field([at(1)], CLIMBER).get_path(ORIGIN), round_the_hill)
	check_eq(board.plan_moves([{"unit_id": 1, "target_cell": at(1)}]).moves[0].path, round_the_hill)
	check_eq(
		board.resolve_moves([{"unit_id": 1, "path": [ORIGIN, at(1)]}]).moves[0].cause, "too_high"
	)


func test_heights_and_their_profile_keys_are_state() -> void:
	var board := Boards.with_unit(["..", "."], 5)
	var flat := board.save_state()
	is_state(board, board.set_height.bind(at(1), -1.25))
	for key: String in CLIMBER:
		var resource := MovementProfile.new()
		resource.set(key, 0.5)
		is_state(board, board.set_profile.bind(1, resource))
		check_eq(board.get_unit(1).profile[key], 0.5)
	ok(board.set_height(at(1), 0))
	ok(board.set_profile(1, {"max_climb": INF, "max_drop": -1}))
	check_has(board.get_unit(1).profile, {"max_climb": -1, "max_drop": -1})
	ok(board.set_profile(1, {}))
	check_eq(board.save_state(), flat)


func test_a_height_outlasts_repainting_and_growing_the_map() -> void:
	var board := Boards.hills([[0, 7]])
	ok(board.set_cell(at(1), "mud", 2))
	ok(board.set_cell(at(-90, 40), "mud", 2))
	check_eq([board.get_cell(at(1)).height, board.get_height_range()], [7.0, Vector2(0, 7)])


func test_absurd_heights_are_refused() -> void:
	var board := Boards.hills([[0, 1]])
	for height: Variant in [NAN, INF, -INF, 2000.001, 1e300, "2", null]:
		invalid(board, board.set_height.bind(ORIGIN, height), "height")
		invalid(
			board, board.setup_with.bind({ORIGIN: {"height": height}}, {"heights": true}), "height"
		)
	refused(board, board.set_height.bind(at(5), 1), "OUT_OF_BOUNDS")
