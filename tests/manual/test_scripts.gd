extends "res://tests/support/test_case.gd"
## Plays the manual's whole scripts with real input.

const Boards := preload("res://tests/support/boards.gd")
const ExampleScene := preload("res://tests/support/example_scene.gd")
const Player := preload("res://tour/player.gd")
const FIRST_MOVE := preload("res://first_move/first_move.tscn")

var player := Player.new()


func _init() -> void:
	add_child(player)


func test_the_tutorial_is_the_first_level_and_walks_refuses_and_undoes() -> void:
	var level: Node = FIRST_MOVE.instantiate()
	check_eq(_script_in("getting-started.md"), level.get_script().source_code)
	check(level.get_script().source_code.count("\n") <= 20)
	_play(level)
	await player.hover(Vector2i(7, 4))
	check_eq(level.get_node("Overlay").get_caption(), "4 AP")
	for cell: Vector2i in [Vector2i(7, 4), Vector2i(7, 4), Vector2i(10, 4)]:
		await player.click(cell)
	check_eq(level.get_node("Hero").position, Vector2(480, 288))
	check_eq(level.get_node("Overlay").get_caption(), "Needs 3 AP; 1 available")
	await player.click(Vector2i(7, 4), MOUSE_BUTTON_RIGHT)
	check_has(level.moves.get_unit(1), {"cell": Vector2i(4, 5), "ap": 5})
	await player.click(Vector2i(7, 4))
	await player.press(KEY_N)
	check_has(level.moves.get_unit(1), {"cell": Vector2i(7, 4), "ap": 5})


func test_the_tutorial_of_0_2_still_runs() -> void:
	await _play_the_tutorial(_older_tutorial("release_0_2"), KEY_ESCAPE, KEY_N)


func test_the_tutorial_of_0_1_still_runs() -> void:
	var level := _older_tutorial("release_0_1")
	level.get_node("Cursor").free()
	await _play_the_tutorial(level, KEY_Z, KEY_SPACE)


## Those tutorials had a label, and no unit node.
func _older_tutorial(release: String) -> Node:
	var level: Node = FIRST_MOVE.instantiate()
	level.get_node("Hero").get_child(0).free()
	level.add_child(CanvasLayer.new())
	level.get_child(-1).name = "Hud"
	level.get_node("Hud").add_child(Label.new())
	level.get_node("Hud").get_child(0).name = "Message"
	level.set_script(load("res://tests/manual/%s/tutorial.gd" % release))
	return level


func _play_the_tutorial(level: Node, undo: Key, new_turn: Key) -> void:
	_play(level)
	var start: Vector2 = level.get_node("Hero").position
	await player.hover(Vector2i(7, 4))
	check_eq([level.overlay.get_caption(), level.message.text], ["4 AP", "5 AP left"])
	await player.click(Vector2i(7, 4))
	check_eq(level.get_node("Hero").position, level.board.cell_to_global(Vector2i(7, 4)))
	await player.click(Vector2i(7, 4))
	await player.click(Vector2i(10, 4))
	check_eq(level.message.text, "Needs 3 AP; 1 available")
	await player.press(undo)
	check_eq([level.get_node("Hero").position, level.message.text], [start, "5 AP left"])
	await player.click(Vector2i(7, 4))
	await player.press(new_turn)
	await player.press(undo)
	check_has(level.moves.get_unit(1), {"cell": Vector2i(7, 4), "ap": 5})


func test_the_second_script_selects_and_lets_the_enemy_move() -> void:
	var level := _two_heroes_and_an_enemy("turns.md")
	_play(level)
	await player.click(Vector2i(0, 2))
	await player.click(Vector2i(3, 2))
	check_has(level.moves.get_unit(2), {"cell": Vector2i(3, 2), "ap": 2})
	await player.press(KEY_N)
	check_eq(
		level.get_node("Enemy").position, level.get_node("Board").cell_to_global(Vector2i(5, 1))
	)
	check_eq(level.moves.get_unit(2).ap, 5)
	check_eq(level.overlay.unit_id, 2)


