extends "res://tests/support/test_case.gd"
## The base of tests that drive a MoveTransaction or a ReservationTable.

const Boards := preload("res://tests/support/boards.gd")
const ONE := 1024
const BLOCKED := -1
const ORIGIN := Vector2i.ZERO


func at(x: int, y := 0) -> Vector2i:
	return Vector2i(x, y)


## Checks that [param result] is a success with the keys of [param payload], and returns it.
func ok(result: Dictionary, payload := {}) -> Dictionary:
	check_has(result, payload.merged({"ok": true, "reason": "OK"}))
	return result


## Checks that [param action] is refused with a message and changes nothing. Returns the refusal.
func refused(board: Object, action: Callable, reason: String, payload := {}) -> Dictionary:
	var before := observe(board)
	var result: Dictionary = action.call()
	var expected := payload.merged({"ok": false, "reason": reason})
	if board is ReservationTable:
		expected.code = reason
	if check_has(result, expected):
		check(result.get("message") is String and result.message != "", "a message")
	check_eq(observe(board), before, "a refusal changes nothing")
	return result


## Checks that [param action] is refused as an invalid argument whose message has [param naming].
func invalid(board: Object, action: Callable, naming := "") -> void:
	mentions(refused(board, action, "INVALID_ARGUMENT").get("message", ""), naming)


func mentions(text: Variant, part: String) -> void:
	check(part.is_empty() or part in str(text), "'%s' should mention '%s'" % [text, part])


## What a caller can see of the state, the revision and the history.
func observe(board: Object) -> Array:
	return [board.state_hash(), board.get_board_revision(), board.can_undo(), board.can_redo()]


## Confirms the cheapest route, and checks that it succeeds.
func walk(board: MoveTransaction, unit_id: int, target: Vector2i) -> Dictionary:
	return ok(board.confirm_move(unit_id, board.quote_move_to(unit_id, target)))


## A standalone table with agents 1, 2 and so on upon [param starts].
func table_with(starts: Array) -> ReservationTable:
	var table := ReservationTable.new()
	for index in starts.size():
		ok(table.reserve_start(index + 1, starts[index]))
	return table


## A board with units 1, 2 and so on upon [param starts], all of one team.
func squad(rows: Array, starts: Array, ap := 20, rules := {}) -> MoveTransaction:
	var board := Boards.ascii(rows, rules)
	for index in starts.size():
		ok(board.add_unit(index + 1, starts[index], ap, {}))
	return board


## Every unit's cell, by ascending id.
func positions(board: MoveTransaction) -> Array:
	return Array(board.get_unit_ids()).map(
		func(id: int) -> Vector2i: return board.get_unit(id).cell
	)


## The value of [param key] in each Dictionary.
func pluck(records: Array, key: String) -> Array:
	return records.map(func(record: Dictionary) -> Variant: return record.get(key))


## A copy of [param cells], by row and then by column.
func by_row(cells: Array) -> Array:
	var sorted := cells.duplicate()
	sorted.sort_custom(func(a: Vector2i, b: Vector2i) -> bool: return [a.y, a.x] < [b.y, b.x])
	return sorted


## From each cell in the unit's range to the AP that it would have left there.
func ap_left(board: MoveTransaction, unit_id := 1) -> Dictionary:
	var left := {}
	for cell in board.movement_range(unit_id).get_cells():
		left[cell] = ok(board.quote_move_to(unit_id, cell)).get("remaining_ap")
	return left


## Checks that [param action] is one history entry that changes the hash, and that a save and a copy
## both keep what it did.
func is_state(board: MoveTransaction, action: Callable) -> void:
	var before := board.save_state()
	ok(action.call())
	var after := board.state_hash()
	var loaded := MoveTransaction.new()
	ok(loaded.load_state(JSON.stringify(JSON.parse_string(board.save_state()))))
	check(board.save_state() != before, "the save changes")
	check_eq([loaded.state_hash(), board.duplicate_board().state_hash()], [after, after])
	ok(board.undo())
	check_eq(board.save_state(), before)
	ok(board.redo())
	check_eq(board.state_hash(), after)
