extends "res://tests/support/board_case.gd"
## A level of a public 3D tactics game, with the ranges that the game's own code gives.


func test_every_range() -> void:
	var arena: Dictionary = JSON.parse_string(
		FileAccess.get_file_as_string(data_path("heights/arena.json"))
	)
	var cells := {}
	for cell: Array in arena.cells:
		cells[at(cell[0], cell[1])] = {"height": cell[2]}
	var level := MoveTransaction.new()
	ok(level.setup_with(cells, {"heights": true}))
	for index in arena.units.size():
		var unit: Dictionary = arena.units[index]
		ok(level.add_unit(index + 2, at(unit.cell[0], unit.cell[1]), 0, {}, unit.team))
	check_eq(arena.queries.size(), 90)
	for query: Dictionary in arena.queries:
		var board := level.duplicate_board()
		var start := at(query.from[0], query.from[1])
		board.remove_unit(board.unit_at(start))
		ok(
			board.add_unit(
				1, start, query.move, {"max_climb": query.jump, "max_drop": query.jump}, query.team
			)
		)
		var expected := {}
		for cell: Array in query.reach:
			expected[at(cell[0], cell[1])] = int(query.move - cell[2])
		check_eq(ap_left(board), expected, str(start))
