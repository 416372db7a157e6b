extends "res://tests/bench/suite.gd"
## The awkward things that a player hovers over, each beside an ordinary hover.

const HOME := Vector2i(10, 10)
const NEARBY := Vector2i(16, 13)
const SIDES := [Vector2i.LEFT, Vector2i.RIGHT, Vector2i.UP, Vector2i.DOWN]
const LINKS := 3000


func bench_closed_targets() -> void:
	for kind: String in ["surrounded", "walled in"]:
		var boards := [512, 32].map(_with_mover)
		for board: MoveTransaction in boards:
			for side: Vector2i in SIDES:
				if kind == "surrounded":
					board.add_unit(SIDES.find(side) + 2, NEARBY + side, 8, {}, 1)
				else:
					board.set_blocked(NEARBY + side, true)
			agree(board.quote_move_to(1, NEARBY).reason, "NO_PATH", "The refusal")
		for method: String in ["quote_move_to", "quote_move_toward"]:
			var hovers := boards.map(
				func(board): return repeated(100, Callable(board, method).bind(1, NEARBY))
			)
			slowdown("%s a %s cell, 512 vs 32" % [method, kind], 3, hovers[0], hovers[1])


func bench_other_region() -> void:
	var board := _with_mover(512)
	for y in 512:
		board.set_blocked(Vector2i(256, y), true)
	var beyond := board.quote_move_to.bind(1, Vector2i(400, 300))
	print("A target in another region of 512x512, the first time: %.1f ms" % (time(beyond) / 1000))
	slowdown("The same afterwards, vs a short hover", 5, repeated(100, beyond), _hovers(board))


func bench_large_units() -> void:
	var board := board_of(random_map(256, 0.03))
	var ranges := []
	var fields := []
	for profile: Dictionary in [{"size": 2}, {}]:
		var copy := board.duplicate_board()
		var middle := Vector2i(128, 128)
		while not copy.add_unit(1, middle, 26 if profile else 20, profile).ok:
			middle.x += 1
		copy.add_unit(2, Vector2i.ZERO, 0, {}, 1)
		ranges.append(_range_cells.bind(copy))
		var cells := board.distance_field([middle], profile).get_cells().size()
		fields.append(func(): return cells if board.distance_field([middle], profile) else 0)
	slowdown("A cell of a 2x2 unit's range, vs 1x1", 4, ranges[0], ranges[1])
	slowdown("A cell of a 2x2 unit's field, vs 1x1", 7, fields[0], fields[1])


func bench_many_links() -> void:
	var plain := _with_mover(256)
	var cells := plain.get_cells()
	for kind: String in ["ledges", "teleports"]:
		var linked := plain.duplicate_board()
		for index in LINKS:
			var from := pick(cells)
			var to := pick(cells) if kind == "teleports" else from + Vector2i(0, 2)
			linked.add_link(from, to, 2)
		slowdown("A short hover with %d %s" % [LINKS, kind], 2, _hovers(linked), _hovers(plain))


func bench_one_ledge() -> void:
	var far := Vector2i(240, 230)
	for has_tables: bool in [false, true]:
		var boards := [256, 256].map(_with_mover)
		boards[0].add_link(far - Vector2i(6, 3), far - Vector2i(3, 3), 1)
		var routes := boards.map(_far_routes.bind(far, has_tables))
		for warming in 60 if has_tables else 0:
			routes.map(func(route): return route.call())
		var title := "A far route past one ledge, %s tables" % ("with" if has_tables else "without")
		slowdown(title, 2, routes[0], routes[1])


## A map with no walls, so that every cell named here is open.
func _with_mover(side: int) -> MoveTransaction:
	var board := board_of(random_map(side, 0.0))
	board.add_unit(1, HOME, 40, {})
	return board


func _hovers(board: MoveTransaction) -> Callable:
	return repeated(100, board.quote_move_to.bind(1, NEARBY))


func _range_cells(board: MoveTransaction) -> int:
	var cells := 0
	for repeat in 50:
		cells += board.movement_range(1).get_cells().size()
	return cells


func _far_routes(board: MoveTransaction, target: Vector2i, has_tables: bool) -> Callable:
	var route := func() -> void:
		if not has_tables:
			keep_cold(board)
		board.find_path(HOME, target)
	return repeated(5, route)
