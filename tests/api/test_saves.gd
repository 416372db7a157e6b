extends "res://tests/support/board_case.gd"
## Saves survive the trips that users put them through, and damaged ones are refused.

const OPTIONAL := [
	"has_moved", "prepaid", "facing", "highest_id", "has_play_begun", "highest_lost_ids"
]
const BIG_ID := 0x7FFFFFFFFFFFFFF1
const NAMES := ["森", "مستنقع", "лёд", "🌋", 'a "b" \\ c', "line\r\nbreak\t", " ", "", "e\u0301", "é"]

var board := _furnished()
var save := board.save_state()


func test_a_load_restores_every_answer_and_clears_the_history() -> void:
	var other := Boards.with_unit([".."], 1)
	var revision := other.get_board_revision()
	var view := other.get_reservation_table()
	ok(other.load_state(save))
	check_eq([other.save_state(), other.state_hash()], [save, board.state_hash()])
	check(other.get_board_revision() > revision and not other.can_undo())
	check_eq(other.get_unit(BIG_ID), board.get_unit(BIG_ID))
	check_eq(other.movement_range(BIG_ID).get_costs(), board.movement_range(BIG_ID).get_costs())
	check_eq([view.claimed_by(at(3, 1)), view.reserved_at(at(1, 2), 2)], [BIG_ID, 2])
	check(other.state_hash().is_valid_hex_number() and other.state_hash().length() == 32)


func test_a_save_survives_json_line_endings_and_a_byte_order_mark() -> void:
	var parsed: Dictionary = JSON.parse_string(save)
	var trips := {
		"parsed": JSON.stringify(parsed),
		"indented": JSON.stringify(parsed, "\t", true, true),
		"reordered": JSON.stringify(_reversed(parsed), "", false),
		"crlf": JSON.stringify(parsed, "  ").replace("\n", "\r\n") + "\r\n",
		"bom": char(0xFEFF) + save,
		"utf-8": save.to_utf8_buffer().get_string_from_utf8(),
		"wrapped": JSON.parse_string(JSON.stringify({"board": save})).board,
	}
	for trip: String in trips:
		var other := MoveTransaction.new()
		check_has(other.load_state(trips[trip]), {"ok": true}, trip)
		check_eq(other.save_state(), save, trip)
		for index in NAMES.size():
			check_eq(other.get_cell(at(index, -1)).get("terrain"), NAMES[index], trip)


func test_a_standalone_table_is_saved_with_its_bounds() -> void:
	var table := table_with([at(-999999999, 999999990)])
	for bounded: bool in [false, true]:
		if bounded:
			ok(table.set_bounds(Rect2i(-999999999, 999999990, 5, 5)))
		var other := ReservationTable.new()
		ok(other.load_state(JSON.stringify(JSON.parse_string(table.save_state()))))
		check_eq(other.save_state(), table.save_state())
		check_eq(other.reserve_start(2, ORIGIN).ok, not bounded)


func test_a_save_without_a_map_is_refused_by_a_board_and_its_view() -> void:
	var mapless := table_with([ORIGIN]).save_state()
	for target: Object in [board, board.get_reservation_table()]:
		refused(target, target.load_state.bind(mapless), "INVALID_SAVE")


func test_equal_boards_give_equal_bytes_however_they_were_built() -> void:
	var cells := Boards.cells([".fs", "#~."], at(-1, -1))
	var first := MoveTransaction.new()
	first.setup(cells)
	first.add_unit(
		1, ORIGIN, 1, {"blocked_terrains": ["a", "b"], "cost_overrides": {"c": 1, "d": 2}}
	)
	var second := MoveTransaction.new()
	for cell: Vector2i in _reversed(cells):
		second.set_cell(cell, "unused", 9)
		second.set_cell(cell, cells[cell].terrain, cells[cell].move_cost)
	var profile := {"blocked_terrains": ["b", "a", "b"], "cost_overrides": {"d": 2, "c": 1.0}}
	second.add_unit(1, ORIGIN, 1, profile)
	check_eq(second.save_state(), first.save_state())


