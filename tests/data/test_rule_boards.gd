extends "res://tests/support/board_case.gd"
## Random boards, model-labelled by an exhaustive search that shares nothing with the product.

const GROUNDS := {
	"f": ["forest", 2], "m": ["mountain", 3], "#": ["wall", -1], "~": ["water", 1], "q": ["sand", 1]
}
const TEAMS := {"a": 0, "E": 1}


func test_ranges() -> void:
	for case: Dictionary in _cases("range", 60):
		var expected := {}
		for cell: Array in case.answer:
			expected[at(cell[0], cell[1])] = int(cell[2])
		check_eq(ap_left(_board(case)), expected, str(case.rows))


func _cases(ask: String, count: int) -> Array:
	var all: Variant = JSON.parse_string(
		FileAccess.get_file_as_string(data_path("rules/boards.json"))
	)
	var cases: Array = (all if all is Array else all.boards).filter(
		func(case): return case.ask == ask and case.kind in ["control", "heights", "heights_hex"]
	)
	check_eq(cases.size(), count)
	return cases


func _marked(case: Dictionary, mark: String) -> Array:
	var cells := []
	for y in case.rows.size():
		for x in case.rows[y].length():
			if mark.is_empty() or case.rows[y][x] == mark:
				cells.append(at(x, y))
	return cells


func _board(case: Dictionary) -> MoveTransaction:
	var cells := {}
	for cell: Vector2i in _marked(case, ""):
		var ground: Array = GROUNDS.get(case.rows[cell.y][cell.x], ["grass", 1])
		var height: float = case.heights[cell.y][cell.x] if case.has("heights") else 0.0
		cells[cell] = {"terrain": ground[0], "move_cost": ground[1], "height": height}
	var board := MoveTransaction.new()
	ok(board.setup_with(cells, (Boards.HEX if case.hex else {}).merged({"heights": true})))
	ok(board.set_rules(case.rules))
	ok(board.add_unit(1, _marked(case, "@")[0], case.max_ap, case.profile))
	ok(board.set_ap(1, case.ap))
	for mark: String in TEAMS:
		for cell: Vector2i in _marked(case, mark):
			var id := board.get_unit_ids().size() + 1
			ok(board.add_unit(id, cell, 0, {}, TEAMS[mark]))
	return board
