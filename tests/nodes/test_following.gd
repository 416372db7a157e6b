extends "res://tests/support/test_case.gd"
## In random play, the walker keeps every sprite right with no help from the game.

const RandomPlay := preload("res://tests/support/random_play.gd")
const Stage := preload("res://tests/support/stage.gd")


func test_in_2d() -> void:
	for number in 9:
		await _play(Stage.new(false, number % 3, RandomPlay.SIDE), number)


func test_in_3d() -> void:
	for number in range(9, 18):
		await _play(Stage.new(true, number % 3, RandomPlay.SIDE), number)


func _play(stage: Stage, number: int) -> void:
	add_child(stage)
	var moves: MoveTransaction = stage.board.moves
	var play := RandomPlay.new(number, moves)
	for id in range(1, 7):
		stage.add_sprite(id)
	stage.board.print_warnings = false
	stage.overlay.unit_id = 1
	stage.overlay.threats = {"all": {}}
	stage.walker.one_at_a_time = number % 2 == 0
	stage.walker.seconds_per_step = 1.0
	for turn in 60:
		for index in 6:
			play.command().call()
			stage.walker._process(play.rng.randf() * 2.0)
		while moves.end_group().ok:
			pass
		if turn % 20 == 19:
			play.load_earlier()
			stage.board.view_as_team = play.rng.randi() % 3
		stage.walker.seconds_per_step = 0.0
		await stage.walker.settled()
		stage.walker.seconds_per_step = 1.0
		for id in range(1, 7):
			var sprite: Node = stage.walker.get_sprite(id)
			var note := "seed %d, turn %d, unit %d" % [number, turn, id]
			var is_shown := moves.has_unit(id) and not moves.is_hidden(id, stage.board.view_as_team)
			check_eq(sprite.visible, is_shown, note)
			if is_shown:
				var place: Variant = stage.board.cell_to_global(moves.get_unit_cell(id), id)
				check(sprite.global_position.is_equal_approx(place), note)
	stage.queue_free()
