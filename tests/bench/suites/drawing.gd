extends "res://tests/bench/suite.gd"
## The overlay's script time at 1920 x 1080, with 20 enemies. A time runs from the call until the
## deferred work that it causes is done.

signal flushed

var tree := Engine.get_main_loop() as SceneTree
var board: Node
var overlay: Node
var moves: MoveTransaction
var home := Vector2i(32, 32)


func bench_overlay() -> void:
	await tree.process_frame
	for is_3d: bool in [false, true]:
		var times := []
		for side: int in [64, 256]:
			var level := _level(is_3d, side)
			overlay.unit_id = 1
			overlay.threats = {"all": {}}
			times.append(await _median(_hover))
			overlay.threats = null
			moves.set_rules({"fog": true})
			times.append(await _median(_step))
			level.free()
		for index in 2:
			var title: String = ["A hover with a danger zone", "A step under fog"][index]
			var row := [title, 2 + int(is_3d), times[index], times[2 + index] / float(times[index])]
			print("%s in %dD: %d us on 64x64, and %.2fx as long on 256x256" % row)


func _hover(index: int) -> void:
	overlay.show_route(home + Vector2i(2 + index % 2, 3))


func _step(index: int) -> void:
	moves.set_ap(1, 8)
	moves.confirm_move(1, moves.quote_move_to(1, home + Vector2i(1 - index % 2, 0)))


func _median(action: Callable) -> int:
	var times := []
	for index in 41:
		await tree.process_frame
		await _deferred_calls()
		var start := Time.get_ticks_usec()
		action.call(index)
		# Each round of deferred calls may ask for another.
		for depth in 4:
			await _deferred_calls()
		times.append(Time.get_ticks_usec() - start)
	times.sort()
	return times[20]


func _deferred_calls() -> Signal:
	flushed.emit.call_deferred()
	return flushed


## The camera shows the 64 x 64 cells on which the units are.
func _level(is_3d: bool, side: int) -> Node:
	var level := SubViewport.new()
	level.size = Vector2i(1920, 1080)
	tree.root.add_child(level)
	if is_3d:
		board = TacticalMoveBoard3D.new()
		board.cell_size = Vector3.ONE
		overlay = TacticalMoveOverlay3D.new()
		var camera := Camera3D.new()
		level.add_child(camera)
		camera.look_at_from_position(Vector3(32, 45, 60), Vector3(32, 0, 36))
	else:
		board = TacticalMoveBoard.new()
		board.layers.append(Boards.paint(level, Boards.tile_set({}, [{}]), ["0"]))
		overlay = TacticalMoveOverlay.new()
	board.print_warnings = false
	overlay.board = board
	level.add_child(board)
	level.add_child(overlay)
	moves = board.moves
	_add_units(side)
	return level


func _add_units(side: int) -> void:
	var cells := random_map(side)
	cells.merge(random_map(64), true)
	for index in 16:
		cells[home + Vector2i(index % 4, index >> 2)].move_cost = 1
	moves.setup(cells)
	moves.add_unit(1, home, 8, {})
	while moves.get_unit_ids().size() <= 20:
		var cell := Vector2i(rng.randi() % 64, rng.randi() % 64)
		moves.add_unit(moves.get_unit_ids().size() + 1, cell, 8, {}, 1)
