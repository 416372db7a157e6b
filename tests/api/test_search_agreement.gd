extends "res://tests/support/board_case.gd"
## Search, quotes and the engine's own pathfinder agree on random boards.

const SIDE := 9


func test_a_cell_is_in_range_exactly_when_its_quote_confirms() -> void:
	for number in 120:
		var board := _random_board(number)
		var reach := board.movement_range(1)
		for cell in board.get_cells():
			var result := board.confirm_move(1, board.quote_move_to(1, cell))
			var note := "seed %d, %s" % [number, cell]
			check_eq(result.ok, reach.has_cell(cell), note)
			if result.ok:
				check_has(
					result, {"cost": reach.get_cost(cell), "path": reach.get_path(cell)}, note
				)
				board.undo_last_move()


func test_no_path_means_none_at_any_price() -> void:
	for number in 60:
		var board := _random_board(number)
		var rich := board.duplicate_board()
		rich.set_ap(1, 100000)
		for cell in board.get_cells():
			var quote := board.quote_move_to(1, cell)
			var note := "seed %d, %s" % [number, cell]
			check_eq(quote.reason != "NO_PATH", rich.quote_move_to(1, cell).ok, note)
			var toward := board.quote_move_toward(1, cell)
			check(board.duplicate_board().confirm_move(1, toward).ok, note)


func test_a_distance_field_holds_the_cheapest_path_costs() -> void:
	for number in 30:
		var board := _random_board(number)
		var unit := board.get_unit(1)
		if board.movement_cost_for(unit.cell, unit.profile) == BLOCKED:
			continue
		var field := board.distance_field([unit.cell], unit.profile)
		for cell in field.get_cells():
			var note := "seed %d, %s" % [number, cell]
			check_eq(
				board.path_cost(field.get_path(cell), unit.profile), field.get_cost(cell), note
			)
			for next in field.get_cells():
				var step := board.path_cost([cell, next], unit.profile)
				if step != BLOCKED:
					check(field.get_cost(cell) <= step + field.get_cost(next), note)


func test_routes_do_not_depend_on_earlier_queries_or_edits() -> void:
	var rng := Boards.seeded(5)
	var board := Boards.ascii(Boards.random_rows(rng, 48, ".......f#"), {"diagonals": "always"})
	var cells := board.get_cells()
	for edit in 6:
		for query in 300:
			var from := cells[rng.randi() % cells.size()]
			var to := cells[rng.randi() % cells.size()]
			var route := board.find_path(from, to)
			if query % 20 == 0:
				var fresh := MoveTransaction.new()
				fresh.load_state(board.save_state())
				check_eq(route, fresh.find_path(from, to))
		for x in 48:
			board.set_cell(at(x, edit * 8), "road", 0.25)
		board.add_link(cells[edit], cells[-1 - edit], 1)


func test_a_path_from_astar_grid_is_quoted_at_the_cheapest_cost() -> void:
	var modes := {
		"never": AStarGrid2D.DIAGONAL_MODE_NEVER,
		"always": AStarGrid2D.DIAGONAL_MODE_ALWAYS,
		"no_corner_cutting": AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES,
	}
	for mode: String in modes:
		var rows := Boards.random_rows(Boards.seeded(3), 16)
		var board := Boards.with_unit(rows, 999, {}, {"diagonals": mode})
		board.place_unit(1, at(8, 8))
		board.set_cell(at(8, 8), "grass", 1)
		var astar := _astar_of(board, modes[mode])
		for cell in board.get_cells():
			var path := astar.get_id_path(at(8, 8), cell)
			var best := board.quote_move_to(1, cell)
			if check_eq(best.ok, not path.is_empty(), "%s, %s" % [mode, cell]) and best.ok:
				var excess: int = ok(board.quote_move(1, path)).cost - best.cost
				# Each diagonal step is rounded down, which can reorder routes of equal length.
				check(excess >= 0 and excess <= (0 if mode == "never" else path.size()))


func _astar_of(board: MoveTransaction, mode: AStarGrid2D.DiagonalMode) -> AStarGrid2D:
	var astar := AStarGrid2D.new()
	astar.region = Rect2i(ORIGIN, board.get_cells()[-1] + Vector2i.ONE)
	astar.diagonal_mode = mode
	astar.update()
	for cell in board.get_cells():
		var cost := board.movement_cost_for(cell, {})
		astar.set_point_solid(cell, cost == BLOCKED)
		astar.set_point_weight_scale(cell, maxf(cost, 0) / ONE)
	return astar


func _random_board(number: int) -> MoveTransaction:
	var rng := Boards.seeded(number)
	var board := MoveTransaction.new()
	var grid := {"tile_shape": number % 4, "tile_layout": rng.randi() % 6}
	board.setup_with(Boards.cells(Boards.random_rows(rng, SIDE, "......fsr0#"), at(-4, -4)), grid)
	var rules := {
		"diagonals": ["never", "always", "no_corner_cutting"][rng.randi() % 3],
		"zone_of_control": ["off", "stop", "exhaust"][rng.randi() % 3],
		"zoc_cost": rng.randi() % 3 * 0.5,
		"free_zero_cost": rng.randf() < 0.5,
	}
	ok(board.set_rules(rules))
	var profile := {"size": 2 if number % 5 == 0 else 1, "pass_enemies": rng.randf() < 0.3}
	ok(board.add_unit(1, ORIGIN, rng.randi_range(2, 8), profile, 0, true))
	var cells := board.get_cells()
	var pick := func() -> Vector2i: return cells[rng.randi() % cells.size()]
	for id in range(2, 7):
		board.add_unit(id, pick.call(), 3, {}, id % 2)
		board.add_link(pick.call(), pick.call(), rng.randi() % 3)
		var cell: Vector2i = pick.call()
		board.set_edge_blocked(cell, board.get_neighbors(cell)[id % 4], true)
	var table := board.get_reservation_table()
	table.claim(2, pick.call())
	if board.get_unit(3).ok:
		table.reserve_route(3, board.find_path(board.get_unit(3).cell, pick.call()))
	return board
