extends RefCounted
## Judges a plan by replaying it, using only the price of single steps.


## The first thing wrong with [param plan] on [param board], or "".
static func fault(board: MoveTransaction, plan: Dictionary) -> String:
	var paths := {}
	var ticks := 0
	for id in board.get_unit_ids():
		paths[id] = [board.get_unit(id).cell]
	for move: Dictionary in plan.moves:
		var problem := _walk_fault(board, move)
		if problem:
			return "unit %d %s" % [move.unit_id, problem]
		paths[move.unit_id] = move.path
		ticks = maxi(ticks, move.path.size())
	var bodies := {}
	for id: int in paths:
		var unit := board.get_unit(id)
		bodies[id] = unit.cells.map(func(cell: Vector2i) -> Vector2i: return cell - unit.cell)
	for tick in ticks:
		var problem := _tick_fault(paths, bodies, tick)
		if problem:
			return "%s at tick %d" % [problem, tick]
	return ""


## The sum of every unit's last arrival tick.
static func sum_of_costs(plan: Dictionary) -> int:
	var total := 0
	for move: Dictionary in plan.moves:
		var tick: int = move.path.size() - 1
		while tick > 0 and move.path[tick - 1] == move.path[-1]:
			tick -= 1
		total += tick
	return total


static func _walk_fault(board: MoveTransaction, move: Dictionary) -> String:
	var unit := board.get_unit(move.unit_id)
	var steps := [unit.cell]
	if move.path.is_empty() or move.path[0] != unit.cell:
		return "starts elsewhere"
	for cell: Vector2i in move.path:
		if cell != steps[-1]:
			steps.append(cell)
	if not move.ok:
		return "" if steps.size() == 1 else "moves though its order failed"
	var cost := board.path_cost(steps, unit.profile)
	if cost != move.cost:
		return "is charged %d for a path that costs %d" % [move.cost, cost]
	if move.required_ap != MoveTransaction.cost_to_ap(cost) or move.required_ap > unit.ap:
		return "needs %d of its %d AP" % [move.required_ap, unit.ap]
	return ""


## Two steps that swap or cross on a square grid have the same midpoint.
static func _tick_fault(paths: Dictionary, bodies: Dictionary, tick: int) -> String:
	var holders := {}
	var midpoints := {}
	for id: int in paths:
		var path: Array = paths[id]
		var here: Vector2i = path[mini(tick, path.size() - 1)]
		var next: Vector2i = path[mini(tick + 1, path.size() - 1)]
		for offset: Vector2i in bodies[id]:
			if holders.get_or_add(here + offset, id) != id:
				return "units %d and %d share %s" % [holders[here + offset], id, here + offset]
			if midpoints.get_or_add(here + next + offset * 2, id) != id:
				return "unit %d swaps or crosses from %s" % [id, here]
	return ""
