extends "res://tests/support/marked_case.gd"


func test_a_trip_goes_round_what_one_turn_cannot_pay_for() -> void:
	var board := drawn("@mT / .#. / ...", 2)
	var trip := ok(board.quote_trip(1, at(2)), {"turns": 3, "remaining_ap": 0})
	check_eq([trip.turn_ends, trip.path.size()], [[2, 4, 6], 7])
	check_eq(board.quote_move_toward(1, at(2)).target_cell, at(0, 2))
	ok(board.confirm_move(1, trip), {"target_cell": at(0, 2)})


func test_a_trip_crosses_zones_that_one_move_cannot() -> void:
	var board := drawn("....... / ..##E.. / ..@#..T", 5, {}, {"zone_of_control": "exhaust"})
	check_eq(board.quote_move_to(1, at(6, 2)).reason, "NO_PATH")
	ok(board.quote_trip(1, at(6, 2)), {"turns": 3, "remaining_ap": 1})


func test_leftovers_are_lost_unless_the_last_step_may_overdraw() -> void:
	ok(drawn("@ffffT", 3).quote_trip(1, at(5)), {"turns": 4})
	var board := drawn("@ffffT", 3, {}, {"last_step": "overdraft"})
	ok(board.quote_trip(1, at(5)), {"turns": 3, "remaining_ap": 2})
	ok(board.quote_move_to(1, at(2)), {"cost": 4 * ONE, "required_ap": 3})


func test_a_turn_cannot_end_on_an_ally() -> void:
	ok(drawn("@.aa.T", 3).quote_trip(1, at(5)), {"turns": 3})
	var board := drawn("@.aa.T", 2)
	refused(board, board.quote_trip.bind(1, at(5)), "NO_PATH", {"cause": "unreachable"})
	refused(board, board.quote_trip.bind(1, at(2)), "NO_PATH", {"cause": "unit"})


func test_the_first_turn_may_stand_still() -> void:
	var board := drawn("@m", 3)
	ok(board.set_ap(1, 1))
	ok(board.quote_trip(1, at(1)), {"turns": 2, "turn_ends": [0, 1]})
	ok(board.quote_trip(1, ORIGIN), {"turns": 1, "remaining_ap": 1})


func test_more_ap_buys_a_safer_move() -> void:
	var rows := "@!!!T / .!!.. / ....."
	var dangers := {}
	for cell: Vector2i in marked(rows.split(" / "), "!"):
		dangers[cell] = 1
	for ap_and_danger in [[4, 3], [6, 2], [8, 0]]:
		var board := drawn(rows, ap_and_danger[0])
		var quote := ok(board.quote_safest_move(1, at(4), dangers), {"danger": ap_and_danger[1]})
		ok(board.confirm_move(1, quote))
	var poor := drawn(rows, 3)
	refused(poor, poor.quote_safest_move.bind(1, at(4), dangers), "INSUFFICIENT_AP")
	for danger in [-1, 0.5, "1"]:
		invalid(poor, poor.quote_safest_move.bind(1, at(1), {at(1): danger}), "dangers[(1, 0)]")


func test_moving_toward_a_cell_each_turn_arrives() -> void:
	var board := Boards.with_unit([".s.", "f.."], 2)
	for turn in 3:
		ok(board.confirm_move(1, board.quote_move_toward(1, at(2))))
		board.refresh_ap(1)
	check_eq(board.get_unit(1).cell, at(2))


func test_a_trip_is_confirmed_as_this_turns_move() -> void:
	var board := drawn("@.....", 2)
	ok(board.confirm_move(1, board.quote_trip(1, at(5))), {"target_cell": at(2)})
