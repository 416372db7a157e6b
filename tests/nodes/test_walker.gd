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
	_walk(moves.confirm_moves(moves.plan_moves(orders)))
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


func test_moves_are_played_in_order_and_each_result_returns_in_its_turn() -> void:
	var steps := []
	walker.stepped.connect(func(id, from, to): steps.append([id, from, to]))
	_walk(_confirm(Vector2i(1, 0)))
	_walk(moves.confirm_move(2, moves.quote_move_to(2, Vector2i(1, 2))))
	_walk(moves.undo())
	for arrivals: int in [1, 2, 3]:
		walker._process(1.0)
		check_eq(_arrivals, arrivals)
	var ends := [Vector2i(0, 2), Vector2i(1, 2)]
	check_eq(steps, [[1, Vector2i.ZERO, Vector2i(1, 0)], [2] + ends, [2, ends[1], ends[0]]])


func test_different_units_may_walk_at_once() -> void:
	walker.one_at_a_time = false
	_confirm(Vector2i(2, 0))
	moves.confirm_move(2, moves.quote_move_to(2, Vector2i(2, 2)))
	_confirm(Vector2i(3, 0))
	walker._process(1.0)
	check_eq([hero.position, friend.position], [Vector2(24, 8), Vector2(24, 40)])
	walker._process(1.0)
	check_eq([walker.is_walking(1), walker.is_walking(2)], [true, false])


func test_a_sprite_that_has_been_walked_by_hand_is_not_walked_again() -> void:
	walker.walk_path(1, [Vector2i.ZERO, Vector2i.RIGHT])
	walker._process(1.0)
	moves.get_reservation_table().confirm_move(1, Vector2i.ZERO, Vector2i.RIGHT)
	walker._process(0.1)
	check_eq([hero.position, walker.is_walking()], [Vector2(24, 8), false])


func test_the_games_animation_is_awaited_in_its_place() -> void:
	var seen := []
	var animate := func(event: Dictionary) -> Signal:
		seen.append([event.kind, hero.position.x, friend.visible])
		return renamed
	for kind: String in ["swing", "data_changed", "removed"]:
		walker.on_event(kind, animate)
	_confirm(Vector2i(1, 0))
	moves.post_event({"kind": "swing"})
	moves.set_unit_data(2, "hp", 0)
	moves.remove_unit(2)
	walker.settled().connect(func(): _arrivals += 1)
	for count in 3:
		walker._process(2.0)
		check_eq([seen.size(), _arrivals, walker.is_walking()], [count + 1, 0, true])
		renamed.emit()
	walker._process(0.0)
	check_eq(seen, [["swing", 24.0, true], ["data_changed", 24.0, true], ["removed", 24.0, true]])
	check_eq([friend.visible, _arrivals], [false, 1])


func test_a_snap_skips_an_animation_that_never_ends() -> void:
	walker.on_event("removed", func(_event): await renamed)
	moves.remove_unit(2)
	_walk(moves.undo())
	walker._process(1.0)
	walker.snap()
	renamed.emit()
	walker._process(0.0)
	check_eq([friend.visible, _arrivals], [true, 1])


func test_sprites_are_made_for_units_that_arrive_and_freed_when_they_leave() -> void:
	walker.make_sprite = func(_id): return Node2D.new()
	moves.add_unit(3, Vector2i(4, 4), 5, {})
	var saved := moves.save_state()
	for write: Callable in [
		moves.undo, moves.redo, moves.remove_unit.bind(3), moves.load_state.bind(saved)
	]:
		await frames(2)
		check_eq(walker.get_children().size(), int(moves.has_unit(3)))
		write.call()
	await frames(2)
	check_eq(walker.get_sprite(3).position, Vector2(72, 72))
	check_eq([walker.get_sprite(1), walker.get_child_count()], [hero, 1])


func test_a_unit_that_left_before_it_got_a_sprite_has_one_for_its_animation() -> void:
	var animated := []
	walker.make_sprite = func(_id): return Node2D.new()
	walker.on_event("removed", func(event): animated.append(walker.get_sprite(event.unit_id)))
	moves.add_unit(3, Vector2i(4, 4), 5, {})
	moves.remove_unit(3)
	moves.remove_unit(2)
	await walker.settled()
	check_eq([animated.size(), typeof(animated[0]), animated[1]], [2, TYPE_OBJECT, friend])


func test_a_large_unit_that_is_pushed_and_removed_goes_whole_cells() -> void:
	moves.set_profile(2, {"size": 2})
	var push := moves.push_unit(2, Vector2i(-1, 2), 1)
	moves.remove_unit(2)
	walker._process(0.5)
	check_eq([friend.position, friend.visible], [Vector2(24, 48), true])
	walker._process(0.5)
	check_eq([friend.position, friend.visible], [Vector2(32, 48), false])
	walker.walk_path(2, push.path)
	walker._process(1.0)
	check_eq([friend.position, friend.visible], [Vector2(32, 48), false])


func test_a_move_on_another_thread_is_walked() -> void:
	var thread := Thread.new()
	thread.start(_confirm.bind(Vector2i(2, 0)))
	thread.wait_to_finish()
	walker._process(1.0)
	check_eq(hero.position, Vector2(24, 8))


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
	walker._process(0.0)
	check(hero.visible and not friend.visible)


func test_an_undone_move_is_walked_back_along_its_path() -> void:
	moves.confirm_move(1, moves.quote_move(1, [Vector2i(0, 0), Vector2i(1, 0), Vector2i(1, 1)]))
	walker.snap()
	_walk(moves.undo_last_move())
	walker._process(1.0)
	check_eq(hero.position, Vector2(24, 8))
	walker._process(1.0)
	check_eq([hero.position, _arrivals], [Vector2(8, 8), 1])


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
