extends "res://tests/support/test_case.gd"
## Buildings of cubes, with ranges and sight that were worked out elsewhere.

const Boards := preload("res://tests/support/boards.gd")


func test_two_real_buildings_have_their_ranges() -> void:
	for building: String in ["house", "garage"]:
		var data: Dictionary = _read(building)
		var moves := _board(data.blocks)
		var surface := func(at): return moves.get_column(Vector3i(at[0], 0, at[1]))[at[2]]
		for case: Dictionary in data.cases:
			var expected := {}
			for entry: Array in case.answer:
				expected[surface.call(entry)] = int(entry[3])
			check_eq(_range(moves, surface.call(case.start), case), expected, building)


func test_random_buildings_have_their_ranges_and_their_sight() -> void:
	for case: Dictionary in _read("random"):
		var moves := _board(case.blocks)
		var start := _cell(case.start)
		var found := {}
		var expected := {}
		for entry: Array in case.answer:
			expected[_cell(entry)] = int(entry[3]) if case.ask == "range" else 0
		if case.ask == "range":
			found = _range(moves, start, case)
		for cell in moves.get_cells() if case.ask == "sight" else []:
			if moves.has_sight(start, cell):
				found[cell] = 0
		check_eq(found, expected, "%s from %s" % [case.kind, start])


func _read(file: String) -> Variant:
	return JSON.parse_string(FileAccess.get_file_as_string(data_path("floors/%s.json" % file)))


func _cell(at: Array) -> Vector3i:
	return Vector3i(at[0], at[1], at[2])


func _board(blocks: Array) -> MoveTransaction3i:
	var items := {}
	for block: Array in blocks:
		items[_cell(block)] = "block"
	var moves := MoveTransaction3i.new()
	check(moves.setup_from_gridmap(Boards.grid_map(self, items), {"surface": "all"}).ok)
	return moves


func _range(moves: MoveTransaction3i, start: Vector3i, case: Dictionary) -> Dictionary:
	check(moves.add_unit(1, start, case.ap, case.get("profile", {}), 0, true).ok)
	var field := moves.movement_range(1)
	var costs := {}
	for cell in field.get_cells():
		costs[cell] = MoveTransaction.cost_to_ap(field.get_cost(cell))
	moves.remove_unit(1)
	return costs
