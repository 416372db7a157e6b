extends "res://tests/bench/suite.gd"
## find_path beside AStarGrid2D.get_id_path.

const MovingAi := preload("res://tests/support/moving_ai.gd")

var _moves: MoveTransaction
var _astar: AStarGrid2D
var _region: Array[Vector2i]
var _starts: Array[Vector2i]
var _goals: Array[Vector2i]


func bench_random_maps() -> void:
	_prepare(random_map(64), 1000)
	_race_pairs("find_path 64x64", 10)
	_prepare(random_map(256), 200)
	_race_pairs("find_path 256x256", 20)


func bench_smallest_and_largest() -> void:
	_prepare(random_map(16), 1000)
	_race_pairs("find_path 16x16", 0)
	_prepare(random_map(1024), 12)
	# Random pairs other than those timed pay for the tables.
	for warming in 150:
		_moves.find_path(pick(_region), pick(_region))
	_race_pairs("find_path 1024x1024", 20)


func bench_game_maps() -> void:
	for map_name: String in ["den520d", "brc202d"]:
		var path := data_file("grid/%s.map" % map_name)
		if path.is_empty():
			continue
		for diagonals: bool in [false, true]:
			_prepare(MovingAi.read_map(path), 200, diagonals)
			_race_pairs("find_path %s, %d neighbours" % [map_name, 8 if diagonals else 4], 20)
		# Jumping needs diagonals, ignores weights, and returns only the corners of a route.
		_astar.jumping_enabled = true
		race(
			"find_path %s, vs jumping mode" % map_name, 0, _starts.size(), _our_pairs, _their_pairs
		)


func bench_open_field() -> void:
	var cells := random_map(64, 0.02)
	for cell: Vector2i in cells:
		cells[cell].move_cost = mini(cells[cell].move_cost, 1)
	_prepare(cells, 1000, true)
	_race_pairs("find_path, an open 64x64 of one cost, 8 neighbours", 0)
	_astar.jumping_enabled = true
	race("The same, vs jumping mode", 0, _starts.size(), _our_pairs, _their_pairs)


func bench_changing_map() -> void:
	var cells := random_map(256)
	_prepare(cells, 60)
	var dear := _region.filter(func(cell: Vector2i) -> bool: return cells[cell].move_cost > 1)
	var edits: Array[Vector2i] = []
	while edits.size() < ROUNDS * _starts.size():
		edits.append(dear.pop_at(rng.randi_range(0, dear.size() - 1)))
	var their_edits := edits.duplicate()
	var ours := func() -> void:
		for index in _starts.size():
			_moves.set_cell(edits.pop_back(), "ground", 1)
			_moves.find_path(_starts[index], _goals[index])
	var theirs := func() -> void:
		for index in _starts.size():
			_astar.set_point_weight_scale(their_edits.pop_back(), 1.0)
			_astar.get_id_path(_starts[index], _goals[index])
	race("find_path 256x256, a cell cheaper each query", 4, _starts.size(), ours, theirs)
	_check_costs()


func bench_short_routes() -> void:
	_prepare(random_map(64), 5000)
	for index in _starts.size():
		_moves.add_unit(1, _starts[index], 12, {})
		_goals[index] = pick(_moves.movement_range(1).get_cells())
		_moves.remove_unit(1)
	_race_pairs("find_path, routes that cost 12 or less", 1)


## Search tables are built during a new board's first queries, which are therefore its slowest.
func bench_first_queries() -> void:
	_prepare(random_map(256), 200)
	var ours := 0.0
	var slowest := 0.0
	for index in _starts.size():
		var taken := time(_moves.find_path.bind(_starts[index], _goals[index]))
		ours += taken
		slowest = maxf(slowest, taken)
	var row := [_starts.size(), time(_their_pairs) / ours, slowest / 1000.0]
	print("find_path 256x256, a new board's first %d queries: %.2fx, the slowest %.1f ms" % row)


func _prepare(cells: Dictionary, pairs: int, diagonals := false) -> void:
	_moves = board_of(cells)
	_moves.set_rules({"diagonals": "no_corner_cutting" if diagonals else "never"})
	_astar = astar_of(cells, diagonals)
	rng.seed = pairs
	_region = main_region(_moves)
	_starts.clear()
	_goals.clear()
	for index in pairs:
		_starts.append(pick(_region))
		_goals.append(pick(_region))


func _race_pairs(title: String, goal: float) -> void:
	race(title, goal, _starts.size(), _our_pairs, _their_pairs)
	_check_costs()


func _our_pairs() -> void:
	for index in _starts.size():
		_moves.find_path(_starts[index], _goals[index])


func _their_pairs() -> void:
	for index in _starts.size():
		_astar.get_id_path(_starts[index], _goals[index])


func _check_costs() -> void:
	for index in _starts.size():
		var ours := _moves.find_path(_starts[index], _goals[index])
		var theirs := _astar.get_id_path(_starts[index], _goals[index])
		agree(_moves.path_cost(ours, {}), _moves.path_cost(theirs, {}), "A route's cost")
