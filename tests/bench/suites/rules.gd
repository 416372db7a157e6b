extends "res://tests/bench/suite.gd"
## What each rule costs: a board that uses it beside the same board without it.

const SIDE := 64
const STARTS := 40
const CLIMBERS := {
	"limits": {"max_climb": 2, "max_drop": 2},
	"limits and costs": {"max_climb": 2, "max_drop": 2, "climb_cost": 1, "drop_cost": 0.5},
}


func bench_heights() -> void:
	var cells := random_map(SIDE)
	var flat := board_of(cells)
	for snap: float in [1.0, 0.000001]:
		for cell: Vector2i in cells:
			cells[cell].height = snappedf(rng.randf() * 3.0, snap)
		var hills := MoveTransaction.new()
		hills.setup_with(cells, {"heights": true})
		for title: String in CLIMBERS:
			var kind := "whole" if snap == 1.0 else "any"
			_compare("%s heights, %s" % [kind, title], hills, flat, CLIMBERS[title])


func bench_edges() -> void:
	var plain := board_of(random_map(SIDE))
	for title: String in ["rivers", "rivers and roads"]:
		var board := plain.duplicate_board()
		for cell in board.get_cells():
			for next: Vector2i in [cell + Vector2i.RIGHT, cell + Vector2i.DOWN]:
				var is_road := "roads" in title and rng.randf() < 0.5
				if rng.randf() < 0.3:
					board.set_edge_cost(cell, next, "edge", 0.5 if is_road else 2.0, is_road)
		_compare("30% of edges " + title, board, plain)


func bench_trips() -> void:
	var board := board_of(random_map(SIDE))
	var region := main_region(board)
	board.add_unit(1, region[0], 8, {})
	while board.get_unit_ids().size() < 40:
		var id := board.get_unit_ids().size() + 1
		board.add_unit(id, pick(region.slice(SIDE, -SIDE)), 8, {}, id % 2)
	agree(board.quote_trip(1, region[-1]).ok, true, "A trip's result")
	var cold := func(search: Callable) -> int:
		for repeat in 20:
			keep_cold(board)
			search.call()
		return 20
	var trip := cold.bind(board.quote_trip.bind(1, region[-1]))
	var route := cold.bind(board.find_path.bind(region[0], region[-1], 1))
	slowdown("A trip across the map, vs find_path with no tables", 5, trip, route)


## Prints how many times as long ranges and routes take on [param board] for as many cells.
func _compare(title: String, board: MoveTransaction, plain: MoveTransaction, profile := {}) -> void:
	var region := main_region(plain)
	var starts: Array[Vector2i] = []
	for index in STARTS:
		starts.append(pick(region))
	var both := [board, plain].map(_with_movers.bind(starts, profile))
	var cells := both.map(_ranges)
	# More AP makes up for the dearer steps, so that the ranges are about as large.
	while cells[0] < cells[1]:
		for copy: MoveTransaction in both[0]:
			copy.set_ap(1, copy.get_unit(1).ap + 1)
		cells[0] = _ranges(both[0])
	slowdown("A range, " + title, 1.5, _ranges.bind(both[0]), _ranges.bind(both[1]))
	# Finding that there is no route is other work, so only pairs that have one are timed.
	var pairs := []
	for index in starts.size():
		for ahead in range(1, 6):
			var pair := [starts[index - ahead], starts[index]]
			if both.all(func(copies): return _routes(copies[0], [pair]) > 0):
				pairs.append(pair)
	var routes := both.map(func(copies): return _routes.bind(copies[0], pairs))
	for warming in 10:
		routes.map(func(route): return route.call())
	slowdown("A route, " + title, 1.5, routes[0], routes[1])


func _with_movers(board: MoveTransaction, starts: Array[Vector2i], profile: Dictionary) -> Array:
	var copies := []
	for start in starts:
		copies.append(board.duplicate_board())
		copies[-1].add_unit(1, start, 14, profile)
	return copies


func _ranges(boards: Array) -> int:
	var cells := 0
	for repeat in 10:
		for board: MoveTransaction in boards:
			cells += board.movement_range(1).get_cells().size()
	return cells


func _routes(board: MoveTransaction, pairs: Array) -> int:
	var cells := 0
	for pair: Array in pairs:
		cells += board.find_path(pair[0], pair[1], 1).size()
	return cells
