extends "res://tests/support/marked_case.gd"
## Many units at once: resolving given paths, planning routes and confirming either.

const PlanChecker := preload("res://tests/support/plan_checker.gd")


func test_a_column_advances_together_as_one_entry() -> void:
	var board := squad(["...fs"], Boards.along([0, 1, 2]), 6)
	var before := observe(board)
	var plan := board.resolve_moves(_rows([[0, 1, 2], [1, 2, 3], [2, 3, 4]]))
	ok(plan, {"all_arrived": true, "board_revision": before[1]})
	check_has(
		plan.moves[1], {"unit_id": 2, "target_cell": at(3), "cost": 3 * ONE, "partial": false}
	)
	check_eq(observe(board), before)
	check_eq(pluck(_commit(board, plan).moves, "remaining_ap"), [4, 3, 1])
	check_eq(positions(board), Boards.along([2, 3, 4]))
	ok(board.undo())
	check_eq(board.state_hash(), before[0])


func test_a_ring_rotates() -> void:
	var ring := Boards.path([0, 0, 1, 0, 1, 1, 0, 1])
	var board := squad(Boards.grass(2, 2), ring)
	var orders := []
	for index in 4:
		orders.append({"unit_id": index + 1, "path": [ring[index], ring[(index + 1) % 4]]})
	_commit(board, ok(board.resolve_moves(orders), {"all_arrived": true}))
	_commit(board, ok(board.plan_moves(_targets(ring)), {"all_arrived": true}))
	check_eq(positions(board), ring)


func test_a_blocked_leader_stops_those_behind_without_stacking() -> void:
	var board := squad(["......"], Boards.along([0, 1, 4]))
	var plan := ok(board.resolve_moves(_rows([[0, 1, 2, 3, 4], [1, 2, 3, 4, 5]])))
	check_has(plan.moves[0], {"ok": true, "partial": true, "blocked_by": 2, "required_ap": 2})
	check_has(plan.moves[1], {"ok": true, "partial": true, "blocked_by": 3})
	check(not plan.all_arrived)
	_commit(board, plan)
	check_eq(positions(board), Boards.along([2, 3, 4]))


func test_a_column_that_cannot_move_changes_nothing() -> void:
	var board := squad(["...."], Boards.along([0, 1, 2]))
	var before := board.state_hash()
	_commit(board, board.resolve_moves(_rows([[0, 1], [1, 2]])))
	check_eq(board.state_hash(), before)


func test_a_contested_cell_goes_to_the_higher_initiative() -> void:
	var board := squad(["..."], [ORIGIN, at(2)])
	var orders := _rows([[0, 1], [2, 1]])
	check_eq(pluck(board.resolve_moves(orders).moves, "partial"), [false, true])
	orders[0].sequence = 1
	check_eq(pluck(board.resolve_moves(orders).moves, "partial"), [true, false])
	orders[0].initiative = 1
	check_eq(pluck(board.resolve_moves(orders).moves, "partial"), [false, true])
	var wishes := _targets([at(1), at(1)])
	wishes[1].initiative = 1
	check_eq(pluck(board.plan_moves(wishes).moves, "ok"), [false, true])


func test_units_that_meet_head_on_both_stop() -> void:
	var board := squad(["...."], [ORIGIN, at(3)])
	_commit(board, board.resolve_moves(_rows([[0, 1, 2, 3], [3, 2, 1, 0]])))
	check_eq(positions(board), Boards.along([1, 2]))


func test_a_wait_is_free() -> void:
	var board := squad(["..."], [ORIGIN], 2)
	_commit(board, ok(board.resolve_moves(_rows([[0, 0, 1, 1, 2]])), {"all_arrived": true}))
	check_has(board.get_unit(1), {"cell": at(2), "ap": 0})


func test_an_order_that_cannot_start_fails_alone() -> void:
	var board := squad(["..#.", "....", "....", "...."], Boards.path([0, 0, 0, 1, 0, 2]), 2)
	var orders := _targets([at(2), at(3, 1), at(1, 2), at(3, 3)])
	var plan := ok(board.plan_moves(orders), {"all_arrived": false})
	check_eq(pluck(plan.moves, "reason"), ["NO_PATH", "INSUFFICIENT_AP", "OK", "UNKNOWN_UNIT"])
	ok(board.confirm_moves(plan))
	check_eq(positions(board), Boards.path([0, 0, 0, 1, 1, 2]))
	plan = board.resolve_moves(_rows([[0, 1, 2], [3]]))
	check_eq(pluck(plan.moves, "reason"), ["TERRAIN_FORBIDDEN", "NO_PATH"])
	check_eq(pluck(plan.moves, "path"), [[ORIGIN], [at(0, 1)]])


