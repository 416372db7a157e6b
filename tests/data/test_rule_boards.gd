extends "res://tests/support/marked_case.gd"
## Random boards, model-labelled by an exhaustive search that shares nothing with the product.


func test_ranges() -> void:
	for case: Dictionary in _cases("range", 140):
		var expected := {}
		for cell: Array in case.answer:
			expected[at(cell[0], cell[1])] = int(cell[2])
		check_eq(ap_left(board_of(case)), expected, str(case.rows))


func test_trips() -> void:
	for case: Dictionary in _cases("trip", 120):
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


func _cases(ask: String, count: int) -> Array:
	var all: Variant = JSON.parse_string(
		FileAccess.get_file_as_string(data_path("rules/boards.json"))
	)
	var cases: Array = (all if all is Array else all.boards).filter(
		func(case): return case.ask == ask and not case.kind.begins_with("hidden")
	)
	check_eq(cases.size(), count)
	return cases
