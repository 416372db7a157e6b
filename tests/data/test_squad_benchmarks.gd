extends "res://tests/support/board_case.gd"
## The planner on the public multi-agent benchmarks.

const MovingAi := preload("res://tests/support/moving_ai.gd")
const PlanChecker := preload("res://tests/support/plan_checker.gd")
const PUZZLES := ["connector", "corners", "loop-chain", "string", "tree", "tunnel"]
const AMPLE_AP := 100000


func test_plans_are_close_to_the_optimum() -> void:
	var rows := FileAccess.get_file_as_string(data_path("mapf/optimal_soc.csv")).split("\n", false)
	var total := 0.0
	var worst := 0.0
	for row in rows.slice(1):
		var fields := row.split(",")
		var ratio := _solve(fields[0], "-" + fields[1], int(fields[2])) / float(fields[4])
		check(ratio >= 1.0 and ratio <= 1.10, "%s is at %.4f of the optimum" % [row, ratio])
		total += ratio
		worst = maxf(worst, ratio)
	var mean := total / (rows.size() - 1)
	print("Sum of costs over the optimum: mean %.4f, worst %.4f" % [mean, worst])
	check(mean <= 1.02)


func test_400_units_among_10_percent_walls() -> void:
	for scenario: String in ["-random-1", "-random-2"]:
		_solve("random-32-32-10", scenario, 400)


func test_400_units_among_20_percent_walls() -> void:
	for scenario: String in ["-random-1", "-random-2"]:
		_solve("random-32-32-20", scenario, 400)


func test_all_six_puzzles() -> void:
	for puzzle: String in PUZZLES:
		_solve("puzzle-" + puzzle, "", 99)


## Plans, checks and confirms the first [param count] trips. Returns the sum of costs.
func _solve(map: String, scenario: String, count: int) -> int:
	var board := MoveTransaction.new()
	ok(board.setup(MovingAi.read_map(data_path("mapf/%s.map" % map))))
	var trips := MovingAi.read_scenario(data_path("mapf/%s%s.scen" % [map, scenario])).slice(
		0, count
	)
	var orders := []
	for trip: Dictionary in trips:
		orders.append({"unit_id": orders.size() + 1, "target_cell": trip.goal})
		ok(board.add_unit(orders.size(), trip.start, AMPLE_AP, {}))
	var plan := board.plan_moves(orders)
	var note := "%s%s with %d units" % [map, scenario, orders.size()]
	check_eq(PlanChecker.fault(board, plan), "", note)
	check(board.confirm_moves(plan).ok, note)
	check(plan.all_arrived and positions(board) == pluck(trips, "goal"), note)
	return PlanChecker.sum_of_costs(plan)