func test_malformed_orders_refuse_the_plan() -> void:
	var board := squad(["..."], [ORIGIN])
	invalid(board, board.resolve_moves.bind([{"unit_id": 1}]), "path")
	invalid(board, board.plan_moves.bind([{"unit_id": 1, "targetcell": ORIGIN}]), "target_cell")
	invalid(board, board.plan_moves.bind(_targets([at(1)]) + _targets([at(2)])))
	invalid(board, board.confirm_moves.bind(board.plan_moves([7])))
	ok(board.confirm_moves(ok(board.plan_moves([]), {"moves": [], "all_arrived": true})))


func test_the_planner_uses_a_siding_and_says_when_there_is_none() -> void:
	var board := squad([".....", "#.###"], [ORIGIN, at(4)])
	var orders := _targets([at(4), ORIGIN])
	_commit(board, ok(board.plan_moves(orders), {"all_arrived": true}))
	check_eq(positions(board), [at(4), ORIGIN])
	board.undo_last_move()
	board.set_blocked(at(1, 1), true)
	var plan := ok(board.plan_moves(orders), {"all_arrived": false})
	check_eq(pluck(plan.moves, "reason"), ["NO_PLAN_FOUND", "NO_PLAN_FOUND"])
	_commit(board, plan)


func test_an_impossible_pair_does_not_hold_up_a_puzzle_elsewhere() -> void:
	var starts := Boards.path([0, 0, 4, 0, 0, 3, 3, 3])
	var board := squad([".....", "#.###", "#####", "....#"], starts)
	var plan := board.plan_moves(_targets([starts[1], starts[0], starts[3], starts[2]]))
	check_eq(pluck(plan.moves, "reason"), ["OK", "OK", "NO_PLAN_FOUND", "NO_PLAN_FOUND"])
	_commit(board, plan)


func test_a_unit_ordered_to_stay_steps_aside_and_returns() -> void:
	var board := squad(["...", "#.#"], [ORIGIN, at(1)])
	var plan := ok(board.plan_moves(_targets([at(2), at(1)])), {"all_arrived": true})
	check_eq(pluck(_commit(board, plan).moves, "spent_ap"), [2, 2])


func test_large_units_give_way_to_each_other() -> void:
	var board := Boards.with_unit(["......", "......", "##..##", "##..##"], 20, {"size": 2})
	board.add_unit(2, at(4), 20, {"size": 2})
	var plan := ok(board.plan_moves(_targets([at(2, 2), ORIGIN])), {"all_arrived": true})
	_commit(board, plan)


func test_the_planner_weighs_terrain_and_takes_links() -> void:
	var board := squad([".s. .", "rrr ."], [ORIGIN])
	board.add_link(at(2), at(4, 1), 1)
	var plan := board.plan_moves(_targets([at(4)]))
	check_eq(plan.moves[0].cost, 3 * ONE + 768)
	_commit(board, plan)


func test_reserved_routes_and_claims_are_respected() -> void:
	var board := squad(["...", "#.#", "#.#"], [ORIGIN, at(1, 1)])
	var table := board.get_reservation_table()
	table.reserve_route(2, Boards.path([1, 1, 1, 0, 1, 1, 1, 2]))
	check_has(board.resolve_moves(_rows([[0, 1, 2]])).moves[0], {"partial": true, "blocked_by": 2})
	var plan := board.plan_moves(_targets([at(2)]))
	check_has(plan.moves[0], {"path": Boards.along([0, 0, 1, 2]), "required_ap": 2})
	ok(board.duplicate_board().confirm_moves(plan))
	table.release_route(2)
	table.claim(2, at(2))
	check_has(board.plan_moves(_targets([at(2)])).moves[0], {"reason": "TARGET_OCCUPIED"})
	check_eq(board.resolve_moves(_rows([[0, 1, 2]])).moves[0].path[-1], at(1))


