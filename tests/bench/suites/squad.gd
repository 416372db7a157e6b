extends "res://tests/bench/suite.gd"
## A collision-free plan beside the same units' lone paths, which collide.

const MovingAi := preload("res://tests/support/moving_ai.gd")
const UNITS := 100
const REPEATS := 5


func bench_plan() -> void:
	var path := data_file("mapf/random-32-32-10.map")
	if not path.is_empty():
		for scenario: int in [1, 2]:
			var trips := MovingAi.read_scenario(
				"%s-random-%d.scen" % [path.get_basename(), scenario]
			)
			_race_plan(scenario, MovingAi.read_map(path), trips.slice(0, UNITS))


func _race_plan(scenario: int, cells: Dictionary, trips: Array) -> void:
	var moves := board_of(cells)
	var astar := astar_of(cells)
	var orders: Array[Dictionary] = []
	var lower_bound := 0
	for trip: Dictionary in trips:
		orders.append({"unit_id": orders.size() + 1, "target_cell": trip.goal})
		moves.add_unit(orders.size(), trip.start, 1000, {})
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
