extends "res://tests/bench/suite.gd"
## What feeds, the walker's playback, turns and the teams' memories cost.

const Stage := preload("res://tests/support/stage.gd")


func bench_confirms_with_two_feeds() -> void:
	for has_fog: bool in [false, true]:
		for side: int in [32, 256]:
			var boards := [0, 1].map(func(_copy): return _battle(MoveTransaction.new(), side, 40))
			boards.map(func(board): return board.set_rules({"fog": has_fog}))
			var feeds := [0, 1].map(boards[0].make_feed)
			var take := func(): return feeds.map(func(feed): return feed.take())
			take.call()
			var quote: Dictionary = boards[0].quote_move_to(
				1, boards[0].get_unit_cell(1) + Vector2i(2, 3)
			)
			agree(boards[0].confirm_move(1, quote).ok, true, "The move")
			print("A take of 5 steps: %d bytes" % take.call()[1].length())
			boards[0].undo()
			var title := "A move, two feeds, %d x %d%s" % [side, side, ", fog" if has_fog else ""]
			slowdown(title, 1.5, _to_and_fro(boards[0]), _to_and_fro(boards[1]))


func bench_next_turn() -> void:
	for order: String in ["teams", "initiative", "charge"]:
		var board := _battle(MoveTransaction.new(), 256, 400)
		board.set_rules({"turn_order": order})
		var spend := func(): Array(board.get_unit_ids()).map(board.set_ap.bind(0))
		var totals := [0.0, 0.0]
		for turn in 200:
			spend.call()
			totals[turn % 2] += time(board.refresh_team.bind(0) if turn % 2 else board.next_turn)
		var row := [order, totals[0] / 100, totals[1] / 100]
		print("next_turn among 400 units, by %s: %.1f us; refresh_team: %.1f us" % row)


func bench_unseen_edits() -> void:
	var boards := [0, 1].map(func(_copy): return _battle(MoveTransaction.new(), 256, 40, 8))
	for board: MoveTransaction in boards:
		board.set_rules({"fog": true})
		board.next_turn()
		board.next_turn()
	for index in 100:
		boards[0].set_blocked(Vector2i(rng.randi() % 256, 200 + rng.randi() % 56), true)
	var works := {
		"A move": _to_and_fro,
		"A range": func(board): return repeated(200, board.movement_range.bind(1)),
		"A route": func(board): return repeated(20, board.quote_move_to.bind(1, Vector2i(99, 150))),
	}
	for title: String in works:
		var both: Array = boards.map(works[title])
		slowdown(title + ", 8 teams and 100 unseen edits", 2, both[0], both[1])


func bench_one_frame_of_playback() -> void:
	var works := {"a hidden turn": _hidden_turn, "adding them": _add, "a cell's data each": _mark}
	for title: String in works:
		var medians := []
		for size: Array in [[256, 400], [81, 40]]:
			var times := []
			for attempt in 5:
				times.append(await _frame_after(works[title], size[0], size[1]))
			times.sort()
			medians.append(times[2])
		var row := [title, medians[0] / 1000, medians[1] / 1000, medians[0] / medians[1]]
		print("The walker after %s: %.2f ms for 400 units, %.2f ms for 40, %.1fx" % row)


## The microseconds of some writes and of their playback.
func _frame_after(work: Callable, side: int, count: int) -> float:
	var stage := Stage.new(true, 0, side)
	Engine.get_main_loop().root.add_child(stage)
	await Engine.get_main_loop().process_frame
	var moves := _battle(stage.board.moves, side, count)
	moves.set_rules({"fog": true})
	stage.walker.seconds_per_step = 0.0
	stage.walker.make_sprite = func(_id): return Node3D.new()
	stage.walker.on_event("data_changed", func(_event): pass)
	stage.walker.snap()
	var play := work.call(moves) as Callable
	stage.walker.snap()
	var elapsed := time(play) + time(stage.walker._process.bind(0.016))
	agree(stage.walker.is_walking(), false, "Whether the walker is busy")
	stage.free()
	return elapsed


func _hidden_turn(moves: MoveTransaction) -> Callable:
	var step := func(id):
		moves.confirm_move(id, moves.quote_move_to(id, moves.get_unit_cell(id) + Vector2i(1, 2)))
	return func(): Array(moves.get_team_units(1)).map(step)


func _add(moves: MoveTransaction) -> Callable:
	var records := Array(moves.get_unit_ids()).map(moves.get_unit)
	Array(moves.get_unit_ids()).map(moves.remove_unit)
	return func(): records.map(moves.add_unit_from)


func _mark(moves: MoveTransaction) -> Callable:
	var cells := Array(moves.get_unit_ids()).map(moves.get_unit_cell)
	return func(): cells.map(moves.set_cell_data.bind("fire", 1))


## Units in rows, ten cells apart, with the teams taking turns along each row.
func _battle(moves: MoveTransaction, side: int, count: int, teams := 2) -> MoveTransaction:
	moves.setup(random_map(side, 0.0))
	var gap := 10 if side > 64 else 4
	for index in count:
		var place := index * gap
		var cell := Vector2i(
			place % (side - side % gap), floori(place / float(side - side % gap)) * gap
		)
		moves.add_unit(index + 1, cell, 16, {}, (index + 1) % teams)
	return moves


func _to_and_fro(board: MoveTransaction) -> Callable:
	var ends := [board.get_unit_cell(1) + Vector2i(2, 3), board.get_unit_cell(1)]
	var paths := [board.find_path(ends[1], ends[0], 1), board.find_path(ends[0], ends[1], 1)]
	var walk := func():
		for path: Array in paths:
			board.refresh_ap(1)
			agree(board.confirm_move(1, board.quote_move(1, path)).ok, true, "The move")
	return repeated(200, walk)