func test_a_stale_or_edited_plan_is_refused_whole() -> void:
	var board := squad(["....."], [ORIGIN, at(4)])
	var plan := board.resolve_moves(_rows([[0, 1], [4, 3]]))
	var edits := [
		{"required_ap": 0},
		{"cost": 0},
		{"target_cell": at(2)},
		{"unit_id": 1},
		{"path": [at(4), at(2)], "target_cell": at(2)},
		{"path": [at(4), at(4), at(3)]},
		{
			"path": Boards.along([4, 3, 2, 1]),
			"target_cell": at(1),
			"cost": 3 * ONE,
			"required_ap": 3
		},
	]
	var forgeries := [JSON.parse_string(JSON.stringify(plan)), plan.duplicate(true)]
	forgeries[1].moves.pop_back()
	for edit: Dictionary in edits:
		forgeries.append(plan.duplicate(true))
		forgeries[-1].moves[1].merge(edit, true)
	var before := observe(board)
	for forgery: Dictionary in forgeries:
		check_has(board.confirm_moves(forgery), {"ok": false}, str(forgery))
		check_eq(observe(board), before)
	board.spend_ap(2, 1)
	refused(board, board.confirm_moves.bind(plan), "STALE_PREVIEW", {"quoted_revision": before[1]})


func test_random_crowds_never_collide_whatever_the_order_of_orders() -> void:
	for number in 60:
		var rng := Boards.seeded(number)
		var rules := {"diagonals": ["never", "always", "no_corner_cutting"][number % 3]}
		var board := Boards.ascii(Boards.random_rows(rng, 7, "........frs#"), rules)
		var orders := []
		for id in range(1, 12):
			var from := at(rng.randi() % 7, rng.randi() % 7)
			var to := at(rng.randi() % 7, rng.randi() % 7)
			var profile := {"size": 2 if id == 1 and number % 2 else 1}
			if board.add_unit(id, from, rng.randi_range(4, 20), profile, id % 2).ok and id != 2:
				var path := board.find_path(from, to)
				orders.append({"unit_id": id, "target_cell": to, "path": path if path else [from]})
		for method: Callable in [board.resolve_moves, board.plan_moves]:
			var plan: Dictionary = ok(method.call(orders))
			orders.reverse()
			var moves: Array = method.call(orders).moves
			moves.reverse()
			check_eq(moves, plan.moves, "seed %d" % number)
			_commit(board.duplicate_board(), plan)


func test_a_hopeless_swap_with_a_large_unit_is_refused() -> void:
	var board := Boards.with_unit(Boards.grass(4, 2), 3)
	ok(board.add_unit(2, at(2), 3, {"size": 2}))
	var plan := board.plan_moves(_orders([at(3), ORIGIN]))
	check_eq(pluck(plan.moves, "reason"), ["NO_PLAN_FOUND", "NO_PLAN_FOUND"])


func test_a_plan_has_no_idle_tick() -> void:
	var board := squad(["..#", "#.#", "..."], [at(1, 1), at(0, 2), ORIGIN], 8)
	board.set_ap(1, 6)
	board.set_ap(2, 4)
	var plan := board.plan_moves(_orders([at(1, 2), at(1), at(2, 2)]))
	check(true in pluck(plan.moves, "ok"), "somebody arrives")
	check(pluck(plan.moves, "path").all(func(path): return path.size() <= 12))


func _commit(board: MoveTransaction, plan: Dictionary) -> Dictionary:
	check_eq(PlanChecker.fault(board, plan), "")
	var result := ok(board.confirm_moves(plan))
	for move: Dictionary in plan.moves:
		check_eq(board.get_unit(move.unit_id).cell, move.path[-1])
	return result


## Orders for units 1, 2 and so on, each along the given columns of row 0.
func _rows(walks: Array) -> Array:
	var orders := []
	for columns: Array in walks:
		orders.append({"unit_id": orders.size() + 1, "path": Boards.along(columns)})
	return orders


func _targets(cells: Array) -> Array:
	var orders := []
	for cell: Vector2i in cells:
		orders.append({"unit_id": orders.size() + 1, "target_cell": cell})
	return orders


func _orders(targets: Array) -> Array:
	return range(targets.size()).map(func(n): return {"unit_id": n + 1, "target_cell": targets[n]})
