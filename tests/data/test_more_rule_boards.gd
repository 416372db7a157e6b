extends "res://tests/support/marked_case.gd"
## Random boards of sight, fog, aiming and pushes, model-labelled by an exhaustive search that
## shares nothing with the product.

const TERRAINS := {"#": ["wall", -1], "~": ["water", -1], "F": ["forest", 1]}


func test_sight() -> void:
	for case: Dictionary in _cases("sight"):
		var seen := _board(case).visible_cells(marked(case.rows, "@")[0], case.radius)
		check_eq(_without(seen, case, "#F"), marked(case.answer, "x"), str(case))


func test_hidden_units() -> void:
	for case: Dictionary in _cases("hidden"):
		var board := _board(case)
		var hidden := Array(board.get_team_units(1)).filter(board.is_hidden.bind(0))
		check_eq(by_row(hidden.map(board.get_unit_cell)), by_row(case.answer.map(_cell)), str(case))


func test_strikes() -> void:
	for case: Dictionary in _cases("strike"):
		var struck := _board(case).attack_cells(1, case.attack)
		check_eq(_without(struck, case, "#"), marked(case.answer, "x"), str(case))


func test_pushes() -> void:
	for case: Dictionary in _cases("push"):
		var push := ok(
			_board(case).push_unit(1, _cell(case.away_from), case.distance, case.options)
		)
		var expected := [_cell(case.answer[0]), case.answer[1], case.answer[2]]
		check_eq([push.target_cell, push.stopped_by, push.fall], expected, str(case))


func _board(case: Dictionary) -> MoveTransaction:
	var cells := {}
	var woods: Array = case.get("woods", []).map(_cell)
	for cell: Vector2i in marked(case.rows, ""):
		var ground: Array = TERRAINS.get(
			"F" if cell in woods else case.rows[cell.y][cell.x], ["grass", 1]
		)
		var height: float = case.heights[cell.y][cell.x] if case.has("heights") else 0.0
		cells[cell] = {"terrain": ground[0], "move_cost": ground[1], "height": height}
	var board := MoveTransaction.new()
	ok(board.setup(cells))
	ok(board.set_rules(case.rules))
	for mark in "@aE":
		for cell: Vector2i in marked(case.rows, mark):
			var id := board.get_unit_ids().size() + 1
			var profile := {"max_climb": -1, "max_drop": -1}
			ok(board.add_unit(id, cell, case.get("ap", 0), profile, int(mark == "E")))
	return board


func _without(cells: Array, case: Dictionary, marks: String) -> Array:
	return [] + cells.filter(func(cell): return not case.rows[cell.y][cell.x] in marks)


func _cell(pair: Array) -> Vector2i:
	return at(pair[0], pair[1])


func _cases(ask: String) -> Array:
	var text := FileAccess.get_file_as_string(data_path("rules/more_boards.json"))
	var cases: Array = JSON.parse_string(text).filter(func(case): return case.ask == ask)
	check_eq(cases.size(), 30)
	return cases
