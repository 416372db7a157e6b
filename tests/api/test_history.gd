extends "res://tests/support/board_case.gd"
## Undo, redo, groups, limits and the undoing of a move from under later writes.

var board := squad(Boards.grass(9, 2), [ORIGIN, at(0, 1)], 6)
var table := board.get_reservation_table()
var start := board.state_hash()


func _init() -> void:
	board.clear_history()


func test_every_write_is_one_entry_that_is_undone_and_redone_exactly() -> void:
	var writes := [
		board.set_rules.bind({"diagonals": "always"}),
		board.set_cell.bind(at(-1), "mud", 2),
		board.set_blocked.bind(at(8), true),
		board.set_edge_blocked.bind(at(7), at(7, 1), true),
		board.add_link.bind(at(6), at(8, 1), 2),
		board.remove_link.bind(at(6), at(8, 1)),
		board.add_unit.bind(3, at(5), 4, {"size": 2}, 1),
		board.set_profile.bind(3, {}),
		board.set_team.bind(3, 2),
		board.set_max_ap.bind(3, 9),
		board.spend_ap.bind(3, 1),
		board.set_ap.bind(3, 12),
		board.refresh_ap.bind(3),
		board.place_unit.bind(3, at(4)),
		board.swap_units.bind(1, 2),
		walk.bind(board, 2, at(1)),
		table.claim.bind(3, at(5)),
		table.reserve_route.bind(1, [at(0, 1), at(1, 1), at(2, 1)]),
		table.advance,
		table.release_route.bind(1),
		table.confirm_requests.bind([{"agent_id": 1, "to_cell": ORIGIN}]),
		board.remove_unit.bind(3),
	]
	var hashes := [start]
	var revisions := [board.get_board_revision()]
	var run := func(action: Callable) -> String:
		ok(action.call())
		check(board.get_board_revision() > revisions[-1], str(action))
		revisions.append(board.get_board_revision())
		return board.state_hash()
	for write: Callable in writes:
		hashes.append(run.call(write))
		check(hashes[-1] != hashes[-2], str(write))
	for index in writes.size():
		check_eq(run.call(board.undo), hashes[-2 - index])
	refused(board, board.undo, "NOTHING_TO_UNDO")
	for index in writes.size():
		check_eq(run.call(table.redo), hashes[index + 1])
	refused(table, table.redo, "NOTHING_TO_REDO")


func test_undo_and_redo_tell_sprites_what_changed() -> void:
	walk(board, 1, at(2))
	var moved := {"unit_id": 1, "added": false, "removed": false}
	check_has(board.undo().changed_units[0], moved.merged({"from_cell": at(2), "to_cell": ORIGIN}))
	check_has(board.redo().changed_units[0], moved.merged({"from_cell": ORIGIN, "to_cell": at(2)}))
	board.remove_unit(1)
	check_has(board.undo().changed_units[0], {"added": true, "removed": false, "to_cell": at(2)})
	check_has(board.redo().changed_units[0], {"added": false, "removed": true, "from_cell": at(2)})
	board.set_blocked(at(4), true)
	ok(board.undo(), {"changed_cells": [at(4)], "changed_units": []})


func test_a_write_ends_redo_and_a_refusal_does_not() -> void:
	board.spend_ap(1, 1)
	board.undo()
	refused(board, board.spend_ap.bind(1, 99), "INSUFFICIENT_AP")
	check(board.can_redo())
	board.spend_ap(1, 2)
	check(not board.can_redo())


func test_nested_groups_are_one_entry_and_an_inner_cancel_keeps_the_outer() -> void:
	ok(board.begin_group())
	walk(board, 1, at(1))
	ok(table.begin_group())
	walk(board, 2, at(1, 1))
	check_has(ok(board.cancel_group()).changed_units[0], {"unit_id": 2, "to_cell": at(0, 1)})
	board.begin_group()
	board.spend_ap(2, 1)
	ok(board.end_group())
	for action: Callable in [board.undo, board.redo, board.undo_last_move]:
		refused(board, action, "GROUP_OPEN")
	ok(table.end_group())
	check_eq(positions(board), [at(1), at(0, 1)])
	ok(board.undo_last_move())
	check_eq([board.state_hash(), board.can_undo()], [start, false])
	refused(board, board.end_group, "NO_OPEN_GROUP")
	refused(board, board.cancel_group, "NO_OPEN_GROUP")


func test_an_empty_or_cancelled_group_leaves_no_entry() -> void:
	board.begin_group()
	board.end_group()
	board.begin_group()
	board.remove_unit(1)
	var revision := board.get_board_revision()
	board.cancel_group()
	check_eq([board.state_hash(), board.can_undo(), board.can_redo()], [start, false, false])
	check(board.get_board_revision() > revision)


