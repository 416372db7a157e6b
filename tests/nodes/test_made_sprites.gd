extends "res://tests/support/test_case.gd"
## A sprite from make_sprite belongs to one unit, although an undo gives that unit's id to another.

const Boards := preload("res://tests/support/boards.gd")
const Stage := preload("res://tests/support/stage.gd")


func test_no_sprite_passes_to_another_unit_with_the_same_id() -> void:
	for number in 12:
		var stage := Stage.new(false, 0, 6)
		add_child(stage)
		await _play(stage, number)
		stage.free()


func _play(stage: Stage, number: int) -> void:
	var rng := Boards.seeded(number)
	var moves: MoveTransaction = stage.board.moves
	var shown: MoveTransaction = stage.board.shown
	moves.set_rules({"fog": true, "vision": 2})
	moves.add_unit(1, Vector2i.ZERO, 9999, {})
	moves.clear_history()
	stage.walker.seconds_per_step = 0.0
	stage.walker.make_sprite = func(id):
		var sprite := Node2D.new()
		sprite.set_meta("born", shown.get_unit_data(id, "born"))
		return sprite
	for write in 400:
		var cell := Vector2i(rng.randi() % 6, rng.randi() % 3)
		var id := moves.get_unit_ids()[rng.randi() % moves.get_unit_ids().size()]
		match rng.randi() % 4:
			0:
				moves.add_unit_from(
					{"cell": cell, "max_ap": 99, "team": 1, "data": {"born": write}}
				)
			1:
				moves.confirm_move(id, moves.quote_move_to(id, cell))
			_:
				moves.undo()
		if rng.randf() < 0.75:
			continue
		if number % 3 == 1:
			stage.walker.snap()
		elif number % 3 == 2:
			stage.board.view_as_team = rng.randi() % 2
		await stage.walker.settled()
		for unit_id in shown.get_unit_ids():
			var sprite: Node = stage.walker.get_sprite(unit_id)
			var born: Variant = sprite.get_meta("born", -1)
			check_eq(born, shown.get_unit_data(unit_id, "born", -1), "seed %d" % number)
