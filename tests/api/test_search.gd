extends "res://tests/support/board_case.gd"
## Routes, ranges, distance fields and danger zones on boards small enough to check by eye.


func test_a_cheap_road_is_found_though_it_is_longer() -> void:
	var board := Boards.with_unit([".....", "rrrrr"], 9)
	var route := Boards.path([0, 0, 0, 1, 1, 1, 2, 1, 3, 1, 4, 1, 4, 0])
	ok(board.quote_move_to(1, at(4)), {"cost": 2304, "path": route})
	check_eq(board.quote_move_to(1, at(4)), board.quote_move(1, route))


func test_a_dear_route_is_insufficient_ap_with_its_path() -> void:
	var board := Boards.with_unit(["..fs"], 5)
	var payload := {"required_ap": 6, "available_ap": 5, "path": Boards.along([0, 1, 2, 3])}
	refused(board, board.quote_move_to.bind(1, at(3)), "INSUFFICIENT_AP", payload)
	check_eq(board.find_path(ORIGIN, at(3), 1), payload.path)


func test_a_range_goes_round_a_wall() -> void:
	var reach := Boards.with_unit([".#.", "..."], 3).movement_range(1)
	check_eq(reach.get_cells(), Boards.path([0, 0, 0, 1, 1, 1, 2, 1]))
	check_eq(reach.get_costs(), [0, ONE, 2 * ONE, 3 * ONE])
	check_eq(reach.get_path(at(1, 1)), Boards.path([0, 0, 0, 1, 1, 1]))
	check_eq(reach.get_next_cells(at(1, 1)), [at(0, 1)])
	for absent: Vector2i in [at(2), at(1), at(-9)]:
		check_eq([reach.has_cell(absent), reach.get_cost(absent)], [false, BLOCKED])
		check_eq([reach.get_path(absent), reach.get_next_cells(absent)], [[], []])


func test_unpainted_cells_are_not_crossed() -> void:
	var board := MoveTransaction.new()
	board.setup(Boards.cells([".. ."], at(-2, -1)))
	board.add_unit(1, at(-2, -1), 9, {})
	ok(board.quote_move_to(1, at(-1, -1)), {"cost": ONE})
	check(refused(board, board.quote_move_to.bind(1, at(1, -1)), "NO_PATH").has("cause"))
	refused(board, board.quote_move_to.bind(1, at(0, -1)), "NO_PATH", {"cause": "off_map"})


func test_a_wall_as_the_target_is_no_path() -> void:
	var board := Boards.with_unit([".#"], 0)
	var payload := {"cause": "terrain", "at_cell": at(1)}
	refused(board, board.quote_move_to.bind(1, at(1)), "NO_PATH", payload)
	ok(board.quote_move_to(1, ORIGIN), {"cost": 0, "path": [ORIGIN]})


func test_a_range_passes_allies_and_claims_without_offering_them() -> void:
	var board := squad(["......"], [ORIGIN, at(1)], 4)
	board.get_reservation_table().claim(2, at(2))
	check_eq(board.movement_range(1).get_cells(), Boards.along([0, 3, 4]))
	check_eq(board.movement_range(1).get_path(at(3)), Boards.along([0, 1, 2, 3]))
	ok(board.quote_move_to(1, at(2)), {"target_occupied": true, "occupied_by": 2})


func test_find_path_ignores_units_unless_given_one() -> void:
	var board := Boards.with_unit(["..."], 0)
	board.add_unit(2, at(1), 0, {}, 1)
	check_eq(board.find_path(ORIGIN, at(2)), Boards.along([0, 1, 2]))
	check_eq(board.find_path(ORIGIN, at(2), 1), [])
	check_eq(board.find_path(at(2), at(2)), [at(2)])
	board.set_ap(1, 1)
	ok(board.quote_move_to(1, at(1)), {"target_occupied": true})


func test_toward_stops_on_the_last_affordable_free_cell() -> void:
	var board := squad(["......"], [ORIGIN, at(3)], 3)
	var quote := ok(board.quote_move_toward(1, at(5)), {"partial": true, "target_cell": at(2)})
	ok(board.quote_move_toward(1, at(1)), {"partial": false, "target_cell": at(1)})
	ok(board.quote_move_toward(1, at(3)), {"partial": true, "target_cell": at(2)})
	ok(board.confirm_move(1, quote), {"spent_ap": 2})
	board.set_ap(1, 0)
	ok(board.quote_move_toward(1, at(5)), {"partial": true, "path": [at(2)]})


