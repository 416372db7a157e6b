extends "res://tests/bench/suite.gd"
## A collision-free plan beside the same units' lone paths, which collide.

const MovingAi := preload("res://tests/support/moving_ai.gd")
const UNITS := 100
const MAPS := ["random-32-32-10", "random-32-32-20", "room-32-32-4", "maze-32-32-2"]
const WAREHOUSE := "warehouse-10-20-10-2-1"


func bench_plan() -> void:
	for map_name: String in MAPS:
		for scenario: int in [1, 2]:
			var trips := _trips(map_name, scenario, UNITS)
			if not trips.is_empty():
				_race_plan("%s %d" % [map_name, scenario], _cells(map_name), trips)


func bench_high_effort() -> void:
	for map_name: String in MAPS:
		var trips := _trips(map_name, 1, UNITS)
		if not trips.is_empty():
			_time_plan(map_name + " at effort 100", board_of(_cells(map_name)), trips, 100.0)


func bench_warehouse() -> void:
	for scenario: int in [1, 2]:
		var plans := []
		for units: int in [1000, 500]:
			var trips := _trips(WAREHOUSE, scenario, units)
			if trips.is_empty():
				return
			var moves := board_of(_cells(WAREHOUSE))
			_time_plan("%d units in the warehouse" % units, moves.duplicate_board(), trips)
			var orders := _place(moves, trips)
			plans.append(repeated(1, func(): moves.plan_moves(orders)))
		slowdown("The warehouse, scenario %d, 1000 units vs 500" % scenario, 3, plans[0], plans[1])


## A column whose leader is blocked, and large units whose doorway another is ordered into.
func bench_blocked_plans() -> void:
	var columns := [4000, 1000].map(_blocked_column)
	slowdown("A blocked column of 4000 units, vs 1000", 0, columns[0], columns[1])
	var doorways := [512, 32].map(_doorway)
	slowdown("Five large units and a doorway, 512 vs 32", 0, doorways[0], doorways[1])


## Times alone, for plans that have nothing to be set beside.
func bench_hard_plans() -> void:
	var moves := board_of(random_map(256))
	var region := main_region(moves)
	var trips := []
	for index in 1000:
		var ends := [0, 1].map(func(_end): return region.pop_at(rng.randi() % region.size()))
		trips.append({"start": ends[0], "goal": ends[1]})
	_time_plan("100 units on 256x256", moves.duplicate_board(), trips.slice(0, 100))
	_time_plan("1000 units on 256x256", moves, trips)

	var corridor := []
	for x in 40:
		corridor.append({"start": Vector2i(x, 0), "goal": Vector2i(199 - x, 0)})
	_time_plan("40 units that cannot pass in a corridor", Boards.ascii([".".repeat(200)]), corridor)

	for map_name: String in MAPS.slice(0, 2):
		trips = _trips(map_name, 1, 400)
		if not trips.is_empty():
			_time_plan("400 units on " + map_name, board_of(_cells(map_name)), trips)


func _cells(map_name: String) -> Dictionary:
	return MovingAi.read_map(data_file("mapf/%s.map" % map_name))


func _trips(map_name: String, scenario: int, units: int) -> Array:
	var path := data_file("mapf/%s-random-%d.scen" % [map_name, scenario])
	return MovingAi.read_scenario(path).slice(0, units) if path else []


func _blocked_column(units: int) -> Callable:
	var moves := Boards.ascii([".".repeat(units + 1)])
	var trips := range(units).map(
		func(x): return {"start": Vector2i(x, 0), "goal": Vector2i(x + 1, 0)}
	)
	var orders := _place(moves, trips)
	moves.add_unit(units + 1, Vector2i(units, 0), 0, {})
	return repeated(1, func(): moves.plan_moves(orders))


func _doorway(side: int) -> Callable:
	var middle := side >> 1
	var rows := []
	for y in side:
		rows.append(".".repeat(middle) + ("." if y in [6, 7] else "#") + ".".repeat(middle - 1))
	var moves := Boards.ascii(rows)
	var orders: Array[Dictionary] = []
	for id in range(1, 6):
		moves.add_unit(id, Vector2i(middle - 6, 3 * id - 3), 1000, {"size": 2})
		orders.append({"unit_id": id, "target_cell": Vector2i(middle + 6, 3 * id - 3)})
	orders[2].merge({"target_cell": Vector2i(middle, 6), "initiative": 9}, true)
	agree(moves.plan_moves(orders).all_arrived, true, "Arrival")
	return repeated(1, func(): moves.plan_moves(orders))


func _time_plan(title: String, moves: MoveTransaction, trips: Array, effort := 1.0) -> void:
	var orders := _place(moves, trips)
	var start := Time.get_ticks_usec()
	var plan := moves.plan_moves(orders, effort)
	var taken := (Time.get_ticks_usec() - start) / 1000.0
	var arrived: int = plan.moves.filter(func(move: Dictionary) -> bool: return move.ok).size()
	var row := [title, taken, arrived, _over_bound(moves, trips, plan)]
	agree(moves.confirm_moves(plan).ok, true, "Confirming")
	print("plan_moves, %s: %.0f ms, %d arrive, %.3f of the bound" % row)


## The ticks of a plan over those of its units' lone routes.
func _over_bound(moves: MoveTransaction, trips: Array, plan: Dictionary) -> float:
	var lone := 0
	for trip: Dictionary in trips:
		lone += moves.find_path(trip.start, trip.goal).size() - 1
	var ticks := 0.0
	for move: Dictionary in plan.moves:
		ticks += move.path.size() - 1
	return ticks / lone


func _place(moves: MoveTransaction, trips: Array) -> Array[Dictionary]:
	var orders: Array[Dictionary] = []
	for trip: Dictionary in trips:
		orders.append({"unit_id": orders.size() + 1, "target_cell": trip.goal})
		moves.add_unit(orders.size(), trip.start, 10000, {})
	return orders


func _race_plan(title: String, cells: Dictionary, trips: Array) -> void:
	var moves := board_of(cells)
	var astar := astar_of(cells)
	var orders := _place(moves, trips)
	var lone_paths := func() -> void:
		for trip: Dictionary in trips:
			astar.get_id_path(trip.start, trip.goal)
	for effort: float in [0.0, 1.0]:
		var plan := moves.plan_moves(orders, effort)
		agree(plan.all_arrived and moves.duplicate_board().confirm_moves(plan).ok, true, "Arrival")
		var row := (
			"%s, effort %d, %.3f of the bound" % [title, effort, _over_bound(moves, trips, plan)]
		)
		var plans := repeated(1, moves.plan_moves.bind(orders, effort))
		slowdown(row, 60 if effort else 20, plans, repeated(10, lone_paths))
