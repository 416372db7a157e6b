extends "board_case.gd"
## The board node's `shown`, and what the walker plays of a board under fog.

var walker := TacticalMoveWalker.new()
var heard := []


## Unit 1 sees two cells. Its enemy, unit 2, starts out of sight.
func _ready() -> void:
	moves.set_rules({"fog": true, "vision": 2})
	moves.add_unit(1, Vector2i.ZERO, 20, {})
	moves.add_unit_from({"cell": Vector2i(6, 0), "max_ap": 20, "team": 1, "data": {"hp": 10}})
	walker.board = board
	walker.seconds_per_step = 1.0
	walker.make_sprite = func(_id): return Node2D.new()
	add_child(walker)
	walker.set_process(false)
	walker.snap()


func test_with_no_walker_shown_is_always_up_to_date_and_refuses_writes() -> void:
	var shown := board.shown
	_move(1, Vector2i(4, 0))
	check_eq(shown.get_unit_ids(), [1])
	walker.free()
	check_eq([shown.get_unit_ids(), shown.get_unit_data(2, "hp")], [[1, 2], 10])
	moves.begin_group()
	moves.set_unit_data(2, "hp", 3)
	moves.end_group()
	moves.get_reservation_table().confirm_move(1, Vector2i(4, 0), Vector2i(5, 0))
	check_eq(shown.save_state(), moves.duplicate_board_for(0, ["hp"]).save_state())
	for result: Dictionary in [
		shown.set_ap(1, 0),
		shown.get_reservation_table().release_agent(1),
		shown.load_state(moves.save_state()),
		shown.apply_changes(moves.make_feed(null).take()),
		shown.post_event({"kind": "bell"}),
	]:
		check_has(result, {"ok": false, "reason": "INVALID_ARGUMENT"})
	moves.place_unit(1, Vector2i.ZERO)
	board.view_as_team = 1
	check_eq([shown.get_unit_ids(), board.shown], [[2], shown])


func test_a_bar_shows_the_hit_points_that_an_enemy_left_the_fog_with() -> void:
	for kind: String in ["shown", "data_changed", "removed"]:
		walker.on_event(kind, func(_event): heard.append(board.shown.get_unit_data(2, "hp")))
	_move(2, Vector2i(1, 0))
	moves.set_unit_data(2, "hp", 3)
	moves.remove_unit(2)
	_play_all()
	check_eq(heard, [10, 3, 3])


func test_a_unit_that_comes_and_goes_in_one_frame_is_seen_at_each_point() -> void:
	var note := func(event):
		var sprite := walker.get_sprite(3)
		heard.append([event.kind, sprite.visible, board.global_to_cell(sprite.position).y])
	for kind: String in ["added", "moved", "strike", "removed"]:
		walker.on_event(kind, note)
	moves.add_unit(3, Vector2i(0, 2), 5, {}, 1)
	_move(3, Vector2i(0, 1))
	moves.post_event({"kind": "strike", "unit_id": 3, "target_id": 1})
	moves.remove_unit(3)
	_play_all()
	check_eq(
		heard, [["added", true, 2], ["moved", true, 2], ["strike", true, 1], ["removed", true, 1]]
	)
	check_eq(walker.get_sprite(3), null)


func test_a_strike_from_the_dark_is_played_without_its_attacker() -> void:
	walker.on_event("strike", heard.append)
	moves.post_event({"kind": "strike", "unit_id": 2, "target_id": 1, "node": self})
	_play_all()
	check_eq(heard, [{"kind": "strike", "target_id": 1, "node": self, "undone": false}])


func test_a_door_that_opens_out_of_sight_is_not_told_of() -> void:
	moves.set_blocked(Vector2i(7, 0), true)
	moves.next_turn()
	walker.on_event("cell_changed", func(event): heard.append(event.cell))
	moves.set_blocked(Vector2i(7, 0), false)
	_play_all()
	check_eq([heard, board.shown.get_cell(Vector2i(7, 0)).blocked], [[], true])
	_move(1, Vector2i(7, 1))
	_play_all()
	check_eq([heard, board.shown.get_cell(Vector2i(7, 0)).blocked], [[Vector2i(7, 0)], false])


func test_the_fog_keeps_pace_after_a_door_opens_and_a_unit_arrives() -> void:
	moves.set_blocked(Vector2i(0, 1), true)
	walker.snap()
	moves.set_blocked(Vector2i(0, 1), false)
	moves.add_unit(3, Vector2i(11, 7), 5, {})
	_move(1, Vector2i(0, 4))
	for step in 4:
		walker._process(0.5 if step == 0 else 1.0)
		var seen := board.shown.get_seen_cells(0)
		check(Vector2i(0, step + 2) in seen and Vector2i(0, step + 3) not in seen, str(step))
		check(Vector2i(11, 6) in seen)


func test_a_group_that_is_cancelled_plays_nothing() -> void:
	walker.stepped.connect(func(id, _from, _to): heard.append(id))
	walker.on_event("strike", heard.append)
	moves.begin_group()
	_move(1, Vector2i(2, 0))
	moves.post_event({"kind": "strike", "unit_id": 1})
	check(not walker.is_walking())
	moves.cancel_group()
	_play_all()
	check_eq(heard, [])


func test_a_handler_whose_sprite_is_freed_no_longer_holds_the_walker_up() -> void:
	var tween := walker.get_sprite(1).create_tween()
	tween.tween_interval(99.0)
	var fade := func(_event): await tween.finished
	walker.on_event("swing", fade)
	moves.post_event({"kind": "swing", "unit_id": 1})
	walker._process(1.0)
	walker._process(1.0)
	check(walker.is_walking())
	walker.get_sprite(1).free()
	walker._process(0.1)
	check(not walker.is_walking())
	# Godot would report the suspended functions as leaks.
	tween.finished.emit()


func test_a_handler_whose_tween_is_killed_is_warned_of_once() -> void:
	var tween := create_tween()
	tween.tween_interval(99.0)
	walker.on_event("swing", func(_event): return tween.finished)
	moves.post_event({"kind": "swing"})
	walker._process(1.0)
	tween.kill()
	walker._process(4.0)
	logged(walker._process.bind(2.0))
	walker._process(9.0)
	tween.finished.emit()


func test_a_clients_sprites_walk_the_steps_that_were_seen() -> void:
	var server := moves.duplicate_board()
	var feed := server.make_feed(0)
	moves.apply_changes(feed.take())
	walker.stepped.connect(func(id, _from, to): heard.append([id, to]))
	for kind: String in ["shown", "hidden", "added", "removed"]:
		walker.on_event(kind, func(event): heard.append(event.kind))
	var path := [6, 5, 4, 3, 2, 1].map(func(x): return Vector2i(x, 0))
	server.confirm_move(2, server.quote_move(2, path + [Vector2i(1, 1), Vector2i(1, 2)]))
	moves.apply_changes(feed.take())
	_play_all()
	check_eq(heard, ["shown", [2, Vector2i(1, 0)], [2, Vector2i(1, 1)], "hidden"])
	check_eq(walker.get_sprite(2), null)


func _move(unit_id: int, cell: Vector2i) -> void:
	check(moves.confirm_move(unit_id, moves.quote_move_to(unit_id, cell)).ok)


func _play_all() -> void:
	for _frame in 9:
		walker._process(4.0)
