extends "res://tests/support/board_case.gd"
## A standalone ReservationTable: starts, previews, confirms, footprints and release.

var table := table_with([ORIGIN, at(2)])


func test_a_preview_changes_no_reservation() -> void:
	var before := observe(table)
	var payload := {"code": "OK", "from_cell": ORIGIN, "to_cell": at(1), "reserved_by": 0}
	ok(table.preview_move(1, ORIGIN, at(1)), payload)
	ok(table.preview_move(1, ORIGIN, ORIGIN), {"reserved_by": 1})
	check_eq(observe(table), before)


func test_a_confirm_releases_the_old_cell_and_undo_restores_it() -> void:
	var before := table.state_hash()
	var move := {"code": "OK", "agent_id": 1, "from_cell": ORIGIN, "to_cell": at(-70, 9)}
	ok(table.confirm_move(1, ORIGIN, at(-70, 9)), move.merged({"reserved_by": 1}))
	check_eq(
		[table.reserved_by(ORIGIN), table.reserved_by(at(-70, 9))], [ReservationTable.EMPTY, 1]
	)
	ok(table.undo_last(), move)
	check_eq(table.state_hash(), before)


func test_undo_with_no_move_is_a_successful_no_op() -> void:
	var before := observe(table)
	ok(table.undo_last(), {"reason": "OK_EMPTY", "code": "OK_EMPTY"})
	check_eq(observe(table), before)


func test_a_confirm_in_place_is_a_move_that_undo_reverses() -> void:
	table.confirm_move(1, ORIGIN, at(1))
	ok(table.confirm_move(2, at(2), at(2)))
	ok(table.undo_last(), {"agent_id": 2})
	check_eq(table.reserved_by(at(1)), 1)


func test_previews_and_confirms_check_the_agent_the_start_and_then_the_target() -> void:
	for action: Callable in [table.preview_move, table.confirm_move]:
		refused(table, action.bind(0, at(5), at(2)), "INVALID_AGENT", {"at_cell": at(5)})
		var second := {"at_cell": at(2), "reserved_by": 2}
		refused(table, action.bind(1, at(2), at(2)), "INVALID_START", second)
		refused(table, action.bind(9, at(5), at(2)), "INVALID_START", {"reserved_by": 0})
		refused(table, action.bind(1, ORIGIN, at(2)), "TARGET_OCCUPIED", second)


func test_an_agent_has_one_start() -> void:
	ok(table.reserve_start(1, ORIGIN), {"code": "OK", "at_cell": ORIGIN, "reserved_by": 1})
	refused(table, table.reserve_start.bind(1, at(1)), "ALREADY_PLACED")
	refused(table, table.reserve_start.bind(1, ORIGIN, 2), "ALREADY_PLACED")
	refused(table, table.reserve_start.bind(3, at(2)), "TARGET_OCCUPIED", {"reserved_by": 2})
	refused(table, table.reserve_start.bind(-3, at(4)), "INVALID_AGENT", {"at_cell": at(4)})
	invalid(table, table.reserve_start.bind(3, at(4), 0), "size")


func test_a_large_agent_holds_four_cells_and_rejects_any_overlap() -> void:
	var block := Boards.path([0, 1, 1, 1, 0, 2, 1, 2])
	check_eq(table.footprint_cells(at(0, 1), 2), block)
	ok(table.reserve_start(3, at(0, 1), 2))
	check_eq(table.cells_of(3), block)
	var corner := {"at_cell": at(1, 2), "reserved_by": 3}
	refused(table, table.reserve_start.bind(4, at(1, 2), 2), "TARGET_OCCUPIED", corner)
	var second := {"at_cell": at(2), "reserved_by": 2}
	refused(table, table.confirm_move.bind(3, at(0, 1), at(1)), "TARGET_OCCUPIED", second)
	refused(table, table.confirm_move.bind(3, at(1, 1), at(9)), "INVALID_START")


func test_an_overlapping_move_releases_only_the_cells_left() -> void:
	table.reserve_start(3, at(0, 1), 2)
	ok(table.confirm_move(3, at(0, 1), at(1, 1)))
	check_eq(Boards.path([0, 1, 0, 2, 1, 1, 1, 2, 2, 2]).map(table.reserved_by), [0, 0, 3, 3, 3])
	check_eq(table.get_reserved_cells(3), [ORIGIN, at(2)])
	check_eq(table.get_reserved_cells().size(), 6)


