extends "res://tests/support/board_case.gd"
## Cells beside an enemy. Unit 1 walks along row 0, past an enemy at (2, 1).

var board := Boards.with_unit([".....", "##.##"], 9)


func _init() -> void:
	board.add_unit(2, at(2, 1), 1, {}, 1)


func test_zones_are_off_by_default() -> void:
	ok(board.quote_move_to(1, at(4)), {"cost": 4 * ONE})


func test_stop_ends_the_route_and_a_later_move_may_leave() -> void:
	board.set_rules({"zone_of_control": "stop"})
	check_eq(board.movement_range(1).get_cells(), Boards.along([0, 1, 2]))
	var onward := board.quote_move.bind(1, Boards.along([0, 1, 2, 3]))
	refused(board, onward, "PATH_BLOCKED", {"occupied_by": 2})
	refused(board, board.quote_move_to.bind(1, at(4)), "NO_PATH")
	check_eq(walk(board, 1, at(2)).remaining_ap, 7)
	check_eq(walk(board, 1, at(4)).remaining_ap, 5)


func test_exhaust_spends_the_remaining_ap_and_undo_refunds_it() -> void:
	board.set_rules({"zone_of_control": "exhaust"})
	ok(board.quote_move_to(1, at(2)), {"cost": 2 * ONE, "remaining_ap": 0})
	check_has(walk(board, 1, at(2)), {"spent_ap": 9, "remaining_ap": 0})
	ok(board.undo_last_move(), {"restored_ap": 9})
	ok(board.confirm_move_until(1, board.quote_move_to(1, at(2)), 1), {"remaining_ap": 8})


func test_a_zone_cost_is_added_on_entry() -> void:
	board.set_rules({"zoc_cost": 1.5})
	ok(board.quote_move_to(1, at(4)), {"cost": 4 * ONE + 1536})
	check_eq(board.path_cost(Boards.along([0, 1, 2]), {}), 2 * ONE)


func test_profiles_and_teams_switch_a_zone_off() -> void:
	board.set_rules({"zone_of_control": "stop", "zoc_cost": 1})
	var switches := [
		board.set_profile.bind(1, {"ignores_zoc": true}),
		board.set_profile.bind(2, {"exerts_zoc": false}),
		board.set_team.bind(2, 0),
		board.remove_unit.bind(2),
	]
	for switch: Callable in switches:
		ok(switch.call())
		ok(board.quote_move_to(1, at(4)), {"cost": 4 * ONE})
		board.undo()
		check(not board.quote_move_to(1, at(4)).ok)


func test_any_cell_of_a_large_unit_enters_a_zone() -> void:
	board.set_rules({"zone_of_control": "stop"})
	board.set_profile(1, {"size": Vector2i(2, 1)})
	check_eq(board.movement_range(1).get_cells(), Boards.along([0, 1]))


func test_simultaneous_moves_meet_the_zones_of_starting_positions() -> void:
	board = Boards.with_unit([".....", "##.##", "##.##"], 9, {}, {"zoc_cost": 2})
	board.add_unit(2, at(2, 1), 9, {"ignores_zoc": true}, 1)
	var orders := [
		{"unit_id": 1, "path": Boards.along([0, 1, 2, 3])},
		{"unit_id": 2, "path": [at(2, 1), at(2, 2)]},
	]
	var plan := ok(board.resolve_moves(orders), {"all_arrived": true})
	check_eq(pluck(plan.moves, "required_ap"), [5, 1])
	ok(board.confirm_moves(plan))
	check_eq(board.get_unit(1).ap, 4)


func test_waiting_in_a_zone_does_not_let_an_order_walk_on() -> void:
	board.set_rules({"zone_of_control": "stop"})
	var order := {"unit_id": 1, "path": Boards.along([0, 1, 2, 2, 3]), "target_cell": at(3)}
	check_has(board.resolve_moves([order]).moves[0], {"reason": "PATH_BLOCKED"})
	check_has(board.plan_moves([order]).moves[0], {"reason": "NO_PATH"})


func test_a_batch_exhausts_only_a_unit_that_reaches_the_zone() -> void:
	board.set_rules({"zone_of_control": "exhaust"})
	board.add_unit(3, at(3), 9, {})
	var orders := [
		{"unit_id": 1, "path": Boards.along([0, 1, 2])}, {"unit_id": 3, "path": [at(3), at(2)]}
	]
	ok(board.confirm_moves(board.resolve_moves(orders)))
	check_eq([board.get_unit(1).ap, board.get_unit(3).ap], [8, 0])