func test_a_truncated_save_or_other_text_is_refused() -> void:
	var texts := ["", "null", "[]", "{}", "hello", save + "}", '{"format": "other", "version": 1}']
	for length in range(1, save.strip_edges().length(), 37):
		texts.append(save.left(length))
	for text: String in texts:
		refused(board, board.load_state.bind(text), "INVALID_SAVE")


func test_a_newer_save_is_refused_whatever_else_it_holds() -> void:
	var newer := JSON.stringify({"format": "tactical_move", "version": 77, "floors": []})
	mentions(refused(board, board.load_state.bind(newer), "UNSUPPORTED_VERSION").message, "77")


func test_a_missing_field_is_named() -> void:
	for place: Array in [[], ["space", "map"], ["units", 0]]:
		for key: String in _inside(JSON.parse_string(save), place):
			if key in OPTIONAL:
				continue
			var parsed: Dictionary = JSON.parse_string(save)
			_inside(parsed, place).erase(key)
			mentions(_refuse(parsed).get("message"), key)


func test_an_inconsistent_save_is_refused() -> void:
	var edits := [
		[["units", 0], "id", str(BIG_ID)],
		[["units", 0], "id", "0"],
		[["units", 0], "ap", -1],
		[["units", 0], "ap", 1.5],
		[["units", 0], "cell", [50, 50]],
		[["units", 0], "claim", [0, 0]],
		[["units", 0], "route", [[3, 2], [2, 2]]],
		[["units", 0], "route", [[0, 2], [0, 1], [0, 0]]],
		[["units", 1], "cell", [0, 2]],
		[["units", 1, "profile"], "size", [0, 1]],
		[["units", 1, "profile"], "size", [1e9, 1e9]],
		[["rules"], "diagonals", "sometimes"],
		[["space", "map"], "grounds", []],
		[["space", "map"], "tile_shape", 9],
		[["space", "map"], "blocked", [".*50"]],
		[["space", "map"], "walls", [["1*5"]]],
		[["space", "map", "links", 0], 1, [50, 50]],
	]
	for edit: Array in edits:
		var parsed: Dictionary = JSON.parse_string(save)
		_inside(parsed, edit[0])[edit[1]] = edit[2]
		_refuse(parsed)


func test_a_save_with_any_digit_changed_loads_whole_or_not_at_all() -> void:
	for index in save.length():
		if save[index].is_valid_int():
			var other := board.duplicate_board()
			if other.load_state(save.left(index) + "9" + save.substr(index + 1)).ok:
				ok(other.load_state(other.save_state()))
				other.movement_range(other.get_unit_ids()[0])
			else:
				check_eq(other.state_hash(), board.state_hash())


func _refuse(parsed: Dictionary) -> Dictionary:
	return refused(board, board.load_state.bind(JSON.stringify(parsed)), "INVALID_SAVE")


func _inside(value: Variant, place: Array) -> Variant:
	for key: Variant in place:
		value = value[key]
	return value


func _reversed(value: Variant) -> Variant:
	if value is Array:
		return value.map(_reversed)
	if value is not Dictionary:
		return value
	var keys: Array = value.keys()
	keys.reverse()
	var result := {}
	for key: Variant in keys:
		result[key] = _reversed(value[key])
	return result


func _furnished() -> MoveTransaction:
	var result := Boards.ascii(
		["..fs~", ".r0..", "....#"], {"diagonals": "always", "zoc_cost": 0.1}
	)
	for index in NAMES.size():
		ok(result.set_cell(at(index, -1), NAMES[index], 999999.999999 if index else 1.0 / 3))
	var profile := {"size": Vector2i(2, 1), "cost_multiplier": 1.0 / 7, "blocked_terrains": NAMES}
	ok(result.add_unit(BIG_ID, ORIGIN, 3, profile, -BIG_ID))
	ok(result.add_unit(2, at(0, 2), 2147483647, {"cost_overrides": {"🌋": -1, "water": 0.5}}))
	ok(result.set_blocked(at(3), true))
	ok(result.set_edge_blocked(at(2, 1), at(2, 2), true))
	ok(result.add_link(at(3, 2), at(2), 0.75))
	ok(result.get_reservation_table().claim(BIG_ID, at(2, 1)))
	ok(result.get_reservation_table().reserve_route(2, [at(0, 2), at(1, 2)], 1))
	return result