func test_toward_follows_the_route_even_away_from_the_target() -> void:
	var board := Boards.with_unit([".#.", ".#.", "..."], 2)
	ok(board.quote_move_toward(1, at(2)), {"target_cell": at(0, 2)})


func test_toward_with_no_route_heads_for_the_nearest_cheapest_cell() -> void:
	var board := Boards.with_unit(["..s", "..#", ".#."], 9)
	ok(board.quote_move_toward(1, at(2, 2)), {"partial": true, "cost": 2 * ONE})
	ok(board.quote_move_toward(1, at(50)), {"partial": true, "target_cell": at(2)})


func test_a_free_region_is_crossed_directly_with_no_ap() -> void:
	var rows := Boards.grass(9, 9).map(func(row: String) -> String: return row.replace(".", "0"))
	var board := Boards.with_unit(rows, 0, {}, {"free_zero_cost": true})
	check_eq(board.movement_range(1).get_cells().size(), 81)
	check_eq(walk(board, 1, at(8, 4)).path.size(), 13)
	var field := board.distance_field([ORIGIN], {})
	var cell := at(8, 8)
	for step in 16:
		cell = field.get_next_cells(cell)[0]
	check_eq(cell, ORIGIN)


func test_a_distance_field_charges_the_cells_entered_toward_the_nearest_goal() -> void:
	var board := Boards.ascii(["s.f...#."])
	board.add_unit(1, at(4), 0, {}, 1)
	var field := board.distance_field([ORIGIN, at(5)], {})
	check_eq(field.get_cells(), Boards.along([0, 1, 2, 3, 4, 5]))
	check_eq(field.get_costs(), [0, 3 * ONE, 3 * ONE, 2 * ONE, ONE, 0])
	check_eq(field.get_path(at(2)), Boards.along([2, 3, 4, 5]))
	check_eq(field.get_next_cells(at(5)), [])
	check_eq(board.distance_field([], {}).get_cells(), [])


func test_a_distance_field_follows_links_in_walking_direction() -> void:
	var board := Boards.ascii([". ."])
	board.add_link(ORIGIN, at(2), 2)
	check_eq(board.distance_field([at(2)], {}).get_cost(ORIGIN), 2 * ONE)
	check(not board.distance_field([ORIGIN], {}).has_cell(at(2)))


func test_next_cells_come_best_first() -> void:
	var field := Boards.ascii([".f", ".s"]).distance_field([ORIGIN], {})
	check_eq(field.get_next_cells(at(1, 1)), [at(0, 1), at(1, 0)])


func test_a_field_is_a_snapshot_that_outlives_its_board() -> void:
	var board := Boards.with_unit(["..."], 2)
	var revision := board.get_board_revision()
	var fields := [board.movement_range(1), board.distance_field([ORIGIN], {})]
	board.set_blocked(at(1), true)
	board.setup({})
	board = null
	for field: MovementField in fields:
		field.get_cells().clear()
		check_eq(field.get_cells(), Boards.along([0, 1, 2]))
		check_eq([field.get_path(at(2)).size(), field.get_board_revision()], [3, revision])


func test_chasers_that_claim_their_next_cell_never_stack() -> void:
	var rows := ["........", ".##.###.", "........", ".###.##.", "........"]
	var board := squad(rows, Boards.path([0, 0, 1, 0, 0, 1, 7, 0, 7, 1, 0, 4]), 1)
	var table := board.get_reservation_table()
	var steps := 0
	for update in 60:
		var prey: Vector2i = [at(4, 2), at(7, 4), ORIGIN, at(3, 4)][update / 15]
		var field := board.distance_field([prey], {})
		var claims := {}
		for id in board.get_unit_ids():
			var next := table.claim_first_free(id, field.get_next_cells(board.get_unit(id).cell))
			if next.ok:
				check(next.at_cell not in claims.values() + positions(board))
				claims[id] = next.at_cell
		for id: int in claims:
			board.refresh_ap(id)
			walk(board, id, claims[id])
			steps += 1
		check_eq(table.get_reserved_cells().size(), 6)
		if update % 15 == 14:
			check(board.unit_at(prey) != 0, "a chaser arrives")
	check(steps > 60)
