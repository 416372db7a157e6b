extends RefCounted
## The base of every benchmark suite: seeded maps, and timing in interleaved rounds.

const Boards := preload("res://tests/support/boards.gd")
const ROUNDS := 9
const WALL := -1

var rng := RandomNumberGenerator.new()


## Prints how many times faster [param ours] is. Each callable makes [param calls] calls.
func race(title: String, goal: float, calls: int, ours: Callable, theirs: Callable) -> void:
	var times := interleave(ours, theirs)
	var verdict := "" if goal <= 0.0 else "goal %sx" % String.num(goal, 2)
	if times.z < goal:
		verdict += " MISSED"
	var row := [title, times.x / calls, times.y / calls, times.z, verdict]
	print("%-52s %10.2f us vs %10.2f us %8.2fx  %s" % row)


## Prints how many times as long [param ours] takes. A callable may return how many cells or calls
## it stands for, and the times are then compared for each of those.
func slowdown(title: String, goal: float, ours: Callable, plain: Callable) -> void:
	var shares := [plain.call(), ours.call()].map(func(count): return count if count is int else 1)
	var times := interleave(plain, ours)
	var ratio: float = times.z * shares[0] / shares[1]
	var verdict := "" if goal <= 0.0 else "; goal %sx" % goal + (" MISSED" if ratio > goal else "")
	var row := [title, times.y / shares[1], times.x / shares[0], ratio, verdict]
	print("%-52s %10.2f us vs %10.2f us %8.2fx  as long%s" % row)


## A callable that does [param work] some times over, and returns how many.
func repeated(count: int, work: Callable) -> Callable:
	return func() -> int:
		for index in count:
			work.call()
		return count


## The median microseconds of each callable, and the median of second over first within a round.
func interleave(first: Callable, second: Callable) -> Vector3:
	var samples: Array[Array] = [[], [], []]
	for index in ROUNDS:
		# Whichever runs second finds the caches as the other left them, so they take turns.
		for side: int in [index % 2, 1 - index % 2]:
			samples[side].append(time(second if side else first))
		samples[2].append(samples[1][index] / maxf(samples[0][index], 1.0))
	for list in samples:
		list.sort()
	var middle := ROUNDS >> 1
	return Vector3(samples[0][middle], samples[1][middle], samples[2][middle])


func time(work: Callable) -> float:
	var start := Time.get_ticks_usec()
	work.call()
	return Time.get_ticks_usec() - start


## Fails the run unless both sides gave the same answer.
func agree(ours: Variant, theirs: Variant, what: String) -> void:
	if ours != theirs:
		push_error("%s differs: %s against %s" % [what, ours, theirs])


## The path of a public data file, or an empty String, with a note, if no data was given.
func data_file(relative: String) -> String:
	var folder := OS.get_environment("TACTICAL_MOVE_DATA")
	if folder.is_empty():
		print("Left out, since it needs --data: ", relative)
		return ""
	return folder.path_join(relative)


## Cells for setup(): costs 1 to 3, with some walls.
func random_map(side: int, walls := 0.15) -> Dictionary:
	rng.seed = side
	var cells := {}
	for y in side:
		for x in side:
			var cost := WALL if rng.randf() < walls else rng.randi_range(1, 3)
			cells[Vector2i(x, y)] = {"terrain": "ground", "move_cost": cost}
	return cells


## A layer of three kinds of tile, which the caller frees.
func painted_layer(side: int) -> TileMapLayer:
	var tiles := [1, 2, 3].map(func(cost): return {"terrain": "kind %d" % cost, "move_cost": cost})
	var layer := TileMapLayer.new()
	layer.tile_set = Boards.tile_set({"terrain": TYPE_STRING, "move_cost": TYPE_INT}, tiles)
	for y in side:
		for x in side:
			layer.set_cell(Vector2i(x, y), 0, Vector2i((x * x + y) % 3, 0))
	return layer


func board_of(cells: Dictionary) -> MoveTransaction:
	var moves := MoveTransaction.new()
	moves.setup(cells)
	return moves


## A map that is opened up between any two searches never builds its search tables.
func keep_cold(moves: MoveTransaction) -> void:
	moves.set_blocked(Vector2i.ZERO, true)
	moves.set_blocked(Vector2i.ZERO, false)


## The cells of the region that holds most of the map's open cells.
func main_region(moves: MoveTransaction) -> Array[Vector2i]:
	var cells := moves.get_cells()
	var largest: Array[Vector2i] = []
	for attempt in 40:
		var region := moves.distance_field([pick(cells)], {}).get_cells()
		if region.size() > largest.size():
			largest = region
	return largest


func pick(cells: Array[Vector2i]) -> Vector2i:
	return cells[rng.randi_range(0, cells.size() - 1)]


## An AStarGrid2D with the same rules, and the tightest heuristic that is exact for them.
func astar_of(cells: Dictionary, diagonals := false) -> AStarGrid2D:
	var astar := AStarGrid2D.new()
	astar.region = Rect2i(Vector2i.ZERO, cells.keys().max() + Vector2i.ONE)
	var heuristic := AStarGrid2D.HEURISTIC_OCTILE if diagonals else AStarGrid2D.HEURISTIC_MANHATTAN
	astar.default_compute_heuristic = heuristic
	astar.default_estimate_heuristic = heuristic
	astar.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_NEVER
	if diagonals:
		astar.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	astar.update()
	for cell: Vector2i in cells:
		if cells[cell].move_cost == WALL:
			astar.set_point_solid(cell)
		else:
			astar.set_point_weight_scale(cell, cells[cell].move_cost)
	return astar
