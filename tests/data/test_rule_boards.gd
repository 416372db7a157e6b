extends "res://tests/support/marked_case.gd"
## Random boards, model-labelled by an exhaustive search that shares nothing with the product.


func test_ranges() -> void:
	for case: Dictionary in _cases("range", 160):
		var expected := {}
		for cell: Array in case.answer:
			expected[at(cell[0], cell[1])] = int(cell[2])
		check_eq(ap_left(board_of(case)), expected, str(case.rows))


func test_trips() -> void:
	for case: Dictionary in _cases("trip", 140):
		var trip := board_of(case).quote_trip(1, marked(case.rows, "T")[0])
		if case.answer == null:
			check_eq(trip.reason, "NO_PATH", str(case.rows))
		else:
			check_has(
				trip,
				{"turns": int(case.answer[0]), "remaining_ap": int(case.answer[1])},
				str(case.rows)
			)


func test_safest_moves() -> void:
	for case: Dictionary in _cases("safest", 20):
		var dangers := {}
		for cell: Vector2i in marked(case.rows, "!"):
			dangers[cell] = 1
		var quote := board_of(case).quote_safest_move(1, marked(case.rows, "T")[0], dangers)
		check_has(
			quote,
			{"danger": int(case.answer[0]), "required_ap": int(case.answer[1])},
			str(case.rows)
		)


func test_walks_into_hidden_units() -> void:
	for case: Dictionary in _cases("walk", 40):
		var board := board_of(case)
		var path := Boards.along(range(marked(case.rows, "T")[0].x + 1))
		var result := ok(board.confirm_move(1, board.quote_move(1, path)))
		var revealed: Array = result.revealed.map(func(id): return board.get_unit(id).cell)
		var expected := [
			_cell(case.answer[0]), int(case.answer[1]), by_row(case.answer[2].map(_cell))
		]
		check_eq(
			[result.target_cell, result.remaining_ap, by_row(revealed)], expected, str(case.rows)
		)


func test_strikes() -> void:
	for case: Dictionary in _cases("strike", 40):
		var struck := board_of(case).attack_cells(1, case.attack)
		var open := struck.filter(func(cell): return case.rows[cell.y][cell.x] != "#")
		check_eq([] + open, marked(case.answer, "x"), str(case.rows))


func _cell(pair: Array) -> Vector2i:
	return at(pair[0], pair[1])


func _cases(ask: String, count: int) -> Array:
	var all: Variant = JSON.parse_string(
		FileAccess.get_file_as_string(data_path("rules/boards.json"))
	)
	var cases: Array = (all if all is Array else all.boards).filter(
		func(case): return case.ask == ask
	)
	check_eq(cases.size(), count)
	return cases
