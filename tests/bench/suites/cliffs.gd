extends "res://tests/bench/suite.gd"
## Sieges, long ranges and large armies, each beside an easy case.

const Landscapes := preload("res://tests/bench/landscapes.gd")
const LEFT := Rect2i(30, 44, 24, 40)
const RIGHT := Rect2i(70, 54, 12, 20)
const DOOR := Vector2i(64, 64)
const TURNS := 6


func bench_sieges() -> void:
	for side: int in [128, 256]:
		for barrier: String in ["doorway", "shut door", "moat"]:
			var games := [barrier, ""].map(func(each): return _enemy_turns.bind(_siege(each, side)))
			var title := "%d enemy turns at a %s on %d" % [TURNS, barrier, side]
			print("%s: the first time takes %d us" % [title, time(games[0])])
			slowdown(title + ", vs the open", 6, games[0], games[1])


func bench_long_ranges() -> void:
	var goals := {"rocks": [1.5, 2.5, 8], "hills": [1.5, 3, 12]}
	for kind: String in goals:
		var moves := Landscapes.board(kind, 128)
		Landscapes.add_army(moves, 0, 1, RIGHT)
		Landscapes.add_army(moves, 1, 20, LEFT)
		var threats := func(reach: int) -> Callable:
			return repeated(5, moves.get_threats.bind({"all": {"max_range": reach}}, 1))
		for index in 3:
			var reach: int = [9, 12, 20][index]
			var title := "get_threats on %s, range %d vs 8" % [kind, reach]
			slowdown(title, goals[kind][index], threats.call(reach), threats.call(8))


func bench_long_approach() -> void:
	var moves := Landscapes.board("hills", 256)
	Landscapes.add_army(moves, 0, 1, Rect2i(150, 150, 9, 9))
	var ids := Landscapes.add_army(moves, 1, 20, LEFT)
	var calls := [11, 10].map(
		func(reach): return func(): ids.map(moves.quote_approach.bind(1, {"max_range": reach}))
	)
	slowdown("quote_approach on hills, range 11 vs 10", 1.5, calls[0], calls[1])


func bench_many_targets() -> void:
	var first_turn := func(heroes: int) -> Callable:
		var moves := Landscapes.board("hills", 128)
		Landscapes.add_army(moves, 0, heroes, Rect2i(90, 44, 24, 40))
		Landscapes.add_army(moves, 1, 30, LEFT)
		return _enemy_turns.bind(moves, 1)
	slowdown("An enemy turn against 20 heroes, vs 4", 2.5, first_turn.call(20), first_turn.call(4))
	var approaches := func(count: int) -> Callable:
		var moves := Landscapes.board("open", 128)
		var targets := Landscapes.add_army(moves, 0, count, Rect2i(80, 34, 30, 60))
		var ids := Landscapes.add_army(moves, 1, count, Rect2i(20, 34, 30, 60))
		return func(): ids.map(moves.quote_approach.bind(targets, {}))
	slowdown("200 approach 200, vs 20 on 20", 20, approaches.call(200), approaches.call(20))


func bench_group_moves() -> void:
	for case: Array in [[6, 128, 7], [1, 256, 3]]:
		var moves := Landscapes.board("hills", case[1])
		var ids := Landscapes.add_army(moves, 0, case[0], Rect2i(20, 20, 6, 6))
		var target := Vector2i(20 + (case[1] >> 1), 40)
		var singly := func(): ids.map(moves.quote_move_toward.bind(target))
		var title := "plan_group_move of %d on %d, vs quote_move_toward" % case.slice(0, 2)
		slowdown(title, case[2], moves.plan_group_move.bind(ids, target), singly)


func bench_unlimited_range() -> void:
	var moves := Landscapes.board("hills", 256)
	var ids := Landscapes.add_army(moves, 0, 4, Rect2i(60, 60, 130, 130), 20)
	var times := ids.map(func(id): return time(moves.attack_cells.bind(id, {"max_range": 1 << 30})))
	print("attack_cells with no limit on range, 20 AP, 256 x 256 hills: ", times, " us")


