extends "res://tests/support/marked_case.gd"
## Targets, patterns, areas, pushes and group orders.


func test_a_large_unit_is_aimed_at_by_its_nearest_cell() -> void:
	var board := drawn("..... / ..... / ...@. / .....", 5)
	ok(board.add_unit(2, at(1, 1), 0, {"size": 2}, 1))
	ok(board.quote_approach(1, 2, {}), {"target_cell": at(3, 2), "target": 2, "turns": 1})
	var bow := {"min_range": 2, "max_range": 3}
	check(
		(
			not at(3, 2) in board.attack_origins(1, 2, bow)
			and at(4, 2) in board.attack_origins(1, 2, bow)
		)
	)
	ok(board.setup_with(Boards.cells(Boards.grass(8, 5)), Boards.HEX))
	ok(board.add_unit(1, at(0, 2), 5, {}))
	ok(board.add_unit(2, at(4, 2), 0, {"size": 2}, 1))
	check_has(board.get_strikes(1, {})[0], {"target_id": 2, "cell": at(2, 2), "cost": 2 * ONE})


func test_units_block_a_shot() -> void:
	var board := drawn("@EE", 0)
	var bolt := {"max_range": 2, "units_block": true}
	check_eq(board.attack_cells(1, bolt), Boards.along([1]))
	ok(board.set_hidden(2, 0, true))
	check_eq(pluck(board.get_strikes(1, bolt), "target_id"), [3])


func test_a_round_radius() -> void:
	var board := squad(Boards.grass(12, 12), [at(0)], 0)
	var struck := board.attack_cells(1, {"max_range": 5, "distance": "euclidean"})
	check(at(3, 4) in struck and not at(5, 5) in struck)
	check_eq(board.area_cells(at(0), at(5, 5), {"size": 4, "distance": "euclidean"}).size(), 49)


func test_high_ground_adds_range() -> void:
	var board := drawn("@..E", 0)
	ok(board.set_height(at(0), 2))
	var bow := {"max_range": 2, "range_per_height": 0.5}
	check_eq([board.get_strikes(1, bow).size(), board.get_strikes(2, bow).size()], [1, 0])


func test_patterns_lines_and_areas() -> void:
	var board := drawn("@.. / ... / ...", 0)
	var cells := func(attack): return board.attack_cells(1, attack)
	check_eq(cells.call({"pattern": [at(1, 2), at(-1, 2)]}), Boards.path([1, 2]))
	check_eq(cells.call({"pattern": "straight", "max_range": 9}).size(), 4)
	check_eq(cells.call({"pattern": "star", "max_range": 9}).size(), 6)
	check_eq([board.get_distance(at(0), at(2, 2)), board.get_line(at(0), at(2, 2)).size()], [4, 3])
	check_eq(board.area_cells(at(2), at(1), {"shape": "line", "size": 9}), Boards.along([1, 0]))
	check_eq(board.area_cells(at(0, 1), at(1, 1), {"shape": "cone", "size": 2}).size(), 4)
	for attack: Dictionary in [
		{"pattern": "rook"}, {"pattern": 1}, {"distance": 2}, {"ap_cost": -1}
	]:
		invalid(board, board.quote_approach.bind(1, at(1), attack), attack.keys()[0])
	check_eq(logged(board.area_cells.bind(at(0), at(1), {"radius": 2})).size(), 0)
	check_eq(logged(board.get_line.bind(Vector2i.MIN, Vector2i.MAX)).size(), 0)


func test_an_approach_picks_among_the_targets_that_it_knows() -> void:
	var board := drawn("E...@.h...E", 3)
	ok(board.quote_approach(1, [4, 3, 99, 2], {}), {"target": 2, "turns": 1, "target_cell": at(1)})
	ok(board.quote_approach(1, board.get_known_enemies(0), {"ap_cost": 1}), {"turns": 2})
	ok(board.quote_approach(1, [at(9), at(6)], {}), {"target": at(6)})
	refused(board, board.quote_approach.bind(1, 4, {}), "UNKNOWN_UNIT")
	refused(board, board.quote_approach.bind(1, [4], {}), "NO_PATH", {"cause": "no_target"})
	invalid(board, board.quote_approach.bind(1, ["E"], {}), "target[0]")
	check_eq(logged(board.attack_origins.bind(1, 4, {})).size(), 0)