func test_a_released_agent_owns_nothing() -> void:
	table.reserve_start(3, at(0, 1), 2)
	ok(table.release_agent(3), {"agent_id": 3, "released_cells": 4})
	check_eq([table.cells_of(3), table.get_reserved_cells()], [[], [ORIGIN, at(2)]])
	ok(table.release_agent(3), {"reason": "OK_EMPTY", "code": "OK_EMPTY", "released_cells": 0})
	refused(table, table.release_agent.bind(0), "INVALID_AGENT", {"at_cell": at(-1, -1)})


func test_bounds_hold_whole_footprints() -> void:
	refused(table, table.set_bounds.bind(Rect2i(0, 0, 2, 2)), "OUT_OF_BOUNDS")
	ok(table.set_bounds(Rect2i(-1, 0, 4, 3)))
	refused(table, table.confirm_move.bind(2, at(2), at(3)), "OUT_OF_BOUNDS")
	refused(table, table.reserve_start.bind(3, at(2, 1), 2), "OUT_OF_BOUNDS")
	refused(table, table.claim.bind(1, at(-2)), "OUT_OF_BOUNDS")
	refused(table, table.reserve_route.bind(2, [at(2), at(3), at(2)]), "OUT_OF_BOUNDS")
	ok(table.confirm_move(1, ORIGIN, at(-1, 2)))


func test_a_move_cannot_be_undone_to_outside_newer_bounds() -> void:
	table.confirm_move(1, ORIGIN, at(1))
	ok(table.set_bounds(Rect2i(1, 0, 2, 1)))
	refused(table, table.undo_last, "UNDO_STATE_MISMATCH")


func test_the_lowest_id_wins_a_single_cell_in_any_order() -> void:
	var big := (1 << 32) + 3
	var cells: Array[Vector2i] = [at(1), at(1)]
	check_eq(table.resolve_single_cell_requests(PackedInt32Array([10, 20]), cells), [1, 0])
	check_eq(table.resolve_single_cell_requests(PackedInt64Array([big, 20]), cells), [0, 1])
	check_eq(table.resolve_single_cell_requests([7, 7.0], cells), [1, 0])
	check_eq(typeof(table.resolve_single_cell_requests([], [])), TYPE_PACKED_BYTE_ARRAY)


func test_an_invalid_request_defeats_nobody() -> void:
	table.reserve_start(5, at(5))
	check_eq(table.resolve_single_cell_requests([2, 5], [at(5), at(5)]), [0, 1])
	check_eq(table.resolve_single_cell_requests([0, -1, 3], [at(1), at(1), at(1)]), [0, 0, 1])


func test_an_agent_wins_at_most_once() -> void:
	check_eq(table.resolve_single_cell_requests([1, 1, 2], [at(7), at(8), at(8)]), [1, 0, 1])


func test_requests_of_unequal_length_all_lose() -> void:
	check_eq(may_log(table.resolve_single_cell_requests.bind([1, 2], [at(1)])), [0, 0])


func test_an_id_above_32_bits_is_its_own_agent() -> void:
	var big := (1 << 32) + 1
	ok(table.reserve_start(big, at(1)))
	ok(table.confirm_move(big, at(1), at(3)), {"reserved_by": big})
	check_eq([table.reserved_by(ORIGIN), table.reserved_by(at(3))], [1, big])


func test_a_save_does_not_depend_on_insertion_order() -> void:
	var other := ReservationTable.new()
	other.reserve_start(2, at(9))
	other.reserve_start(1, ORIGIN)
	other.confirm_move(2, at(9), at(2))
	check_eq(other.save_state(), table.save_state())
	check_eq(other.state_hash(), table.state_hash())


func test_a_size_may_be_a_vector() -> void:
	var standalone := ReservationTable.new()
	check_eq(standalone.footprint_cells(ORIGIN, Vector2i(2, 1)), [ORIGIN, at(1)])
	check_eq(standalone.footprint_cells(ORIGIN, 2.0).size(), 4)
	check_eq(logged(standalone.footprint_cells.bind(ORIGIN, "large")), [])
	ok(standalone.reserve_start(1, ORIGIN, Vector2i(1, 2)))
	check_eq(standalone.cells_of(1), [ORIGIN, at(0, 1)])
	invalid(standalone, standalone.reserve_start.bind(2, at(5), Vector2i(0, 1)), "size")
