extends "res://tests/support/board_case.gd"
## Quoting a given path, confirming it, and every way that either is refused.

var board := Boards.with_unit(["..fs.", ".#..."], 6)
var route := Boards.along([0, 1, 2, 3])
var quote := board.quote_move(1, route)


func test_grass_forest_and_swamp_quote_six_ap() -> void:
	var before := observe(board)
	ok(board.quote_move(1, route), {"cost": 6 * ONE, "required_ap": 6, "remaining_ap": 0})
	check_has(quote, {"unit_id": 1, "from_cell": ORIGIN, "target_cell": at(3), "path": route})
	check_has(quote, {"board_revision": before[1], "target_occupied": false, "occupied_by": 0})
	check_eq(typeof(quote.reason), TYPE_STRING)
	check_eq(quote.path.get_typed_builtin(), TYPE_VECTOR2I)
	check_eq(observe(board), before)


func test_confirm_spends_exactly_the_quote() -> void:
	var result := ok(board.confirm_move(1, quote), {"spent_ap": 6, "remaining_ap": 0})
	check_has(result, {"unit_id": 1, "from_cell": ORIGIN, "target_cell": at(3), "path": route})
	check_eq(result.board_revision, board.get_board_revision())
	check(result.board_revision > quote.board_revision)
	check_has(board.get_unit(1), {"cell": at(3), "ap": 0})
	check_eq([board.unit_at(ORIGIN), board.unit_at(at(3))], [0, 1])


func test_undo_restores_cell_ap_and_occupancy() -> void:
	var before := board.state_hash()
	board.confirm_move(1, quote)
	var undone := board.undo_last_move()
	ok(undone, {"unit_id": 1, "restored_cell": ORIGIN, "restored_ap": 6})
	check_eq(undone.board_revision, board.get_board_revision())
	check_eq([board.unit_at(ORIGIN), board.unit_at(at(3)), board.get_unit(1).ap], [1, 0, 6])
	check_eq(board.state_hash(), before)
	refused(board, board.undo_last_move, "NOTHING_TO_UNDO")
	refused(board, board.confirm_move.bind(1, quote), "STALE_PREVIEW")


func test_insufficient_ap_explains_itself_and_is_echoed_by_confirm() -> void:
	board.set_ap(1, 5)
	var payload := {"required_ap": 6, "available_ap": 5, "target_cell": at(3), "cost": 6 * ONE}
	var short := refused(board, board.quote_move.bind(1, route), "INSUFFICIENT_AP", payload)
	mentions(short.message, "6")
	mentions(short.message, "5")
	check_eq(refused(board, board.confirm_move.bind(1, short), "INSUFFICIENT_AP"), short)


func test_a_path_that_cannot_start_is_no_path() -> void:
	for attempt: Array in [[9, route], [1, []], [1, Boards.along([1, 2])]]:
		var result := refused(board, board.quote_move.bindv(attempt), "NO_PATH")
		check(result.get("cause") is String)


func test_a_forbidden_step_says_why_and_where() -> void:
	var steps := {"terrain": at(1, 1), "off_map": at(1, -1), "not_adjacent": at(3)}
	for cause: String in steps:
		var action := board.quote_move.bind(1, [ORIGIN, at(1), steps[cause]])
		var payload := {"cause": cause, "at_cell": steps[cause], "step": 2}
		refused(board, action, "TERRAIN_FORBIDDEN", payload)


func test_a_repeated_cell_or_a_diagonal_is_not_a_step() -> void:
	for path: Array in [[ORIGIN, ORIGIN], [ORIGIN, at(0, 1), at(1)]]:
		refused(board, board.quote_move.bind(1, path), "TERRAIN_FORBIDDEN")


func test_staying_put_is_free_and_a_detour_pays_for_each_entry() -> void:
	ok(board.quote_move(1, [ORIGIN]), {"cost": 0, "target_occupied": false})
	var loop := board.quote_move(1, Boards.along([0, 1, 0]))
	ok(board.confirm_move(1, loop), {"spent_ap": 2, "target_cell": ORIGIN})
	check_eq(board.unit_at(ORIGIN), 1)


func test_an_occupied_target_is_quoted_but_not_confirmed() -> void:
	for team in 2:
		board.add_unit(2, at(3), 1, {}, team)
		var taken := ok(board.quote_move(1, route), {"target_occupied": true, "occupied_by": 2})
		var payload := {"target_cell": at(3), "occupied_by": 2}
		refused(board, board.confirm_move.bind(1, taken), "TARGET_OCCUPIED", payload)
		taken.merge({"target_occupied": false, "occupied_by": 0}, true)
		refused(board, board.confirm_move.bind(1, taken), "TARGET_OCCUPIED", payload)
		board.remove_unit(2)


