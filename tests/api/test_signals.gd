extends "res://tests/support/board_case.gd"
## When signals fire, and what their handlers may do.

const SIGNALS := ["board_changed", "move_confirmed", "move_undone"]

var board := squad(Boards.grass(6, 2), [ORIGIN, at(0, 1)])
var table := board.get_reservation_table()


func test_a_write_through_either_class_fires_on_both() -> void:
	var heard := [_listen(board, "board_changed"), _listen(table, "board_changed")]
	var writes := [
		board.spend_ap.bind(1, 1),
		table.claim.bind(1, at(3)),
		board.undo,
		table.redo,
		table.load_state.bind(board.save_state()),
		board.setup.bind({}),
	]
	var revisions := []
	for write: Callable in writes:
		ok(write.call())
		revisions.append(board.get_board_revision())
	check_eq(heard, [revisions, revisions])


func test_a_connection_to_an_unkept_view_lasts() -> void:
	table = null
	var heard := _listen(board.get_reservation_table(), "board_changed")
	board.spend_ap(1, 1)
	check_eq(heard.size(), 1)


func test_queries_refusals_and_copies_fire_nothing() -> void:
	var heard := SIGNALS.map(func(title: String) -> Array: return _listen(board, title))
	board.movement_range(1)
	board.confirm_move(1, board.quote_move_to(1, at(0, 1)))
	board.plan_moves([{"unit_id": 1, "target_cell": at(3)}])
	table.resolve_requests([{"agent_id": 1, "to_cell": at(3)}])
	walk(board.duplicate_board(), 1, at(1))
	check_eq(heard, [[], [], []])


func test_move_signals_fire_once_per_unit_in_batches_undo_and_redo() -> void:
	var orders := [{"unit_id": 1, "target_cell": at(2)}, {"unit_id": 2, "target_cell": at(2, 1)}]
	for source: Object in [board, table]:
		var confirmed := _listen(source, "move_confirmed")
		var undone := _listen(source, "move_undone")
		ok(board.confirm_moves(board.plan_moves(orders)))
		check_eq(pluck(confirmed, "unit_id"), [1, 2])
		check_has(confirmed[0], {"path": Boards.along([0, 1, 2]), "spent_ap": 2, "to_cell": at(2)})
		board.undo()
		check_eq(by_row(pluck(undone, "restored_cell")), [ORIGIN, at(0, 1)])
		board.redo()
		table.undo_last()
		table.confirm_requests(
			[{"agent_id": 1, "to_cell": at(1)}, {"agent_id": 2, "to_cell": at(1)}]
		)
		board.undo_last_move()
		check_eq([confirmed.size(), undone.size()], [5, 5])


func test_a_standalone_table_fires_all_three() -> void:
	table = table_with([ORIGIN])
	var heard := SIGNALS.map(func(title: String) -> Array: return _listen(table, title))
	table.confirm_move(1, ORIGIN, at(1))
	table.undo_last()
	check_eq(heard.map(func(events: Array) -> int: return events.size()), [2, 1, 1])


func test_a_handler_sees_the_commit_and_may_write() -> void:
	var seen := []
	var spring_trap := func(result: Dictionary) -> void:
		seen.append(board.get_unit(result.unit_id).cell)
		ok(table.release_agent(result.unit_id))
	board.move_confirmed.connect(spring_trap)
	check_eq(walk(board, 1, at(2)).target_cell, at(2))
	check_eq([seen, board.get_unit_ids()], [[at(2)], [2]])


func test_a_handler_may_undo_reload_or_set_up_again() -> void:
	var save := board.save_state()
	var reactions := [board.undo_last_move, table.load_state.bind(save), board.setup.bind({})]
	for source: Object in [board, table]:
		for reaction: Callable in reactions:
			board.load_state(save)
			var handler := func(_result: Dictionary) -> void: ok(reaction.call())
			source.connect("move_confirmed", handler, CONNECT_ONE_SHOT)
			walk(board, 1, at(2))
			check_eq(board.unit_at(at(2)), 0)


func test_a_handler_may_set_the_history_limit_and_take_the_view() -> void:
	var handler := func(_revision: int) -> void:
		board.history_limit = 7
		board.get_reservation_table().history_limit += 1
	board.board_changed.connect(handler)
	table.board_changed.connect(handler)
	board.spend_ap(1, 1)
	table.claim(1, at(2))
	check_eq(board.history_limit, 8)


func test_revisions_are_heard_in_rising_order_when_a_handler_writes() -> void:
	var heard := [_listen(board, "board_changed"), _listen(table, "board_changed")]
	board.move_confirmed.connect(func(_result: Dictionary) -> void: board.spend_ap(1, 1))
	var before := board.get_board_revision()
	walk(board, 1, at(1))
	check_eq(heard, [[before + 1, before + 2], [before + 1, before + 2]])


func test_moves_are_heard_in_the_order_made_when_a_handler_moves_on() -> void:
	var heard := _listen(table, "move_confirmed")
	var slide := func(result: Dictionary) -> void:
		if result.target_cell.x < 3:
			walk(board, 1, result.target_cell + Vector2i.RIGHT)
	board.move_confirmed.connect(slide)
	walk(board, 1, at(1))
	check_eq(pluck(heard, "target_cell"), Boards.along([1, 2, 3]))


func test_a_handler_that_edits_its_payload_spoils_nothing() -> void:
	board.move_confirmed.connect(func(result: Dictionary) -> void: result.path.clear())
	check_eq(walk(board, 1, at(2)).path.size(), 3)
	check_eq(board.undo_last_move().path.size(), 3)


func test_a_handler_may_drop_the_last_reference_to_a_board() -> void:
	var gone := [weakref(board), weakref(table)]
	board.move_confirmed.connect(_drop)
	ok(board.confirm_move(1, board.quote_move_to(1, at(1))))
	check_eq([gone[0].get_ref(), gone[1].get_ref()], [null, null])


func test_a_handler_may_drop_the_last_reference_to_a_table() -> void:
	for source: ReservationTable in [table, null]:
		table = source if source else table_with([ORIGIN])
		table.move_confirmed.connect(_drop)
		ok(table.confirm_move(1, ORIGIN, at(1)))
		check_eq(table, null)


func _drop(_result: Dictionary) -> void:
	board = null
	table = null


## An Array that gathers the signal's arguments from now on.
func _listen(source: Object, title: String) -> Array:
	var heard := []
	source.connect(title, func(value: Variant) -> void: heard.append(value))
	return heard
