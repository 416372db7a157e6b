extends "res://tests/bench/suite.gd"
## A real house of several floors, beside AStar3D and a script on the same graph.

var _moves := MoveTransaction3i.new()
var _cells: Array[Vector3i] = []
## For each cell, the numbers of the cells that one step leads to.
var _steps: Array[PackedInt32Array] = []
var _prices := PackedInt32Array()
var _costs := PackedInt32Array()
var _reached := PackedInt32Array()
var _heap := PackedInt64Array()


func bench_house() -> void:
	var path := data_file("floors/house.json")
	if path.is_empty():
		return
	var items := {}
	for block: Array in JSON.parse_string(FileAccess.get_file_as_string(path)).blocks:
		items[Vector3i(block[0], block[1], block[2])] = "block"
	var parent := Node.new()
	var grid_map := Boards.grid_map(parent, items)
	_moves.setup_from_gridmap(grid_map, {"surface": "all"})
	var one_floor := MoveTransaction3i.new()
	one_floor.setup_from_gridmap(grid_map, {"surface": "bottom"})
	parent.free()
	var astar := _graph()
	var walkable := _moves.distance_field([_cells[0]], {}).get_cells()
	_race_routes(astar, walkable)
	_race_ranges(walkable)
	var walks := [_moves, one_floor].map(_walks_under_fog.bind(walkable))
	slowdown("A move under fog in the house, vs on one floor", 4, walks[0], walks[1])


## A point's y is 0, so that every step is as long as it costs, and the estimate is tight.
func _graph() -> AStar3D:
	var astar := AStar3D.new()
	_cells = _moves.get_cells()
	_moves.add_unit(1, _cells[0], 8, {})
	for cell in _cells:
		astar.add_point(_steps.size(), Vector3(cell.x, 0, cell.z))
		_prices.append(_moves.get_cell(cell).move_cost)
		_steps.append(PackedInt32Array(_moves.get_steps(1, cell).keys().map(_cells.find)))
	for from in _steps.size():
		for to in _steps[from]:
			astar.connect_points(from, to, false)
	_costs.resize(_cells.size())
	_costs.fill(-1)
	_heap.resize(_cells.size())
	return astar


func _race_routes(astar: AStar3D, walkable: Array[Vector3i]) -> void:
	var pairs: Array[Vector2i] = []
	while pairs.size() < 200:
		var ends := [0, 1].map(func(_end): return walkable[rng.randi() % walkable.size()])
		var length := _moves.find_path(ends[0], ends[1]).size()
		if length > 25:
			pairs.append(Vector2i(_cells.find(ends[0]), _cells.find(ends[1])))
			agree(length, astar.get_id_path(pairs[-1].x, pairs[-1].y).size(), "A route's length")
	var ours := func() -> void:
		for pair in pairs:
			_moves.find_path(_cells[pair.x], _cells[pair.y])
	var theirs := func() -> void:
		for pair in pairs:
			astar.get_id_path(pair.x, pair.y)
	race("Routes of over 25 steps in the house, vs AStar3D", 3, pairs.size(), ours, theirs)


func _race_ranges(walkable: Array[Vector3i]) -> void:
	var boards: Array[MoveTransaction3i] = []
	var starts: Array[int] = []
	for index in 100:
		boards.append(_moves.duplicate_board())
		starts.append(_cells.find(walkable[rng.randi() % walkable.size()]))
		boards[-1].place_unit(1, _cells[starts[-1]])
		agree(boards[-1].movement_range(1).get_cells().size(), _reach(starts[-1]).size(), "A range")
	var ours := func() -> void:
		for board in boards:
			board.movement_range(1).get_cells()
	var theirs := func() -> void:
		for start in starts:
			_reach(start)
	var with_a_heap := func() -> void:
		for start in starts:
			_reach_by_cost(start)
	agree(_reach_by_cost(starts[0]).size(), _reach(starts[0]).size(), "The scripts' range")
	race("A range of 8 AP in the house, vs Dijkstra", 10, starts.size(), ours, with_a_heap)
	race("The same, vs breadth-first search", 0, starts.size(), ours, theirs)


## Dijkstra's search with a binary heap of ints, on a graph that is made beforehand.
func _reach_by_cost(start: int) -> Array[Vector3i]:
	for index in _reached:
		_costs[index] = -1
	_reached = [start]
	_costs[start] = 0
	var cells: Array[Vector3i] = []
	var heap := _heap
	var size := 1
	heap[0] = start
	while size > 0:
		var here := heap[0] & 0xFFFFFF
		size -= 1
		var last := heap[size]
		var hole := 0
		var child := 1
		while child < size:
			if child + 1 < size and heap[child + 1] < heap[child]:
				child += 1
			if last <= heap[child]:
				break
			heap[hole] = heap[child]
			hole = child
			child = 2 * hole + 1
		heap[hole] = last
		cells.append(_cells[here])
		for next in _steps[here]:
			var total := _costs[here] + _prices[next]
			if _costs[next] >= 0 or total > 8:
				continue
			_costs[next] = total
			_reached.append(next)
			var entry := total << 24 | next
			hole = size
			size += 1
			while hole > 0 and heap[(hole - 1) >> 1] > entry:
				heap[hole] = heap[(hole - 1) >> 1]
				hole = (hole - 1) >> 1
			heap[hole] = entry
	return cells


## Every step of this house costs 1, so a script could do without the heap.
func _reach(start: int) -> Array[Vector3i]:
	for index in _reached:
		_costs[index] = -1
	_reached = [start]
	_costs[start] = 0
	var cells: Array[Vector3i] = []
	while cells.size() < _reached.size():
		var here := _reached[cells.size()]
		cells.append(_cells[here])
		if _costs[here] < 8:
			for next in _steps[here]:
				if _costs[next] < 0:
					_costs[next] = _costs[here] + 1
					_reached.append(next)
	return cells


## Twenty units on the ground each make one move, from the same cells on either board.
func _walks_under_fog(start: MoveTransaction3i, walkable: Array[Vector3i]) -> Callable:
	var moves := start.duplicate_board()
	moves.set_rules({"fog": true})
	var ground := walkable.filter(func(cell): return cell.y == 0)
	rng.seed = 1
	for id in range(2, 22):
		moves.add_unit(id, ground[rng.randi() % ground.size()], 6, {}, id % 2)
	moves.remove_unit(1)
	return func() -> int:
		var copy := moves.duplicate_board()
		for id in copy.get_unit_ids():
			copy.confirm_move(id, copy.quote_move_to(id, copy.movement_range(id).get_cells()[0]))
		return 20