func test_allies_may_be_passed_and_enemies_may_not() -> void:
	board.add_unit(2, at(1), 1, {})
	ok(board.quote_move(1, route))
	var payload := {"at_cell": at(1), "step": 1, "occupied_by": 2}
	board.set_profile(1, {"pass_allies": false, "pass_enemies": true})
	refused(board, board.quote_move.bind(1, route), "PATH_BLOCKED", payload)
	board.set_team(2, 1)
	ok(board.quote_move(1, route))
	board.set_profile(1, {})
	refused(board, board.quote_move.bind(1, route), "PATH_BLOCKED", payload)


func test_confirm_checks_the_unit_then_its_cell_then_the_revision() -> void:
	board.add_unit(2, at(4), 9, {})
	var payload := {
		"quoted_revision": quote.board_revision, "board_revision": board.get_board_revision()
	}
	refused(board, board.confirm_move.bind(1, quote), "STALE_PREVIEW", payload)
	board.place_unit(1, at(0, 1))
	refused(board, board.confirm_move.bind(1, quote), "UNIT_MOVED")
	refused(board, board.confirm_move.bind(2, quote), "WRONG_UNIT")
	board.remove_unit(1)
	refused(board, board.confirm_move.bind(1, quote), "WRONG_UNIT")
	quote.erase("path")
	refused(board, board.confirm_move.bind(2, quote), "INVALID_QUOTE")


func test_a_quote_is_confirmed_only_once() -> void:
	ok(board.confirm_move(1, quote))
	refused(board, board.confirm_move.bind(1, quote), "UNIT_MOVED")


func test_an_edited_quote_is_refused() -> void:
	var edits := [
		{"required_ap": 0},
		{"required_ap": -1},
		{"required_ap": 7},
		{"target_cell": at(4)},
		{"path": []},
		{"path": [ORIGIN, 7]},
		{"cost": "6144"},
	]
	for edit: Dictionary in edits:
		refused(board, board.confirm_move.bind(1, quote.merged(edit, true)), "INVALID_QUOTE")
	var cheaper := quote.merged({"cost": 0, "required_ap": 0}, true)
	refused(board, board.confirm_move.bind(1, cheaper), "STALE_PREVIEW")


func test_a_quote_with_a_field_missing_is_invalid() -> void:
	var needed := "ok unit_id from_cell target_cell path cost required_ap board_revision"
	refused(board, board.confirm_move.bind(1, {}), "INVALID_QUOTE")
	for key in needed.split(" "):
		var partial := quote.duplicate()
		partial.erase(key)
		partial.erase("reason")
		refused(board, board.confirm_move.bind(1, partial), "INVALID_QUOTE")


func test_a_quote_that_went_through_json_is_invalid() -> void:
	var parsed: Dictionary = JSON.parse_string(JSON.stringify(quote))
	refused(board, board.confirm_move.bind(1, parsed), "INVALID_QUOTE")


func test_a_quote_survives_the_engines_own_serialisation() -> void:
	ok(board.confirm_move(1, bytes_to_var(var_to_bytes(quote))))


func test_a_forged_revision_cannot_buy_an_unaffordable_or_blocked_move() -> void:
	board.set_ap(1, 2)
	quote.board_revision = board.get_board_revision()
	var payload := {"required_ap": 6, "available_ap": 2}
	refused(board, board.confirm_move.bind(1, quote), "INSUFFICIENT_AP", payload)
	board.refresh_ap(1)
	board.set_blocked(at(2), true)
	quote.board_revision = board.get_board_revision()
	refused(board, board.confirm_move.bind(1, quote), "STALE_PREVIEW")


func test_an_interrupted_move_charges_only_the_steps_taken() -> void:
	var result := board.confirm_move_until(1, quote, 2)
	ok(result, {"interrupted": true, "spent_ap": 3, "remaining_ap": 3, "target_cell": at(2)})
	check_eq(result.path, route.slice(0, 3))


func test_an_interrupted_move_falls_back_from_an_ally() -> void:
	board.add_unit(2, at(2), 0, {})
	var result := board.confirm_move_until(1, board.quote_move(1, route), 2)
	ok(result, {"interrupted": true, "spent_ap": 1, "target_cell": at(1)})


func test_the_step_count_of_an_interruption_may_be_zero_or_past_the_end() -> void:
	invalid(board, board.confirm_move_until.bind(1, quote, -1), "steps")
	ok(board.confirm_move_until(1, quote, 0), {"interrupted": true, "spent_ap": 0})
	ok(board.confirm_move_until(1, board.quote_move(1, route), 99), {"interrupted": false})


func test_returned_paths_are_the_callers_to_keep() -> void:
	route.clear()
	var result := board.confirm_move(1, quote)
	quote.path.clear()
	check_eq(result.path.size(), 4)
	result.path.clear()
	check_eq(board.undo_last_move().path.size(), 4)