func bench_plan_under_fog() -> void:
	var confirms := [true, false].map(_confirm_for_200)
	slowdown("confirm_moves of 200 units, under fog", 4, confirms[0], confirms[1])


func bench_look_ahead() -> void:
	for has_fog: bool in [false, true]:
		var moves := Landscapes.board("rocks", 64)
		moves.set_rules({"fog": has_fog})
		Landscapes.add_army(moves, 0, 10, Rect2i(20, 20, 16, 16))
		Landscapes.add_army(moves, 1, 10, Rect2i(28, 20, 16, 16))
		var copy := moves.duplicate_board()
		var cells := copy.movement_range(1).get_cells()
		var times := range(200).map(func(_n): return time(_look_ahead.bind(copy, cells)))
		var row := [" under fog" if has_fog else "", 1e6 * cells.size() / times.min()]
		print("A move, a blow, a score and an undo%s: %d a second" % row)


func bench_one_cell_of_a_grid_map() -> void:
	var board := TacticalMoveBoard3D.new()
	board.grid_map = GridMap.new()
	board.grid_map.mesh_library = MeshLibrary.new()
	board.grid_map.mesh_library.create_item(0)
	board.grid_map.mesh_library.set_item_name(0, "grass")
	for index in 128 * 128:
		board.grid_map.set_cell_item(Vector3i(index % 128, 0, index >> 7), 0)
	board.add_child(board.grid_map)
	board.print_warnings = false
	Engine.get_main_loop().root.add_child(board)
	await Engine.get_main_loop().process_frame
	var reread := board.reread.bind([Vector2i(9, 9)])
	slowdown("reread of one cell of a GridMap, vs rebuild", 0.1, reread, board.rebuild)
	board.free()


func _look_ahead(copy: MoveTransaction, cells: Array[Vector2i]) -> void:
	var best := 0
	for cell in cells:
		copy.begin_group()
		copy.confirm_move(1, copy.quote_move_to(1, cell))
		copy.set_unit_data(1001, "hp", copy.get_unit_data(1001, "hp", 10) - 3)
		best = maxi(best, copy.get_unit_ap(1) - copy.get_unit_data(1001, "hp"))
		copy.cancel_group()


func _confirm_for_200(has_fog: bool) -> Callable:
	var moves := Landscapes.board("rocks", 128)
	moves.set_rules({"fog": has_fog})
	var ids := Landscapes.add_army(moves, 0, 200, Rect2i(10, 10, 50, 100))
	Landscapes.add_army(moves, 1, 200, Rect2i(60, 10, 50, 100))
	var order := func(id: int) -> Dictionary:
		return {"unit_id": id, "target_cell": moves.get_unit_cell(id) + Vector2i(4, 2)}
	var plan := moves.plan_moves(ids.map(order))
	return repeated(10, func(): agree(moves.duplicate_board().confirm_moves(plan).ok, true, "ok"))


## Thirty enemies and four heroes, with a barrier across the map between them.
func _siege(barrier: String, side: int) -> MoveTransaction:
	var moves := Landscapes.board("open", side)
	for y in side if barrier else 0:
		for x in 3 if barrier == "moat" else 1:
			moves.set_cell(Vector2i(DOOR.x + x, y), "water" if barrier == "moat" else "rock", -1)
	if barrier != "moat":
		moves.set_cell(DOOR, "grass", 1)
	Landscapes.add_army(moves, 0, 4, RIGHT)
	Landscapes.add_army(moves, 1, 30, LEFT, 5)
	moves.set_blocked(DOOR, barrier == "shut door")
	if barrier == "doorway":
		moves.place_unit(1, DOOR)
	return moves


## The enemy loop of the guide to turns.
func _enemy_turns(start: MoveTransaction, turns := TURNS) -> void:
	var moves := start.duplicate_board()
	for turn in turns:
		moves.refresh_team(1)
		for id in moves.get_team_units(1):
			moves.confirm_move(id, moves.quote_approach(id, moves.get_known_enemies(1), {}))
