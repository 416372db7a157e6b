extends "board_case.gd"

var walker := TacticalMoveWalker.new()
var spy := Node2D.new()


func _ready() -> void:
	moves.add_unit(1, Vector2i.ZERO, 5, {})
	moves.add_unit(2, Vector2i(3, 0), 5, {}, 1)
	moves.set_hidden(2, 0, true)
	walker.board = board
	for node: Node in [walker, spy]:
		add_child(node)
	walker.set_sprite(2, spy)


func test_a_hidden_sprite_is_never_shown_and_takes_no_time() -> void:
	check(not spy.visible)
	walker.walk(moves.confirm_move(2, moves.quote_move_to(2, Vector2i(5, 0))))
	check_eq([spy.visible, walker.is_walking()], [false, false])
	board.sees_all = true
	await frames(2)
	check_eq([spy.visible, spy.position], [true, board.cell_to_global(Vector2i(5, 0))])


func test_a_revealed_sprite_appears_when_the_walk_ends() -> void:
	var hero := Node2D.new()
	add_child(hero)
	walker.set_sprite(1, hero)
	walker.seconds_per_step = 1000.0
	var arrival := walker.walk(moves.confirm_move(1, moves.quote_move_to(1, Vector2i(5, 0))))
	await frames(2)
	check(not spy.visible)
	walker.seconds_per_step = 0.0
	await arrival
	check(spy.visible)
	moves.undo()
	await frames(2)
	check(not spy.visible)


func test_a_sprite_that_is_tied_twice_still_appears() -> void:
	walker.set_sprite(2, spy)
	moves.set_hidden(2, 0, false)
	await frames(2)
	check(spy.visible)
