extends "res://tests/bench/suite.gd"
## The overlay's script time at 1920 x 1080, with 20 enemies. A time runs from the call until the
## deferred work that it causes is done. The two sizes of map take turns. The engine pauses between
## frames, as in a game, so the processor's caches are cold.

signal flushed

const HOME := Vector2i(32, 32)
const FRAMES := 80

var tree := Engine.get_main_loop() as SceneTree


func bench_overlay() -> void:
	await tree.process_frame
	for is_3d: bool in [false, true]:
		var overlays := [_overlay(is_3d, 64), _overlay(is_3d, 256)]
		var dimensions := "3D" if is_3d else "2D"
		for overlay: Node in overlays:
			overlay.unit_id = 1
			overlay.threats = {"all": {}}
		await _compare("A hover with a danger zone in " + dimensions, _hover, overlays)
		for overlay: Node in overlays:
			overlay.threats = null
			overlay.board.moves.set_rules({"fog": true})
		await _compare("A step under fog in " + dimensions, _step, overlays)
		for overlay: Node in overlays:
			overlay.get_parent().free()


func bench_data_under_a_danger_zone() -> void:
	await tree.process_frame
	var overlays := [_overlay(false, 128, 100), _overlay(false, 128, 100)]
	for overlay: Node in overlays:
		overlay.unit_id = 1
	overlays[1].threats = {"all": {"max_range": 12}}
	var write := func(overlay, index): overlay.board.moves.set_unit_data(2, "hp", index)
	await _compare("set_unit_data", write, overlays, ["with no threats", "with 100"])
	for overlay: Node in overlays:
		overlay.get_parent().free()


func bench_hover_on_floors() -> void:
	await tree.process_frame
	for is_3d: bool in [false, true]:
		var overlays := [_overlay(is_3d, 64), _overlay(is_3d, 64)]
		var floors := {}
		for cell: Vector2i in overlays[0].board.moves.get_cells():
			for level: int in [0, 3, 6]:
				floors[Vector3i(cell.x, level, cell.y)] = (
					overlays[0].board.moves.get_cell(cell).merged({"height": level}, true)
				)
		var moves: MoveTransaction3i = overlays[1].board.moves_3i
		moves.setup(floors)
		for id: int in overlays[0].board.moves.get_unit_ids():
			var cell: Vector3i = overlays[0].board.moves_3i.get_unit_cell(id)
			moves.add_unit(id, cell + Vector3i(0, 3, 0), 8, {}, mini(id - 1, 1))
		overlays[1].board.top_level = 5
		for overlay: Node in overlays:
			overlay.unit_id = 1
		var title := "Picking and hovering in " + ("3D" if is_3d else "2D")
		await _compare(title, _point, overlays, ["on a flat map", "on three floors"])
		for overlay: Node in overlays:
			overlay.get_parent().free()


## What the cursor and the overlay do for a mouse that has come to another cell.
func _point(overlay: Node, index: int) -> void:
	var cell := Vector3i(
		HOME.x + 2 + index % 2, 3 * int(overlay.board.moves.has_levels()), HOME.y + 3
	)
	var point: Variant = overlay.board.cell_to_global(cell)
	if point is Vector3:
		point = overlay.get_viewport().get_camera_3d().unproject_position(point)
	var picked: Vector3i = overlay.board.layout.cell_on_screen(point)
	agree(picked, cell, "The cell under the mouse")
	overlay.show_route(picked)


func _hover(overlay: Node, index: int) -> void:
	overlay.show_route(HOME + Vector2i(2 + index % 2, 3))


func _step(overlay: Node, index: int) -> void:
	var moves: MoveTransaction = overlay.board.moves
	moves.set_ap(1, 8)
	moves.confirm_move(1, moves.quote_move_to(1, HOME + Vector2i(1 - index % 2, 0)))


func _compare(
	title: String, action: Callable, overlays: Array, cases := ["on 64x64", "on 256x256"]
) -> void:
	var times := [[], []]
	for index in FRAMES:
		for side in 2:
			times[side].append(await _time_in_a_frame(action.bind(overlays[side], index)))
	for list: Array in times:
		list.sort()
	var small: float = times[0][FRAMES >> 1]
	var row := [title, small, cases[0], times[1][FRAMES >> 1] / small, cases[1]]
	print("%s: %d us %s, and %.2fx as long %s" % row)


func _time_in_a_frame(action: Callable) -> int:
	await tree.process_frame
	await _deferred_calls()
	var start := Time.get_ticks_usec()
	action.call()
	# Each round of deferred calls may ask for another.
	for depth in 4:
		await _deferred_calls()
	return Time.get_ticks_usec() - start


func _deferred_calls() -> Signal:
	flushed.emit.call_deferred()
	return flushed


## The camera shows the 64 x 64 cells on which the units are.
func _overlay(is_3d: bool, side: int, enemies := 20) -> Node:
	var board: Node
	var overlay: Node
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
	_add_units(board.moves, side, enemies)
	return overlay


func _add_units(moves: MoveTransaction, side: int, enemies: int) -> void:
	var cells := random_map(side)
	cells.merge(random_map(64), true)
	for index in 16:
		cells[HOME + Vector2i(index % 4, index >> 2)].move_cost = 1
	moves.setup(cells)
	moves.add_unit(1, HOME, 8, {})
	while moves.get_unit_ids().size() <= enemies:
		var cell := Vector2i(rng.randi() % 64, rng.randi() % 64)
		moves.add_unit(moves.get_unit_ids().size() + 1, cell, 8, {}, 1)
