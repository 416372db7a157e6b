extends "res://tests/support/board_case.gd"
## The manual's examples away from the open field: for many turns, among walls, crowds, large units
## and fog. Running an example again is its next turn, since no unit is added twice.

const ExampleScene := preload("res://tests/support/example_scene.gd")
const BOARDS := 12
const TURNS := 8
const BOW := {"min_range": 2, "max_range": 4, "ap_cost": 2}


func test_no_example_fails_or_leaves_a_unit_in_a_wall() -> void:
	var examples := []
	for page in DirAccess.get_files_at(OS.get_environment("TACTICAL_MOVE_ROOT").path_join("docs")):
		examples += _examples_in(page)
	check(examples.size() >= 20)
	for example: String in examples:
		_play(example, _check_walls.bind(example))


func test_the_enemy_of_the_attack_guide_strikes_only_what_it_can_reach() -> void:
	var blows := []
	var watch := func(events: Array, moves: MoveTransaction) -> void:
		for event: Dictionary in events:
			if event.kind == "unit_changed" and event.key == "ap":
				set_meta("payer", event.unit_id)
			elif event.kind == "data_changed" and event.from != null and event.to < event.from:
				var payer: int = get_meta("payer")
				var shot := BOW.merged({"ap_cost": 0}, true)
				blows.append(
					moves.get_unit_cell(payer) in moves.attack_origins(payer, event.unit_id, shot)
				)
	_play(_examples_in("attacks.md")[0], _check_walls.bind("attacks.md"), watch)
	check(blows.size() > 50 and not false in blows, str(blows))


func test_overwatch_costs_no_more_actions_than_the_quote() -> void:
	var example: String = _examples_in("recipes.md").filter(func(text): return "MOBILITY" in text)[0]
	var check_price := "if result.ok and not result.interrupted:\n"
	check_price += "\tset_meta('left', quote.remaining_ap)"
	var after_turn := func(moves: MoveTransaction, level: Node) -> void:
		if level.has_meta("left"):
			var left: int = level.get_meta("left")
			check_eq(moves.get_unit_ap(1), left - left % 5)
			level.remove_meta("left")
	_play(example + check_price, after_turn)


func test_a_passenger_leaves_its_carrier_beside_it() -> void:
	var example: String = _examples_in("recipes.md").filter(func(text): return "cargo" in text)[0]
	var watch := func(events: Array, moves: MoveTransaction) -> void:
		if events and events[0].kind == "added" and events[0].unit_id == 1 and moves.has_unit(2):
			if moves.get_unit_data(2, "cargo") != null:
				check(events[0].cell in moves.get_neighbors(moves.get_unit_cell(2)))
	_play(example, _check_walls.bind(example), watch)


func _check_walls(moves: MoveTransaction, _level: Node, example: String) -> void:
	for id in moves.get_unit_ids():
		for cell: Vector2i in moves.get_unit(id).cells:
			check(moves.get_cell(cell).terrain != "wall", "%s in %s" % [cell, example])


## Plays an example on each board. [param watch] is given the board's events, and the board.
func _play(example: String, after_turn: Callable, watch := Callable()) -> void:
	var script := GDScript.new()
	script.source_code = "extends Node2D\nfunc run():\n" + example.indent("\t")
	check_eq(script.reload(), OK, example)
	for number in BOARDS:
		var level: Node = script.new()
		ExampleScene.furnish(level)
		ExampleScene.add_helper_nodes(level)
		level.get_node("Walker").free()
		add_child(level)
		var moves: MoveTransaction = level.get_node("Board").moves
		var rng := Boards.seeded(number)
		_roughen(moves, example, rng)
		var listener := func(events: Array) -> void: watch.call(events, moves)
		if watch.is_valid():
			moves.board_events.connect(listener)
		for turn in TURNS:
			level.run()
			after_turn.call(moves, level)
			_wander(moves, rng)
		if watch.is_valid():
			moves.board_events.disconnect(listener)
		level.free()


## The cells that the example names stay free, with room for a large unit.
func _roughen(moves: MoveTransaction, example: String, rng: RandomNumberGenerator) -> void:
	moves.set_rules({"fog": rng.randf() < 0.7, "zone_of_control": ["off", "stop"][rng.randi() % 2]})
	var is_named := func(cell: Vector2i) -> bool:
		var corners := [ORIGIN, at(1), at(0, 1), at(1, 1)]
		return corners.any(func(corner): return str(cell - corner) in example) or cell == ORIGIN
	var spare := moves.get_cells().filter(func(cell): return not is_named.call(cell))
	for id in range(90, 104):
		var cell: Vector2i = spare[rng.randi() % spare.size()]
		moves.add_unit(id, cell, 4, {"size": 2 if id < 93 else 1}, id % 2)
		if moves.has_unit(id) and moves.get_unit(id).cells.any(is_named):
			moves.remove_unit(id)
		moves.set_unit_data(id, "hp", 100)
	for cell: Vector2i in spare:
		if rng.randf() < 0.2 and moves.unit_at(cell) == 0:
			moves.set_cell(cell, "wall", -1)


## Begins a new turn, in which some units have gone somewhere else.
func _wander(moves: MoveTransaction, rng: RandomNumberGenerator) -> void:
	for id in moves.get_unit_ids():
		if rng.randf() < 0.5:
			moves.confirm_move(
				id, moves.quote_move_toward(id, at(rng.randi() % 12, rng.randi() % 8))
			)
		moves.refresh_ap(id)


## The short examples that use the board node, without the lines that print answers for the open
## field. Those that await are about playback, and have tests of their own.
func _examples_in(page: String) -> Array:
	var path := OS.get_environment("TACTICAL_MOVE_ROOT").path_join("docs").path_join(page)
	var blocks := FileAccess.get_file_as_string(path).replace("\r", "").split("```gdscript\n")
	var prints := RegEx.create_from_string("(?m)^print.*$")
	var examples := []
	for block in blocks.slice(1):
		var code := block.get_slice("```", 0)
		if "$Board" in code and not "await" in code and not code.begins_with("extends"):
			examples.append(prints.sub(code, "", true))
	return examples
