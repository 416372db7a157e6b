extends "res://tests/bench/suite.gd"
## The slowest of many small plans with large units, most of which cannot be carried out in full.

const PLANS := 3000


func bench_small_plans() -> void:
	var slowest := Callable()
	var longest := 0.0
	for number in PLANS:
		rng.seed = number
		var moves := Boards.ascii(Boards.grass(rng.randi_range(3, 8), rng.randi_range(2, 8)))
		var orders := _small_orders(moves)
		var plan := func(): return moves.plan_moves(orders)
		agree(_has_idle_tick(plan.call()), false, "An idle tick in plan %d" % number)
		var taken := minf(time(plan), time(plan))
		if taken > longest:
			longest = taken
			slowest = plan
	var ten_plans := repeated(10, _large_plan())
	var title := "The slowest of %d small plans vs 10 large" % PLANS
	slowdown(title, 1, func(): slowest.call(), func(): ten_plans.call())


func _small_orders(moves: MoveTransaction) -> Array:
	var cells := moves.get_cells()
	for wall in rng.randi_range(0, floori(cells.size() / 6.0)):
		moves.set_blocked(pick(cells), true)
	var orders := []
	for id in range(1, rng.randi_range(3, 8)):
		var profile := {"size": 2 if id == 1 or rng.randf() < 0.2 else 1}
		var free := cells.filter(func(cell): return moves.movement_cost_for(cell, profile) >= 0)
		var ap: int = [3, 6, 10, 30, 999][rng.randi() % 5]
		if not free.is_empty() and moves.add_unit(id, pick(free), ap, profile).ok:
			orders.append({"unit_id": id, "target_cell": pick(free)})
	return orders


## 100 units on an open 32 x 32.
func _large_plan() -> Callable:
	var moves := Boards.ascii(Boards.grass(32, 32))
	var ends := [moves.get_cells(), moves.get_cells()]
	var orders := []
	for id in range(1, 101):
		var trip := ends.map(func(cells): return cells.pop_at(rng.randi() % cells.size()))
		moves.add_unit(id, trip[0], 999, {})
		orders.append({"unit_id": id, "target_cell": trip[1]})
	return func(): moves.plan_moves(orders)


func _has_idle_tick(plan: Dictionary) -> bool:
	var busy := {}
	for move: Dictionary in plan.moves:
		for tick in range(1, move.path.size()):
			busy[tick] = busy.get(tick, false) or move.path[tick] != move.path[tick - 1]
	return false in busy.values()
