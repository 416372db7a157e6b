extends "res://tests/support/board_case.gd"
## Routes reserved in space and time. Agent 1 heads east along row 0, and agent 2 crosses it.

var table := table_with([ORIGIN, at(2, -2)])
var east := Boards.along([0, 1, 2, 3])
var south := Boards.path([2, -2, 2, -1, 2, 0, 2, 1])


func test_a_route_holds_each_cell_at_its_tick_and_the_last_for_ever() -> void:
	var before := observe(table)
	ok(table.preview_route(1, east, 2), {"to_cell": at(3), "tick": 5})
	check_eq(observe(table), before)
	ok(table.reserve_route(1, east, 2))
	check_eq(table.get_route(1), Boards.along([0, 0, 0, 1, 2, 3]))
	for tick in 9:
		for x in 4:
			check_eq(table.reserved_at(at(x), tick), int(x == clampi(tick - 2, 0, 3)))
	check_eq([table.reserved_at(at(3), 1 << 40), table.reserved_at(at(2, -2), 1 << 40)], [1, 2])


func test_a_crossing_conflicts_unless_one_waits() -> void:
	table.reserve_route(1, east)
	var conflict := {"tick": 2, "at_cell": at(2), "reserved_by": 1}
	refused(table, table.preview_route.bind(2, south), "CELL_CONFLICT", conflict)
	refused(table, table.reserve_route.bind(2, south), "CELL_CONFLICT", conflict)
	ok(table.preview_route(2, south, 1))
	ok(table.reserve_route(2, south.slice(0, 2) + south.slice(1)))


func test_a_route_may_not_end_where_another_passes_later() -> void:
	table.reserve_route(1, east, 5)
	var parked := table.reserve_route.bind(2, south.slice(0, 3))
	refused(table, parked, "CELL_CONFLICT", {"tick": 7, "at_cell": at(2)})


func test_a_fast_agent_may_follow_but_not_catch_a_slow_one() -> void:
	table = table_with([ORIGIN, at(1)])
	refused(table, table.reserve_route.bind(1, east), "CELL_CONFLICT", {"tick": 1})
	table.reserve_route(2, Boards.along([1, 2, 2, 3, 4]))
	refused(table, table.reserve_route.bind(1, east), "CELL_CONFLICT", {"tick": 2})
	ok(table.reserve_route(1, Boards.along([0, 1, 1, 2, 3])))


func test_head_on_swaps_and_crossing_diagonals_are_edge_conflicts() -> void:
	table = table_with([ORIGIN, at(2), at(0, 1)])
	table.reserve_route(2, Boards.path([2, 0, 1, 0, 1, 0, 1, 1]))
	var head_on := table.reserve_route.bind(3, Boards.path([0, 1, 1, 1, 1, 1, 1, 0]))
	refused(table, head_on, "EDGE_CONFLICT", {"tick": 3, "reserved_by": 2})
	var board := squad(Boards.grass(2, 2), [ORIGIN, at(1)], 9, {"diagonals": "always"})
	for view: ReservationTable in [board.get_reservation_table(), table_with([ORIGIN, at(1)])]:
		ok(view.reserve_route(1, [ORIGIN, at(1, 1)]))
		refused(view, view.reserve_route.bind(2, [at(1), at(0, 1)]), "EDGE_CONFLICT", {"tick": 1})


func test_a_large_agent_reserves_its_footprint_at_every_tick() -> void:
	table.reserve_start(3, at(0, -4), 2)
	var through := table.reserve_route.bind(3, Boards.path([0, -4, 1, -4, 1, -3, 1, -4]))
	refused(table, through, "CELL_CONFLICT", {"tick": 2, "at_cell": at(2, -2), "reserved_by": 2})


func test_a_route_starts_on_the_agents_cell_and_not_in_the_past() -> void:
	refused(table, table.reserve_route.bind(1, south), "INVALID_START")
	invalid(table, table.reserve_route.bind(1, east, -1), "start_tick")
	invalid(table, table.advance.bind(-1), "ticks")


func test_advancing_moves_agents_and_drops_the_past() -> void:
	table.reserve_route(1, east)
	table.reserve_route(2, south, 1)
	var before := table.state_hash()
	var changes: Array = ok(table.advance(2)).changed_units
	check_eq(pluck(changes, "to_cell"), [at(2), at(2, -1)])
	check_eq([table.reserved_by(at(2)), table.reserved_at(at(2), 1)], [1, 2])
	ok(table.advance(999))
	check_eq([table.get_reserved_cells(), table.get_route(1)], [[at(3), at(2, 1)], []])
	check_eq(table.state_hash(), table_with([at(3), at(2, 1)]).state_hash())
	table.undo()
	table.undo()
	check_eq(table.state_hash(), before)


func test_no_write_leaves_an_agent_standing_on_a_future_route() -> void:
	var board := squad(Boards.grass(4, 3), [ORIGIN, at(2, 1), at(1)])
	table = board.get_reservation_table()
	table.reserve_route(3, [at(1), at(1, 1)])
	ok(table.reserve_route(1, east))
	var board_writes := [
		board.add_unit.bind(4, at(2), 1, {}),
		board.place_unit.bind(2, at(2)),
		board.swap_units.bind(2, 3),
		board.confirm_move.bind(2, board.quote_move(2, [at(2, 1), at(2)])),
	]
	for write: Callable in board_writes:
		refused(board, write, "CELL_CONFLICT")
	var table_writes := [
		table.release_route.bind(3),
		table.reserve_start.bind(4, at(3)),
		table.confirm_move.bind(2, at(2, 1), at(2)),
	]
	for write: Callable in table_writes:
		refused(table, write, "CELL_CONFLICT", {"reserved_by": 1})
	var batch := table.confirm_requests([{"agent_id": 2, "to_cell": at(2)}])
	check_has(batch.results[0], {"code": "CELL_CONFLICT"})


func test_moving_by_other_means_or_leaving_ends_a_route() -> void:
	table.reserve_route(1, east)
	var endings := [
		table.confirm_move.bind(1, ORIGIN, at(0, 5)),
		table.release_route.bind(1),
		table.release_agent.bind(1),
	]
	for ending: Callable in endings:
		ok(ending.call())
		check_eq([table.get_route(1), table.reserved_at(at(3), 3)], [[], 0])
		table.undo()
		check_eq(table.get_route(1), east)


func test_a_route_and_anothers_claim_cannot_share_a_destination() -> void:
	table.claim(2, at(3))
	refused(table, table.reserve_route.bind(1, east), "TARGET_OCCUPIED", {"reserved_by": 2})
	table.claim(2, at(2))
	ok(table.reserve_route(1, east))
	for tick in 3:
		ok(table.advance())
		ok(ReservationTable.new().load_state(table.save_state()))
