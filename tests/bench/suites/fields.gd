extends "res://tests/bench/suite.gd"
## Ranges and distance fields beside a GDScript Dijkstra.

const Dijkstra := preload("res://tests/bench/baselines/dijkstra.gd")
const STARTS := 40
const REPEATS := 10


func bench_ranges() -> void:
	_race_range(8, 12)
	_race_range(20, 25)


func bench_distance_field() -> void:
	var cells := random_map(256)
	var moves := board_of(cells)
	var dijkstra := Dijkstra.new(cells, 256)
	var region := main_region(moves)
	var goals: Array[Vector2i] = [pick(region), pick(region), pick(region)]
	var ours := func() -> void:
		for goal in goals:
			moves.distance_field([goal], {})
	var theirs := func() -> void:
		for goal in goals:
			dijkstra.flood(goal)
	race("distance_field 256x256", 60, goals.size(), ours, theirs)
	var field := moves.distance_field([goals.back()], {})
	for cell in region:
		agree(field.get_cost(cell), dijkstra.distance(cell) << 10, "A distance")


func _race_range(ap: int, goal: float) -> void:
	var cells := random_map(64)
	var moves := board_of(cells)
	var dijkstra := Dijkstra.new(cells, 64)
	var region := main_region(moves)
	var starts: Array[Vector2i] = []
	var boards: Array[MoveTransaction] = []
	for index in STARTS:
		starts.append(pick(region))
		boards.append(moves.duplicate_board())
		boards[index].add_unit(1, starts[index], ap, {})
		var expected := dijkstra.reach(starts[index], ap)
		var reach := boards[index].movement_range(1)
		agree(reach.get_cells().size(), expected.size(), "A range's size")
		for cell in expected:
			agree(reach.get_cost(cell), dijkstra.distance(cell) << 10, "A range's cost")
	var ours := func() -> void:
		for repeat in REPEATS:
			for board in boards:
				board.movement_range(1).get_cells()
	var theirs := func() -> void:
		for repeat in REPEATS:
			for start in starts:
				dijkstra.reach(start, ap)
	race("movement_range and get_cells, %d AP" % ap, goal, STARTS * REPEATS, ours, theirs)
