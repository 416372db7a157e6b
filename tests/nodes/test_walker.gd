extends "board_case.gd"

var walker := TacticalMoveWalker.new()
var hero := Node2D.new()
var friend := Node2D.new()
var _arrivals := 0


func _ready() -> void:
	walker.board = board
	walker.seconds_per_step = 1.0
	for node: Node in [walker, hero, friend]:
		add_child(node)
	# The tests turn the clock themselves.
	walker.set_process(false)
	moves.add_unit(1, Vector2i(0, 0), 5, {})
	moves.add_unit(2, Vector2i(0, 2), 5, {})
	walker.set_sprite(1, hero)
	walker.set_sprite(2, friend)


func test_a_walk_passes_through_its_cells_and_then_returns() -> void:
	_walk(_confirm(Vector2i(2, 0)))
	walker._process(1.5)
	check_eq(hero.position, Vector2(32, 8))
	check(walker.is_walking(1) and not walker.is_walking(2))
	check_eq(_arrivals, 0)
	walker._process(9.0)
	check_eq(hero.position, Vector2(40, 8))
	check_eq(_arrivals, 1)
	check(not walker.is_walking())


func test_a_plan_is_walked_in_step_and_returns_after_its_longest_move() -> void:
	var orders := [
		{"unit_id": 1, "target_cell": Vector2i(1, 0)}, {"unit_id": 2, "target_cell": Vector2i(3, 2)}
	]
	_walk(moves.plan_moves(orders))
	walker._process(2.0)
	check_eq([hero.position, friend.position, _arrivals], [Vector2(24, 8), Vector2(40, 40), 0])
	walker._process(1.0)
	check_eq(_arrivals, 1)


func test_a_repeated_cell_is_a_wait_and_speed_scales_the_pace() -> void:
	walker.walk_path(1, [Vector2i(0, 0), Vector2i(0, 0), Vector2i(1, 0)], 2.0)
	walker._process(0.5)
	check_eq(hero.position, Vector2(8, 8))
	walker._process(0.25)
	check_eq(hero.position, Vector2(16, 8))


func test_a_speed_that_would_never_arrive_is_refused() -> void:
	logged(func() -> void: walker.walk_path(1, [Vector2i(0, 0), Vector2i(1, 0)], 0.0))
	check(not walker.is_walking())


func test_a_refusal_with_a_path_moves_nothing() -> void:
	_walk(_confirm(Vector2i(9, 0)))
	check(not walker.is_walking())
	walker._process(0.1)
	check_eq([hero.position, _arrivals], [Vector2(8, 8), 1])


func test_freeing_a_sprite_midway_ends_its_walk() -> void:
	_walk(_confirm(Vector2i(3, 0)))
	walker._process(1.0)
	hero.free()
	walker._process(0.1)
	check_eq(_arrivals, 1)
	check_eq(walker.get_sprite(1), null)
	walker.snap()
	_walk(_confirm(Vector2i(4, 0)))
	walker._process(0.1)
	check_eq(_arrivals, 2)


func test_freeing_the_walker_midway_resumes_and_leaks_nothing() -> void:
	_walk(_confirm(Vector2i(3, 0)))
	walker.free()
	await frames(2)
	check_eq(_arrivals, 0)


func test_a_new_walk_releases_whoever_awaits_the_old_one() -> void:
	_walk(_confirm(Vector2i(2, 0)))
	_walk(_confirm(Vector2i(2, 1)))
	walker._process(0.1)
	check_eq(_arrivals, 1)
	walker._process(1.0)
	check_eq([hero.position, _arrivals], [Vector2(40, 24), 2])


func test_snap_ends_a_walk_that_was_undone() -> void:
	_walk(_confirm(Vector2i(3, 0)))
	walker._process(1.0)
	moves.undo()
	walker.snap()
	walker._process(0.1)
	check_eq([hero.position, _arrivals], [Vector2(8, 8), 1])


func test_snap_shows_again_only_the_sprites_that_it_hid() -> void:
	var saved := moves.save_state()
	friend.hide()
	moves.remove_unit(1)
	moves.remove_unit(2)
	walker.snap()
	check(not hero.visible)
	moves.load_state(saved)
	walker.snap()
	check(hero.visible and not friend.visible)


func test_an_undone_move_is_walked_back_along_its_path() -> void:
	moves.confirm_move(1, moves.quote_move(1, [Vector2i(0, 0), Vector2i(1, 0), Vector2i(1, 1)]))
	walker.snap()
	_walk(moves.undo_last_move())
	walker._process(1.0)
	check_eq(hero.position, Vector2(24, 8))
	walker._process(1.0)
	check_eq([hero.position, _arrivals], [Vector2(8, 8), 1])


func test_every_result_that_moves_units_leaves_their_sprites_on_them() -> void:
	var table := moves.get_reservation_table()
	var requests := [
		{"agent_id": 1, "to_cell": Vector2i(6, 6)}, {"agent_id": 2, "to_cell": Vector2i(7, 6)}
	]
	var writes := [
		_confirm.bind(Vector2i(2, 1)),
		moves.undo_last_move,
		moves.redo,
		table.confirm_move.bind(1, Vector2i(2, 1), Vector2i(5, 5)),
		table.undo_last,
		table.confirm_requests.bind(requests),
		moves.undo_last_move,
		moves.redo,
		table.reserve_route.bind(2, [Vector2i(7, 6), Vector2i(8, 6)]),
		table.advance,
		moves.undo,
		moves.begin_group,
		moves.place_unit.bind(1, Vector2i(9, 2)),
		moves.cancel_group,
	]
	for write: Callable in writes:
		var result: Dictionary = write.call()
		check(result.ok, str(write))
		_walk(result)
		walker._process(99.0)
		var cells := [board.global_to_cell(hero.position), board.global_to_cell(friend.position)]
		check_eq(cells, [moves.get_unit(1).cell, moves.get_unit(2).cell], str(write))
	check_eq(_arrivals, writes.size())


func test_walking_an_undo_hides_and_shows_units_that_leave_and_return() -> void:
	moves.remove_unit(2)
	moves.undo()
	_walk(moves.redo())
	check(not friend.visible)
	_walk(moves.undo())
	check(friend.visible)


func test_a_walk_follows_a_level_that_moves() -> void:
	_walk(_confirm(Vector2i(2, 0)))
	walker._process(1.0)
	ground.position = Vector2(100, 50)
	walker._process(0.5)
	check_eq(hero.position, Vector2(132, 58))
	walker._process(0.5)
	check_eq(hero.position, Vector2(140, 58))


func _confirm(target: Vector2i) -> Dictionary:
	return moves.confirm_move(1, moves.quote_move_to(1, target))


func _walk(result: Dictionary) -> void:
	await walker.walk(result)
	_arrivals += 1


func test_a_unit_whose_sprite_was_just_taken_away_can_be_placed() -> void:
	var own := TacticalMoveWalker.new()
	own.board = board
	add_child(own)
	own.add_child(Node2D.new())
	moves.add_unit(9, Vector2i(6, 6), 5, {})
	own.set_sprite(9, own.get_child(0))
	own.walk(moves.confirm_move(9, moves.quote_move_to(9, Vector2i(8, 6))))
	own.get_child(0).free()
	await own.walk(moves.place_unit(9, Vector2i(6, 7)))
	check(not own.is_walking())
