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


func test_a_pause_shows_nothing_on_an_old_cell() -> void:
	get_tree().paused = true
	moves.place_unit(2, Vector2i(7, 7))
	moves.set_hidden(2, 0, false)
	await frames(1)
	check_eq([spy.visible, spy.position], [true, board.cell_to_global(Vector2i(7, 7))])
	moves.set_hidden(2, 0, true)
	await frames(1)
	check(not spy.visible)
	board.view_as_team = 1
	check(spy.visible)
	get_tree().paused = false


func test_a_hidden_unit_that_is_revealed_appears_where_it_stands() -> void:
	var shown_at := []
	spy.visibility_changed.connect(func(): shown_at.append(board.global_to_cell(spy.position)))
	moves.confirm_move(2, moves.quote_move_to(2, Vector2i(5, 0)))
	moves.set_hidden(2, 0, false)
	await walker.settled()
	check_eq(shown_at, [Vector2i(5, 0)])


func test_under_fog_an_enemy_walks_exactly_the_cells_that_were_seen() -> void:
	moves.set_rules({"fog": true, "vision": 2})
	moves.place_unit(1, Vector2i(3, 1))
	moves.place_unit(2, Vector2i(0, 0))
	moves.set_hidden(2, 0, false)
	moves.set_ap(2, 9)
	walker.set_process(false)
	walker.seconds_per_step = 1.0
	moves.confirm_move(2, moves.quote_move_to(2, Vector2i(7, 0)))
	var drawn := []
	for half_step in 8:
		walker._process(0.5)
		drawn.append((spy.position.x - 8.0) / 16.0 if spy.visible else null)
	check_eq(drawn, [2.0, 2.0, 2.5, 3.0, 3.5, null, null, null])


func test_the_fog_and_what_it_hides_keep_pace_with_the_walk() -> void:
	var hero := Node2D.new()
	add_child(hero)
	walker.set_sprite(1, hero)
	moves.set_rules({"fog": true, "vision": 2})
	moves.place_unit(2, Vector2i(3, 2))
	moves.set_hidden(2, 0, false)
	await walker.settled()
	walker.set_process(false)
	walker.seconds_per_step = 1.0
	moves.confirm_move(1, moves.quote_move_to(1, Vector2i(5, 0)))
	for step in 5:
		walker._process(0.5 if step == 0 else 1.0)
		var seen := board.shown.get_seen_cells(0)
		check_eq([seen, spy.visible], [moves.visible_cells(Vector2i(step, 0), 2), step == 3])


func test_the_game_animates_nothing_that_the_viewer_cannot_see() -> void:
	var heard := []
	for kind: String in ["moved", "added", "removed", "data_changed", "shown", "hidden", "shot"]:
		walker.on_event(kind, func(event): heard.append([kind, event.get("unit_id")]))
	moves.confirm_move(2, moves.quote_move_to(2, Vector2i(5, 0)))
	moves.set_unit_data(2, "hp", 1)
	moves.post_event({"kind": "shot", "unit_id": 2})
	moves.set_hidden(1, 1, true)
	moves.remove_unit(2)
	moves.undo()
	moves.add_unit(3, Vector2i(9, 0), 1, {}, 1)
	moves.set_hidden(3, 0, true)
	moves.set_hidden(2, 0, false)
	await walker.settled()
	check_eq(heard, [["shown", 2]])


func test_enemies_that_are_added_before_the_viewer_has_a_unit_stay_hidden() -> void:
	moves.set_rules({"fog": true})
	board.rebuild()
	moves.add_unit(2, Vector2i(11, 7), 5, {}, 1)
	moves.add_unit(1, Vector2i.ZERO, 5, {})
	spy.visibility_changed.connect(func(): check(not spy.visible))
	await walker.settled()
	check(not spy.visible)