func test_a_push_stops_before_whatever_bars_a_step() -> void:
	var board := drawn(".@.", 0)
	var obstacles := {
		"terrain": board.set_cell.bind(at(2), "wall", -1),
		"blocked": board.set_blocked.bind(at(2), true),
		"wall": board.set_edge_blocked.bind(at(1), at(2), true),
		"too_high": board.set_height.bind(at(2), 1),
		"unit": board.add_unit.bind(2, at(2), 0, {}),
	}
	for cause: String in obstacles:
		ok(obstacles[cause].call())
		var expected := {"stopped_by": cause, "target_cell": at(1), "at_cell": at(2)}
		ok(board.push_unit(1, at(0), 1), expected.merged({"occupied_by": 2 * int(cause == "unit")}))
		ok(board.undo())
		ok(board.undo())
	is_state(board, board.push_unit.bind(1, at(0), 1))
	ok(board.push_unit(1, at(0), -5), {"stopped_by": "off_map", "path": Boards.along([2, 1, 0])})
	invalid(board, board.push_unit.bind(1, at(1), 1, {"intoo": []}), "intoo")


func test_a_push_falls_drowns_and_bars_an_undo() -> void:
	var board := drawn("@.E.h.", 5)
	ok(board.set_height(at(2), 3))
	ok(board.set_cell(at(5), "water", -1))
	walk(board, 1, at(1))
	var into := {"into": ["water"]}
	ok(board.quote_push(0, 2, at(1), 9, into), {"stopped_by": "into", "target_cell": at(5)})
	refused(board, board.quote_push.bind(0, 3, at(1), 1), "UNKNOWN_UNIT")
	ok(board.push_unit(2, at(1), 9, into), {"occupied_by": 3, "target_cell": at(3), "fall": 3.0})
	refused(board, board.undo_last_move, "UNDO_BARRED")


func test_a_group_gathers_around_one_cell() -> void:
	var board := squad(Boards.grass(6, 3), [at(0, 0), at(0, 1), at(0, 2)], 9)
	ok(board.confirm_moves(board.plan_group_move([1, 2, 3], at(5, 1))))
	var gaps := positions(board).map(board.get_distance.bind(at(5, 1)))
	gaps.sort()
	check_eq(gaps, [0, 1, 1])
	check_eq(pluck(board.plan_group_move([1, 9], at(0)).moves, "reason"), ["OK", "UNKNOWN_UNIT"])
	invalid(board, board.plan_group_move.bind([1, 1], at(0)), "unit_ids")
	refused(board, board.plan_group_move.bind([1], at(99)), "OUT_OF_BOUNDS")


func test_a_group_keeps_its_order_in_a_corridor() -> void:
	var board := squad(Boards.grass(8, 1), [at(0), at(1), at(2)], 3)
	ok(board.confirm_moves(board.plan_group_move(board.get_team_units(0), at(7))))
	check_eq(positions(board), [at(3), at(4), at(5)])


func test_a_group_surrounds_an_enemy_and_goes_up_to_a_wall() -> void:
	var board := drawn("@a....#. / aa..E.#. / ......#.", 9)
	for id: int in [2, 3, 4]:
		ok(board.set_max_ap(id, 9))
	for turn in 3:
		ok(board.refresh_team(0))
		ok(board.confirm_moves(board.plan_group_move([1, 2, 3, 4], at(4, 1))))
	check_eq(positions(board).map(board.get_distance.bind(at(4, 1))), [1, 1, 1, 1, 0])
	ok(board.refresh_team(0))
	ok(board.confirm_moves(board.plan_group_move([1, 2, 3, 4], at(7, 0))))
	check(board.unit_at(at(5, 0)) != 0)