func test_the_fire_emblem_recipe_moves_cancels_strikes_and_counters() -> void:
	var level := _two_heroes_and_an_enemy("recipes.md")
	_play(level)
	var moves: MoveTransaction = level.moves
	moves.place_unit(3, Vector2i(5, 0))
	await level.get_node("Walker").settled()
	var before := moves.state_hash()
	await player.click(Vector2i(4, 0))
	check_eq([level.menu.visible, level.menu.item_count, moves.state_hash()], [true, 2, before])
	level.menu.hide()
	await player.click(Vector2i(2, 0))
	check_eq([level.menu.item_count, moves.state_hash()], [1, before])
	level.menu.hide()
	await player.click(Vector2i(4, 0))
	for key: Key in [KEY_DOWN, KEY_DOWN, KEY_ENTER]:
		await player.press(key)
	check_has(moves.get_unit(1), {"cell": Vector2i(4, 0), "ap": 0, "data": {"hp": 6}})
	check_eq(moves.get_unit_data(3, "hp"), 6)
	await player.click(Vector2i(0, 2))
	await player.click(Vector2i(0, 2))
	for key: Key in [KEY_DOWN, KEY_ENTER]:
		await player.press(key)
	check_eq(
		[moves.get_turn().round, moves.get_unit_data(3, "hp"), moves.get_unit_ap(1)], [2, 2, 5]
	)


func test_the_fire_emblem_recipe_plays_to_its_end_among_walls_and_crowds() -> void:
	for number in 6:
		var level := _two_heroes_and_an_enemy("recipes.md")
		_play(level)
		var moves: MoveTransaction = level.moves
		var rng := Boards.seeded(number)
		for cell in moves.get_cells():
			var record := {"cell": cell, "max_ap": 5, "team": rng.randi() % 2, "data": {"hp": 10}}
			if rng.randf() < 0.1:
				moves.add_unit_from(
					record.merged({"profile": {"size": 1 + int(rng.randf() < 0.3)}})
				)
			elif rng.randf() < 0.15 and moves.unit_at(cell) == 0:
				moves.set_cell(cell, "wall", -1)
		var count := moves.get_unit_ids().size()
		for order in 120:
			var waiting := Array(moves.get_team_units(0)).filter(
				func(id): return moves.get_unit_ap(id) > 0
			)
			if waiting.is_empty():
				break
			level.get_node("Walker").snap()
			level.choose(moves.get_unit_cell(waiting[0]))
			var cells := moves.movement_range(waiting[0]).get_cells()
			level.choose(cells[rng.randi() % cells.size()])
			level.menu.hide()
			level.menu.id_pressed.emit(level.menu.get_item_id(level.menu.item_count - 1))
			check_eq(moves.get_turn().team, 0 if not moves.get_team_units(0).is_empty() else 1)
		check(moves.get_unit_ids().size() < count and moves.get_turn().round > 2)
		level.free()


func _two_heroes_and_an_enemy(page: String) -> Node:
	var level := _instantiate(page)
	ExampleScene.add_helper_nodes(level)
	ExampleScene.add_unit_nodes(level)
	return level


func test_the_3d_example_minds_cliffs_and_finds_the_guard() -> void:
	var level := _instantiate("in-3d.md")
	ExampleScene.add_helper_nodes(level)
	ExampleScene.add_unit_nodes(level)
	_play(level)
	await player.click(Vector2i(0, 1))
	check_eq([level.moves.unit_at(Vector2i.ZERO), level.get_node("Guard").visible], [1, false])
	await player.click(Vector2i(4, 0))
	await player.hover(Vector2i(4, 1))
	check_eq([level.moves.unit_at(Vector2i(4, 0)), level.get_node("Guard").visible], [1, true])


func _play(level: Node) -> void:
	add_child(level)
	level.get_node("Walker").seconds_per_step = 0.0
	player.take_over(level)


func _instantiate(page: String, number := 1) -> Node:
	var script := GDScript.new()
	script.source_code = _script_in(page, number)
	check_eq(script.reload(), OK)
	var level: Node = script.new()
	ExampleScene.furnish(level)
	return level


## A whole script on a page, counting from 1.
func _script_in(page: String, number := 1) -> String:
	var path := OS.get_environment("TACTICAL_MOVE_ROOT").path_join("docs").path_join(page)
	var text := FileAccess.get_file_as_string(path).replace("\r", "")
	return "extends " + text.get_slice("```gdscript\nextends ", number).get_slice("```", 0)
