extends "res://tests/bench/suite.gd"
## The bad cases of ordinary calls, each beside its easy case.

const HERO := 1000


func bench_cut_off_targets() -> void:
	var boards := [256, 32].map(_surrounded_hero)
	var approach := func(moves: MoveTransaction) -> Callable:
		return func() -> void:
			for id in range(5, 35):
				moves.quote_approach(id, moves.get_unit(HERO).cell, {})
	var work := boards.map(approach)
	slowdown("30 approach a surrounded hero, 256 vs 32", 3, work[0], work[1])
	work = boards.map(func(moves): return repeated(20, moves.quote_trip.bind(5, Vector2i(2, 2))))
	slowdown("quote_trip to a walled-in cell, 256 vs 32", 3, work[0], work[1])


func bench_another_landmass() -> void:
	var cells := random_map(128)
	for y in 128:
		cells[Vector2i(64, y)].move_cost = WALL
	var moves := board_of(cells)
	var start := pick(main_region(moves))
	moves.add_unit(1, start, 8, {})
	var beyond := cells.keys().filter(
		func(cell): return (cell.x < 64) != (start.x < 64) and cells[cell].move_cost > 0
	)
	var targets := range(300).map(func(_n): return beyond[rng.randi() % beyond.size()])
	var trips := func(): targets.map(func(cell): moves.quote_trip(1, cell))
	var paths := func(): targets.map(func(cell): moves.find_path(start, cell, 1))
	slowdown("300 trips to another landmass, vs find_path", 8, trips, paths)


func bench_hidden_units() -> void:
	for count: int in [400, 1200]:
		var turns := [true, false].map(_everybody_moves.bind(count))
		slowdown("%d units range, quote and confirm, half hidden" % count, 1.5, turns[0], turns[1])


func bench_one_raised_cell() -> void:
	var moves := Boards.ascii(Boards.grass(64, 64))
	moves.set_height(Vector2i(30, 28), 5)
	moves.add_unit(1, Vector2i(30, 30), 8, {})
	for size: int in [1, 2, 4]:
		moves.set_profile(1, {"size": size})
		for reach: int in [2, 8]:
			for sight: bool in [true, false]:
				var plain := {"max_range": reach, "needs_sight": sight}
				var calls := [plain.merged({"max_height": 1}), plain].map(
					func(attack): return repeated(20, moves.attack_cells.bind(1, attack))
				)
				var title := "max_height, size %d, range %d, sight %s" % [size, reach, sight]
				slowdown(title, 5, calls[0], calls[1])


func bench_threats_with_sight() -> void:
	var moves := _armies(random_map(64), 20)
	for attack: Dictionary in [{"max_range": 2}, {"min_range": 2, "max_range": 5}]:
		var calls := [attack, attack.merged({"needs_sight": false})].map(
			func(each): return repeated(10, moves.get_threats.bind({"all": each}, HERO))
		)
		slowdown("get_threats with sight, range %d" % attack.max_range, 6, calls[0], calls[1])


func bench_safest_step() -> void:
	var moves := _armies(random_map(640), 400)
	var step: Vector2i = moves.get_steps(HERO, moves.get_unit(HERO).cell).keys()[0]
	var calls := [moves.get_threats({"all": {}}, HERO), {}].map(
		func(dangers): return repeated(50, moves.quote_safest_move.bind(HERO, step, dangers))
	)
	slowdown("quote_safest_move of one step, 400 threats", 2, calls[0], calls[1])


func bench_stuck_units() -> void:
	for stuck: int in [1, 2, 4]:
		var plans := [stuck, 0].map(_plan_with_stuck_units)
		slowdown("A plan for 400 units, %d of which cannot arrive" % stuck, 3, plans[0], plans[1])


func bench_far_target() -> void:
	var moves := board_of(random_map(128))
	moves.add_unit(1, main_region(moves)[3000], 20, {})
	var origins := repeated(100, moves.attack_origins.bind(1, Vector2i(120, 120), {}))
	var reach := repeated(100, moves.movement_range.bind(1))
	slowdown("attack_origins out of reach, vs movement_range", 0.2, origins, reach)


func bench_swinging_door() -> void:
	for side: int in [64, 256]:
		var cells := random_map(side)
		var door := Vector2i(side >> 1, side >> 1)
		for y in side:
			cells[Vector2i(door.x, y)].move_cost = 1 if y in [2, door.y] else WALL
		for x: int in [-1, 1]:
			cells[door + Vector2i(x, 0)].move_cost = 1
		var region := main_region(board_of(cells))
		var ends := range(1200).map(func(_n): return pick(region))
		var play := func(is_cold: bool) -> void:
			var moves := board_of(cells)
			for search in 600:
				if search % 20 == 0:
					moves.set_blocked(door, search % 40 == 0)
				if is_cold:
					keep_cold(moves)
				moves.find_path(ends[search], ends[600 + search])
		var title := "600 routes with a swinging door on %d, vs no tables" % side
		slowdown(title, 1.1, play.bind(false), play.bind(true))


## The same fight on a map of any size, and a walled-in cell on (2, 2).
func _surrounded_hero(side: int) -> MoveTransaction:
	var moves := Boards.ascii(Boards.grass(side, side))
	var hero := Vector2i(16, 16)
	moves.add_unit(HERO, hero, 5, {})
	for cell in moves.get_neighbors(Vector2i(2, 2)):
		moves.set_blocked(cell, true)
	for cell in moves.get_neighbors(hero):
		moves.add_unit(moves.get_unit_ids().size(), cell, 5, {}, 1)
	rng.seed = 1
	while moves.get_unit_ids().size() < 35:
		var cell := Vector2i(rng.randi_range(6, 26), rng.randi_range(6, 26))
		moves.add_unit(moves.get_unit_ids().size(), cell, 5, {}, 1)
	return moves


func _armies(cells: Dictionary, enemies: int) -> MoveTransaction:
	var moves := board_of(cells)
	var region := main_region(moves)
	moves.add_unit(HERO, pick(region), 8, {})
	var id := 1
	while id <= enemies:
		id += int(moves.add_unit(HERO + id, pick(region), 8, {}, 1).ok)
	return moves


func _everybody_moves(hides: bool, count: int) -> Callable:
	var moves := _armies(random_map(128), count)
	for id in moves.get_unit_ids():
		moves.set_team(id, id % 2)
		moves.set_hidden(id, 1 - id % 2, hides and id % 4 < 2)
	return func() -> void:
		var copy := moves.duplicate_board()
		for id in copy.get_unit_ids():
			var target: Vector2i = copy.movement_range(id).get_cells()[-1]
			copy.confirm_move(id, copy.quote_move_to(id, target))


## The units that are stuck want to change places in closed corridors, or are walled in.
func _plan_with_stuck_units(stuck: int) -> Callable:
	var cells := random_map(64, 0.1)
	var region := main_region(board_of(cells))
	for x in 30:
		cells[Vector2i(x, -2)] = {"move_cost": WALL if x % 6 == 5 else 1}
	var moves := board_of(cells)
	var orders := []
	var targets := region.duplicate()
	for id in range(1, 401):
		var trip := [region, targets].map(func(list): return list.pop_at(rng.randi() % list.size()))
		if id <= stuck:
			var first := 6 * ((id - 1) >> 1)
			trip = [Vector2i(first + 4 * (id % 2), -2), Vector2i(first + 4 - 4 * (id % 2), -2)]
		moves.add_unit(id, trip[0], 999, {})
		orders.append(
			{"unit_id": id, "target_cell": trip[1] if stuck != 1 or id != 1 else trip[0] * 2}
		)
	return func(): moves.plan_moves(orders)
