extends "res://tests/support/board_case.gd"
## A board and its table are two views of one state. Claims show in both.

var board := squad(["....#", "....."], [ORIGIN, at(0, 1)], 6)
var table := board.get_reservation_table()


func test_both_views_share_occupancy_revision_and_history() -> void:
	walk(board, 1, at(2))
	check_eq([table.reserved_by(ORIGIN), table.reserved_by(at(2))], [0, 1])
	check_eq(observe(table), observe(board))
	ok(table.undo_last(), {"agent_id": 1, "from_cell": ORIGIN, "to_cell": at(2)})
	check_has(board.get_unit(1), {"cell": ORIGIN, "ap": 6})
	table.history_limit = 3
	check_eq(board.history_limit, 3)


func test_the_view_adds_pushes_and_removes_units() -> void:
	ok(table.reserve_start(3, at(1), 2))
	ok(board.get_unit(3), {"team": 0, "ap": 0, "max_ap": 0})
	ok(table.release_agent(3))
	ok(table.confirm_move(1, ORIGIN, at(4)))
	check_has(board.get_unit(1), {"cell": at(4), "ap": 6})
	check_eq(board.get_unit_ids(), [1, 2])
	refused(table, table.confirm_move.bind(1, at(4), at(5)), "OUT_OF_BOUNDS")
	invalid(table, table.set_bounds.bind(Rect2i(0, 0, 9, 9)))
	ok(board.undo_last_move(), {"restored_cell": ORIGIN, "restored_ap": 0})


func test_the_view_outlives_the_board() -> void:
	var gone: WeakRef = weakref(board)
	board = null
	check_eq(gone.get_ref(), null)
	ok(table.confirm_move(1, ORIGIN, at(1)))
	ok(table.undo())


func test_a_claim_may_be_passed_but_not_stopped_on() -> void:
	ok(table.claim(2, at(1)), {"at_cell": at(1)})
	check_eq([table.claimed_by(at(1)), table.reserved_by(at(1)), board.unit_at(at(1))], [2, 0, 0])
	var stop := board.confirm_move.bind(1, board.quote_move_to(1, at(1)))
	refused(board, stop, "TARGET_OCCUPIED", {"occupied_by": 2})
	refused(board, board.place_unit.bind(1, at(1)), "TARGET_OCCUPIED")
	refused(board, board.add_unit.bind(3, at(1), 1, {}), "TARGET_OCCUPIED")
	for action: Callable in [table.claim.bind(1, at(1)), table.confirm_move.bind(1, ORIGIN, at(1))]:
		refused(table, action, "TARGET_OCCUPIED", {"reserved_by": 2})
	check_eq(walk(board, 1, at(2)).path, Boards.along([0, 1, 2]))
	walk(board, 2, at(1))


func test_an_agent_has_one_claim_for_its_whole_footprint() -> void:
	table.release_agent(2)
	board.set_profile(1, {"size": 2})
	table.claim(1, at(1))
	check_eq(table.claimed_by(at(2, 1)), 1)
	ok(table.claim(1, at(3)))
	check_eq([table.claimed_by(at(2, 1)), table.claimed_by(at(4, 1))], [0, 1])


func test_moving_leaving_and_releasing_end_a_claim_and_undo_restores_it() -> void:
	table.claim(1, at(3))
	var endings := [
		walk.bind(board, 1, at(1)),
		board.place_unit.bind(1, at(1)),
		board.swap_units.bind(1, 2),
		board.remove_unit.bind(1),
		table.release_claim.bind(1),
		table.clear_claims,
	]
	for ending: Callable in endings:
		ok(ending.call())
		check_eq(table.claimed_by(at(3)), 0)
		ok(board.undo())
		check_eq(table.claimed_by(at(3)), 1)


func test_a_claim_stales_every_quote() -> void:
	var quote := board.quote_move_to(1, at(1))
	table.claim(2, at(3, 1))
	refused(board, board.confirm_move.bind(1, quote), "STALE_PREVIEW")


func test_the_first_free_cell_is_claimed() -> void:
	table.claim(2, at(1))
	ok(table.claim_first_free(1, [at(0, 1), at(9), at(1), at(2), at(3)]), {"at_cell": at(2)})
	var taken := table.claim_first_free.bind(1, [at(1), at(0, 1)])
	refused(table, taken, "TARGET_OCCUPIED", {"at_cell": at(1), "reserved_by": 2})
	refused(table, table.claim_first_free.bind(1, []), "NO_PATH")
	refused(table, table.claim.bind(9, at(3)), "UNKNOWN_UNIT")
	ok(table.clear_claims(), {"released_claims": 2})


func test_a_copy_is_independent_and_of_the_same_class() -> void:
	table.claim(1, at(3))
	var before := observe(board)
	var copy := board.duplicate_board()
	check_eq([copy.state_hash(), copy.can_undo()], [board.state_hash(), false])
	copy.set_cell(at(1), "mud", 2)
	copy.set_blocked(at(2), true)
	walk(copy, 1, at(3))
	var table_copy := table.duplicate_board()
	check(table_copy is ReservationTable)
	ok(table_copy.release_agent(1))
	check_eq(observe(board), before)
	board.set_cell(at(1), "ice", 3)
	check_has(copy.get_cell(at(1)), {"terrain": "mud"})
