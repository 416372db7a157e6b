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
	for cell: Vector2i in cells:
		cells[cell].height = rng.randf() * 3.0
	var hills := MoveTransaction.new()
	hills.setup_with(cells, {"heights": true})
	for title: String in CLIMBERS:
		_compare("heights with " + title, hills, flat, CLIMBERS[title])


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
	_slowdown("A range, " + title, 1.5, _ranges.bind(both[0]), _ranges.bind(both[1]))
	for copies: Array in both:
		for warming in 10:
			_routes(copies[0], starts)
	var routes := both.map(func(copies): return _routes.bind(copies[0], starts))
	_slowdown("A route, " + title, 1.5, routes[0], routes[1])


## Each callable returns how many cells or calls it is for.
func _slowdown(title: String, goal: float, ours: Callable, plain: Callable) -> void:
	var ratio: float = interleave(plain, ours).z * plain.call() / ours.call()
	var verdict := " MISSED" if ratio > goal else ""
	print("%-52s %8.2fx  as long; goal %sx%s" % [title, ratio, goal, verdict])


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


func _routes(board: MoveTransaction, ends: Array[Vector2i]) -> int:
	var cells := 0
	for index in ends.size():
		for ahead in range(1, 6):
			cells += board.find_path(ends[index - ahead], ends[index], 1).size()
	return cells
