extends "res://tests/bench/suite.gd"
## A collision-free plan beside the same units' lone paths, which collide.

const MovingAi := preload("res://tests/support/moving_ai.gd")
const UNITS := 100
const REPEATS := 20


func bench_plan() -> void:
	var path := data_file("mapf/random-32-32-10.map")
	if not path.is_empty():
		for scenario: int in [1, 2]:
			var trips := MovingAi.read_scenario(
				"%s-random-%d.scen" % [path.get_basename(), scenario]
			)
			_race_plan(scenario, MovingAi.read_map(path), trips.slice(0, UNITS))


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

	for map_name: String in ["random-32-32-10", "random-32-32-20"]:
		var path := data_file("mapf/%s.map" % map_name)
		if not path.is_empty():
			trips = MovingAi.read_scenario(path.get_basename() + "-random-1.scen").slice(0, 400)
			_time_plan("400 units on " + map_name, board_of(MovingAi.read_map(path)), trips)


func _time_plan(title: String, moves: MoveTransaction, trips: Array) -> void:
	var orders := _place(moves, trips)
	var start := Time.get_ticks_usec()
	var plan := moves.plan_moves(orders)
	var taken := (Time.get_ticks_usec() - start) / 1000.0
	var arrived: int = plan.moves.filter(func(move: Dictionary) -> bool: return move.ok).size()
	agree(moves.confirm_moves(plan).ok, true, "Confirming")
	print("plan_moves, %s: %.0f ms, %d arrive" % [title, taken, arrived])


func _place(moves: MoveTransaction, trips: Array) -> Array[Dictionary]:
	var orders: Array[Dictionary] = []
	for trip: Dictionary in trips:
		orders.append({"unit_id": orders.size() + 1, "target_cell": trip.goal})
		moves.add_unit(orders.size(), trip.start, 10000, {})
	return orders


func _race_plan(scenario: int, cells: Dictionary, trips: Array) -> void:
	var moves := board_of(cells)
	var astar := astar_of(cells)
	var orders := _place(moves, trips)
	var lower_bound := 0
	for trip: Dictionary in trips:
		lower_bound += astar.get_id_path(trip.start, trip.goal).size() - 1
	var plan := moves.plan_moves(orders)
	var ticks := 0
	for move: Dictionary in plan.moves:
		ticks += move.path.size() - 1
	agree(plan.all_arrived and moves.duplicate_board().confirm_moves(plan).ok, true, "Arrival")
	agree(ticks <= 1.04 * lower_bound, true, "Being within 1.04 of the lower bound")
	var ours := func() -> void:
		for repeat in REPEATS:
			moves.plan_moves(orders)
	var theirs := func() -> void:
		for repeat in REPEATS:
			for trip: Dictionary in trips:
				astar.get_id_path(trip.start, trip.goal)
	var title := "plan_moves, 100 units, scenario %d, %.3f of the bound"
	race(title % [scenario, float(ticks) / lower_bound], 1.0 / 3.0, REPEATS, ours, theirs)
