extends "res://tests/support/board_case.gd"
## add_unit_from, the inverse of get_unit.

var board := Boards.ascii(["..........#", "..........."])


func test_a_unit_comes_back_exactly_as_one_entry_and_one_event() -> void:
	board.add_unit(7, ORIGIN, 5, {"size": 2, "cost_overrides": {"grass": 0.3}, "max_climb": -1}, 2)
	board.confirm_move_until(7, board.quote_move_to(7, at(4)), 1)
	board.set_vision(7, 3)
	board.set_initiative(7, -4)
	board.face(7, at(1, 9))
	board.set_hidden(7, 0, true)
	board.set_unit_data(7, "bag", {"keys": [1, 2], "at": at(3)})
	board.set_board_data("reserve", board.get_unit(7))
	var unit := board.get_unit(7)
	board.remove_unit(7)
	board.load_state(board.save_state())
	var events := []
	board.board_events.connect(func(more): events.append_array(more))
	ok(board.add_unit_from(board.get_board_data("reserve")), {"unit_id": 7, "cell": at(1)})
	check_eq(board.get_unit(7), unit)
	check_eq(pluck(events, "kind"), ["added", "hidden"])
	board.undo()
	check(not board.can_undo() and not board.has_unit(7))


func test_a_new_id_is_above_every_id_that_the_board_has_had() -> void:
	var record := {"cell": ORIGIN, "max_ap": 2}
	ok(board.add_unit_from(record), {"unit_id": 1, "remaining_ap": 2})
	board.add_unit(40, at(1), 1, {})
	board.undo()
	board.add_unit(9, at(1), 1, {})
	for id in [1, 9]:
		board.remove_unit(id)
	board.load_state(board.save_state())
	ok(board.duplicate_board_for(0).add_unit_from(record), {"unit_id": 10})
	ok(board.add_unit_from(record), {"unit_id": 10})


func test_it_explores_only_with_its_own_vision() -> void:
	board.set_rules({"fog": true, "vision": 8})
	ok(board.add_unit_from({"cell": ORIGIN, "max_ap": 1, "vision": 1}))
	check_eq(board.get_explored_cells(0), [ORIGIN, at(1), at(0, 1)])


func test_a_bad_record_is_refused() -> void:
	var good := {"cell": ORIGIN, "max_ap": 2}
	invalid(board, board.add_unit_from.bind({"max_ap": 2}), "cell")
	var slips := {"hp": 3, "facing": 4, "ap": -1, "hidden_from": [0], "data": {"node": self}}
	for key: String in slips:
		invalid(board, board.add_unit_from.bind(good.merged({key: slips[key]})), key.left(6))
	var turret := {"cell": at(10), "max_ap": 0}
	refused(board, board.add_unit_from.bind(turret), "TERRAIN_FORBIDDEN")
	ok(board.add_unit_from(turret, true))
