extends "res://tests/support/marked_case.gd"

const STANDING := {"after_moving": false}


func test_what_blocks_sight_and_what_does_not() -> void:
	var board := drawn("@~Ef..", 0)
	ok(board.set_height(at(1), 1))
	check(board.has_sight(ORIGIN, at(5)), "neither water, a unit nor a low rise")
	ok(board.set_rules({"opaque_terrains": ["forest"]}))
	check_eq(board.visible_cells(ORIGIN, 1 << 60), Boards.along([0, 1, 2, 3]))
	ok(board.set_blocked(at(2), true))
	check_eq(board.visible_cells(ORIGIN, 9), Boards.along([0, 1, 2]))
	ok(board.set_edge_blocked(at(1), at(2), true))
	check_eq([board.has_sight(ORIGIN, at(2)), board.has_sight(ORIGIN, at(-1))], [false, false])
	check(not Boards.ascii([". ."]).has_sight(ORIGIN, at(2)), "an unpainted cell")


func test_a_minimum_range_origins_and_height() -> void:
	var board := drawn("..@.....", 1)
	var bow := {"min_range": 3, "max_range": 4}
	check_eq(board.attack_cells(1, bow), Boards.along([0, 4, 5, 6, 7]))
	check_eq(board.attack_origins(1, at(5), bow), Boards.along([2, 1]))
	check_eq(board.attack_cells(1, {}), Boards.along([0, 1, 2, 3, 4]))
	ok(board.set_height(at(3), 2))
	check_eq(board.attack_cells(1, {"after_moving": false, "max_height": 1.5}), [at(1)])
	check_eq(board.attack_cells(1, {"after_moving": false}), [at(1)])
	check_eq(board.attack_cells(1, {"after_moving": false, "max_height": -1}), [at(1), at(3)])


func test_an_approach_ends_beside_its_target_and_not_behind_a_friend() -> void:
	var board := drawn("..... / @..aE / .....", 9)
	var quote := ok(board.quote_approach(1, at(4, 1), {}), {"turns": 1})
	check(quote.target_cell in [at(4, 0), at(4, 2)])
	ok(board.confirm_move(1, quote))
	ok(board.quote_approach(1, at(4, 1), {}), {"turns": 1, "path": [quote.target_cell]})


func test_an_approach_queues_when_only_units_bar_the_way() -> void:
	var board := drawn("@..aE", 9)
	ok(board.quote_approach(1, at(4), {}), {"target_cell": at(2), "blocked_by": 2})
	ok(board.set_blocked(at(1), true))
	ok(board.quote_approach(1, at(4), {}), {"target_cell": ORIGIN, "turns": 0})


func test_threats_count_and_name_their_attackers_at_full_ap() -> void:
	var board := drawn("@..E.E / ......", 9)
	ok(board.set_max_ap(3, 1))
	var threats := board.get_threats({3: {}, 2: {}, 99: {}}, 1)
	check_eq([threats.get_count(at(4)), threats.get_attackers(at(4))], [2, [2, 3]])
	check_eq(Array(threats.get_counts()), [] + threats.get_cells().map(threats.get_count))
	check_eq([threats.get_count(at(-9)), threats.get_attackers(Vector2i.MAX)], [0, []])
	ok(board.quote_safest_move(1, at(4, 1), threats), {"danger": 2})
	logged(var_to_bytes_with_objects.bind(threats))


func test_a_bad_attack_is_refused() -> void:
	var board := drawn("@.", 9)
	var causes := {
		"range": {"range": 2}, "min_range": {"min_range": 2}, "max_range": {"max_range": -1}
	}
	for cause: String in causes:
		invalid(board, board.quote_approach.bind(1, at(1), causes[cause]), cause)
		check_eq(logged(board.attack_cells.bind(1, causes[cause])), [])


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


func test_an_enemy_advances_on_a_target_that_it_cannot_reach() -> void:
	for bar: String in ["water", "door"]:
		var board := drawn("@.....E", 3)
		ok(board.set_blocked(at(4), true) if bar == "door" else board.set_cell(at(4), bar, -1))
		ok(board.quote_approach(1, at(6), {}), {"target_cell": at(3), "turns": 0})


func test_an_attack_that_cannot_follow_a_move_takes_a_turn_more() -> void:
	var board := drawn("@..E", 3)
	ok(board.quote_approach(1, at(3), STANDING), {"target_cell": at(2), "turns": 2})
	ok(board.quote_approach(1, at(1), STANDING), {"target_cell": ORIGIN, "turns": 1})
