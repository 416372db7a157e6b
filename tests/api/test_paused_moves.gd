extends "res://tests/support/board_case.gd"
## A move that is cut short and resumed costs what was quoted.


func paused() -> MoveTransaction:
	var board := Boards.with_unit(Boards.grass(5, 5), 6, {}, {"diagonals": "always"})
	var quote := ok(board.quote_move_to(1, at(4, 4)), {"required_ap": 6})
	is_state(board, board.confirm_move_until.bind(1, quote, 1))
	return board


func test_a_paused_diagonal_move_arrives_with_nothing_left() -> void:
	var board := paused()
	check_has(board.get_unit(1), {"ap": 4, "prepaid": 2 * ONE - 1448})
	check(board.movement_range(1).has_cell(at(4, 4)))
	ok(board.quote_move_to(1, at(4, 4)), {"cost": 3 * 1448, "required_ap": 4})
	ok(walk(board, 1, at(4, 4)), {"remaining_ap": 0})
	check_eq(board.get_unit(1).prepaid, 0)


func test_a_completed_move_or_a_write_of_the_ap_clears_what_was_prepaid() -> void:
	var board := paused()
	var writes := [board.spend_ap.bind(1, 0), board.set_ap.bind(1, 4), board.refresh_ap.bind(1)]
	for write: Callable in writes + [board.refresh_team.bind(0), walk.bind(board, 1, at(2, 1))]:
		ok(write.call())
		check_eq(board.get_unit(1).prepaid, 0)
		ok(board.undo())
	ok(board.set_max_ap(1, 9))
	check_eq(board.get_unit(1).prepaid, 600)


func test_an_overdraft_counts_what_was_prepaid_as_something_left() -> void:
	var board := Boards.with_unit([".rs"], 1, {}, {"last_step": "overdraft"})
	ok(board.confirm_move_until(1, board.quote_move_to(1, at(2)), 1), {"remaining_ap": 0})
	ok(walk(board, 1, at(2)), {"spent_ap": 0})


func test_a_bump_keeps_the_change_and_an_ambush_does_not() -> void:
	for ambush: String in ["bump", "adjacent"]:
		var board := Boards.with_unit([".r.."], 3, {}, {"ambush": ambush})
		ok(board.add_unit(2, at(2), 3, {}, 1))
		ok(board.set_hidden(2, 0, true))
		ok(walk(board, 1, at(3)), {"interrupted": true, "target_cell": at(1)})
		check_eq(board.get_unit(1).prepaid, 768 if ambush == "bump" else 0)


func test_events_tell_of_both_fields() -> void:
	var board := paused()
	var told := {}
	board.board_events.connect(
		func(events: Array) -> void:
			for event: Dictionary in events:
				told[event.key] = event.to
	)
	ok(board.refresh_ap(1))
	check_eq(told, {"ap": 6, "has_moved": false, "prepaid": 0})
