extends "res://tests/support/marked_case.gd"


func test_a_hidden_unit_leaves_no_hole_and_no_name() -> void:
	var board := drawn("@.h..", 4)
	check_eq(ap_left(board).size(), 5)
	ok(board.quote_move_to(1, at(2)), {"target_occupied": false, "occupied_by": 0})
	var copy := board.duplicate_board_for(0)
	check_eq(board.quote_trip(1, at(2)), copy.quote_trip(1, at(2)))
	check_eq([board.unit_at(at(2)), copy.unit_at(at(2)), board.is_hidden(2, 0)], [2, 0, true])
	check_eq(board.get_threats({2: {}}, 1).get_cells(), [])


func test_a_bump_falls_back_past_an_ally_and_cannot_be_taken_back() -> void:
	var board := drawn("@.ah.T", 6)
	var before := board.state_hash()
	var stopped := {"target_cell": at(1), "remaining_ap": 5, "interrupted": true, "revealed": [3]}
	check_has(walk(board, 1, at(5)), stopped)
	check(not board.is_hidden(3, 0))
	refused(board, board.undo_last_move, "UNDO_BARRED", {"unit_id": 1})
	ok(board.undo())
	check_eq(board.state_hash(), before)


func test_a_unit_that_may_pass_enemies_reveals_nobody() -> void:
	var board := drawn("@.h.T", 5, {"pass_enemies": true})
	check_has(walk(board, 1, at(4)), {"target_cell": at(4), "interrupted": false, "revealed": []})


func test_an_adjacent_ambush_takes_all_ap_even_on_the_destination() -> void:
	var board := drawn("@.. / .h.", 9, {}, {"ambush": "adjacent"})
	check_has(walk(board, 1, at(1)), {"target_cell": at(1), "spent_ap": 9, "revealed": [2]})


func test_those_behind_a_stopped_unit_stop_too() -> void:
	var board := drawn("a@..h..", 9)
	ok(board.set_ap(2, 9))
	var plan := board.plan_moves(
		[{"unit_id": 1, "target_cell": at(6)}, {"unit_id": 2, "target_cell": at(5)}]
	)
	check(plan.all_arrived)
	var made: Array = ok(board.confirm_moves(plan)).moves
	check_eq(
		[pluck(made, "target_cell"), pluck(made, "spent_ap"), pluck(made, "revealed")],
		[[at(3), at(2)], [2, 2], [[3], []]]
	)


func test_the_referee_sees_everything() -> void:
	var board := drawn("@.h.", 9)
	var plan := board.resolve_moves([{"unit_id": 1, "path": Boards.along([0, 1, 2, 3])}])
	check_has(plan.moves[0], {"target_cell": at(1), "blocked_by": 2})


func test_hiding_and_its_rules_are_state() -> void:
	var board := Boards.with_unit([".."], 5)
	var plain := board.save_state()
	var rules := MovementRules.new()
	rules.opaque_terrains = ["wall", 7]
	is_state(board, board.set_hidden.bind(1, -5, true))
	is_state(board, board.set_rules.bind(rules))
	is_state(board, board.set_rules.bind({"ambush": "adjacent"}))
	check_has(board.get_rules(), {"ambush": "adjacent", "opaque_terrains": ["7", "wall"]})
	invalid(board, board.set_hidden.bind(1, 0, true), "own team")
	board.set_team(1, -5)
	board.set_team(1, 0)
	board.set_rules(MovementRules.new())
	check_eq(board.save_state(), plain)


func test_zones_and_ambushes_do_not_reach_through_a_thin_wall() -> void:
	for case: Array in [["E", {"zone_of_control": "stop"}], ["h", {"ambush": "adjacent"}]]:
		var board := drawn("@... / .%s.." % case[0], 3, {}, case[1])
		for x in 4:
			ok(board.set_edge_blocked(at(x), at(x, 1), true))
		check_has(walk(board, 1, at(3)), {"target_cell": at(3), "interrupted": false})


func test_a_copy_for_a_team_does_not_say_whom_others_cannot_see() -> void:
	var board := drawn("@.E.n", 4)
	var plain := board.duplicate_board_for(0).save_state()
	ok(board.set_hidden(2, 2, true))
	check_eq(board.duplicate_board_for(0).save_state(), plain)
