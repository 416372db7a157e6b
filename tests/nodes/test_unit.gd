extends "res://tests/support/test_case.gd"
## TacticalMoveUnit, in scenes that are built as in the editor and then added whole.

const ExampleScene := preload("res://tests/support/example_scene.gd")
const RandomPlay := preload("res://tests/support/random_play.gd")
const Stage := preload("res://tests/support/stage.gd")

var level := Node2D.new()
var board := TacticalMoveBoard.new()
var walker := TacticalMoveWalker.new()
var moves := board.moves
var heard := []


func _init() -> void:
	ExampleScene.furnish(level)
	board.layers = [level.get_node("Ground")]
	walker.seconds_per_step = 0.0


func test_units_are_in_place_when_the_level_is_ready_whatever_the_order_of_the_nodes() -> void:
	var large := MovementProfile.new()
	large.size = 2
	var first := _piece(Vector2(8, 8), {"data": {"hp": 3}, "max_ap": 7, "initiative": 2})
	level.add_child(board)
	var second := _piece(Vector2(64, 32), {"profile": large, "team": 1})
	_piece(Vector2(40, 8), {"unit_id": 5})
	level.add_child(walker)
	level.ready.connect(func(): heard.append(moves.get_unit_ids()))
	add_child(level)
	check_eq([heard, first.unit_id, second.unit_id], [[[5, 6, 7]], 6, 7])
	check_has(
		moves.get_unit(6), {"cell": Vector2i.ZERO, "ap": 7, "initiative": 2, "data": {"hp": 3}}
	)
	check_has(moves.get_unit(7), {"cell": Vector2i(3, 1), "team": 1})
	await walker.settled()
	check_eq(
		[walker.get_sprite(7), second.get_parent().position], [second.get_parent(), Vector2(64, 32)]
	)


func test_the_signals_come_in_the_order_of_the_playback() -> void:
	var unit := _piece(Vector2(8, 8), {"data": {"hp": 3}})
	_start()
	_listen_to(unit)
	moves.confirm_move(1, moves.quote_move_to(1, Vector2i(0, 1)))
	moves.set_unit_data(1, "hp", null)
	moves.undo()
	moves.undo()
	moves.remove_unit(1)
	await walker.settled()
	var down := Vector2i(0, 1)
	var expected := ["appeared", ["hp", 3], 0, [Vector2i.ZERO, down], 1, ["hp", null], ["hp", 3]]
	check_eq(heard, expected + [[down, Vector2i.ZERO], 0, "vanished"])
	check(not unit.get_parent().visible)


func test_with_no_walker_the_signals_still_fire() -> void:
	var unit := _piece(Vector2(8, 8), {"data": {"hp": 3}})
	walker.free()
	level.add_child(board)
	add_child(level)
	_listen_to(unit)
	await get_tree().process_frame
	moves.load_state(moves.save_state())
	moves.remove_unit(1)
	check_eq(heard, ["appeared", ["hp", 3], 0, ["hp", 3], 0, "vanished"])
	check(not unit.get_parent().visible)


func test_a_node_stands_for_a_unit_that_is_there_and_freeing_it_removes_none() -> void:
	_start()
	moves.add_unit(4, Vector2i(5, 5), 5, {})
	var unit := _piece(Vector2(8, 8), {"unit_id": 4})
	await walker.settled()
	check_eq(unit.get_parent().position, Vector2(88, 88))
	unit.get_parent().free()
	moves.set_unit_data(4, "hp", 1)
	await walker.settled()
	check_eq(moves.get_unit_ids(), [4])


func test_a_unit_off_the_map_is_an_error() -> void:
	_start()
	logged(_piece.bind(Vector2(-50, 8), {}))
	check_eq(moves.get_unit_ids(), [])


func test_the_warnings_name_a_wall_the_edge_and_another_unit() -> void:
	_piece(Vector2(8, 8), {}).get_parent().name = "Hero"
	var unit := _piece(Vector2(40, 8), {})
	_start()
	moves.remove_unit(1)
	moves.remove_unit(2)
	moves.set_cell(Vector2i(1, 0), "wall", -1)
	var words := {-8: "outside", 8: "Hero", 24: "impassable"}
	check_eq(unit._get_configuration_warnings(), [])
	for x: int in words:
		unit.get_parent().position.x = x
		var warnings := "".join(unit._get_configuration_warnings())
		check(words[x] in warnings, warnings)


func test_a_label_always_shows_what_the_viewer_has_been_shown() -> void:
	walker.free()
	board.free()
	level.free()
	for number in 8:
		await _play(Stage.new(number % 2 == 1, number % 3, RandomPlay.SIDE), number)


## Half of the runs have scenes that make_sprite returns.
func _play(stage: Stage, number: int) -> void:
	add_child(stage)
	var play := RandomPlay.new(number, stage.board.moves)
	var labels := {}
	var make := func(id: int) -> Node:
		var sprite: Node = Node3D.new() if stage.camera is Camera3D else Node2D.new()
		var unit := TacticalMoveUnit.new()
		unit.unit_id = id if number < 4 else 0
		sprite.add_child(unit)
		labels[id] = {}
		unit.data_changed.connect(_put.bind(labels[id]))
		return sprite
	for id in range(1, 7):
		play.board.add_unit(id, Vector2i(id - 1, id % 2 * 5), 9, {}, id % 2)
		if number < 4:
			stage.add_child(make.call(id))
	if number >= 4:
		stage.walker.make_sprite = make
	await stage.walker.settled()
	stage.walker.seconds_per_step = 1.0
	var shown_values := 0
	for turn in 400:
		play.command().call()
		play.board.set_unit_data(play.rng.randi_range(1, 6), "hp", turn)
		if turn % 50 == 49:
			play.load_earlier()
		stage.walker._process(play.rng.randf() * 3.0)
		for id: int in stage.board.shown.get_unit_ids():
			var hp: Variant = stage.board.shown.get_unit_data(id, "hp")
			shown_values += int(hp != null)
			check_eq(labels[id].get("hp"), hp, "seed %d, turn %d, unit %d" % [number, turn, id])
	check(shown_values > 100)
	while play.board.end_group().ok:
		pass
	stage.free()


func _put(key: String, value: Variant, label: Dictionary) -> void:
	label[key] = value


func _start() -> void:
	level.add_child(walker)
	level.add_child(board)
	add_child(level)


func _piece(position: Vector2, properties: Dictionary) -> TacticalMoveUnit:
	var sprite := Sprite2D.new()
	var unit := TacticalMoveUnit.new()
	for property: String in properties:
		unit.set(property, properties[property])
	sprite.position = position
	sprite.add_child(unit)
	level.add_child(sprite)
	return unit


func _listen_to(unit: TacticalMoveUnit) -> void:
	unit.appeared.connect(func(): heard.append("appeared"))
	unit.vanished.connect(func(): heard.append("vanished"))
	unit.turned.connect(func(facing): heard.append(facing))
	for pair: Signal in [unit.data_changed, unit.stepped]:
		pair.connect(func(first, second): heard.append([first, second]))