func test_the_history_limit_keeps_the_latest_entries() -> void:
	check_eq([board.history_limit, ReservationTable.new().history_limit], [1024, 1024])
	for ap in 5:
		board.set_ap(1, ap)
	board.history_limit = 2
	logged(board.set_history_limit.bind(-1))
	check_eq([board.undo().ok, board.undo().ok, board.undo().ok], [true, true, false])
	check_eq(board.get_unit(1).ap, 2)


func test_with_no_history_a_group_can_still_be_cancelled() -> void:
	board.history_limit = 0
	board.begin_group()
	walk(board, 1, at(1))
	ok(board.cancel_group())
	check_eq(board.state_hash(), start)
	walk(board, 1, at(1))
	refused(board, board.undo_last_move, "NOTHING_TO_UNDO")


func test_clearing_the_history_is_a_barrier_even_inside_a_group() -> void:
	board.begin_group()
	walk(board, 1, at(1))
	ok(board.clear_history())
	walk(board, 1, at(2))
	ok(board.cancel_group())
	check_eq([board.get_unit(1).cell, board.can_undo()], [at(1), false])


func test_a_move_is_not_undone_over_a_later_write_that_touches_it() -> void:
	walk(board, 1, at(2))
	var writes := [
		board.add_unit.bind(3, ORIGIN, 1, {}),
		board.place_unit.bind(1, at(5)),
		board.remove_unit.bind(1),
		board.spend_ap.bind(1, 1),
		board.set_profile.bind(1, {"size": 2}),
		table.claim.bind(2, ORIGIN),
		table.reserve_route.bind(2, [at(0, 1), ORIGIN, at(1)]),
		table.reserve_route.bind(1, [at(2), at(3)]),
	]
	for write: Callable in writes:
		ok(write.call())
		refused(board, board.undo_last_move, "UNDO_STATE_MISMATCH", {"history_preserved": true})
		ok(board.undo())
	ok(board.undo_last_move())


func test_a_released_agent_comes_back_only_through_undo() -> void:
	table = table_with([ORIGIN])
	table.confirm_move(1, ORIGIN, at(1))
	var moved := table.state_hash()
	table.release_agent(1)
	refused(table, table.undo_last, "UNDO_STATE_MISMATCH", {"history_preserved": true})
	ok(table.undo())
	check_eq(table.state_hash(), moved)


func test_a_move_from_last_turn_is_not_refunded() -> void:
	walk(board, 1, at(4))
	board.refresh_ap(1)
	board.spend_ap(1, 4)
	refused(board, board.undo_last_move, "UNDO_STATE_MISMATCH")
	check_eq(board.get_unit(1).ap, 2)


func test_ap_above_the_maximum_is_refunded_whole() -> void:
	board.set_ap(1, 8)
	walk(board, 1, at(3))
	ok(board.undo_last_move())
	check_eq(board.get_unit(1).ap, 8)


func test_unrelated_later_writes_stay_and_the_move_cannot_be_redone() -> void:
	walk(board, 1, at(2))
	board.set_team(2, 5)
	board.set_blocked(at(8), true)
	ok(board.undo_last_move(), {"restored_cell": ORIGIN})
	check_eq([board.get_unit(2).team, board.get_cell(at(8)).blocked], [5, true])
	refused(board, board.redo, "NOTHING_TO_REDO")
	check_eq([board.undo().ok, board.undo().ok, board.undo().ok], [true, true, false])
	check_eq(board.state_hash(), start)


func test_a_grouped_move_that_added_a_cell_is_not_undone_from_under_a_unit() -> void:
	board.begin_group()
	walk(board, 1, at(1))
	board.set_cell(at(9), "bridge", 1)
	board.end_group()
	var writes := [
		board.place_unit.bind(2, at(9)),
		board.add_link.bind(at(5), at(9), 1),
		board.set_edge_blocked.bind(at(8), at(9), true),
		board.set_blocked.bind(at(9), true),
		table.claim.bind(2, at(9)),
	]
	for write: Callable in writes:
		ok(write.call())
		refused(board, board.undo_last_move, "UNDO_STATE_MISMATCH")
		board.undo()


func test_an_interrupted_move_is_undone_and_redone_as_it_was_walked() -> void:
	ok(board.confirm_move_until(1, board.quote_move_to(1, at(4)), 2))
	var short := board.state_hash()
	board.undo()
	check_eq(board.state_hash(), start)
	board.redo()
	check_eq([board.state_hash(), board.get_unit(1).cell], [short, at(2)])
