extends "res://tests/support/board_case.gd"
## Feeds and their takes. The core's tests hold them to each team's copy in much more random play.

const RandomPlay := preload("res://tests/support/random_play.gd")

var board := MoveTransaction.new()
var client := MoveTransaction.new()
var feed: TacticalMoveFeed
var heard := []


## Unit 1 sees two cells. Its enemy, unit 2, starts out of sight.
func _init() -> void:
	board.setup(Boards.cells(Boards.grass(12, 3)))
	board.set_rules({"fog": true, "vision": 2})
	board.add_unit(1, at(5, 1), 20, {}, 0)
	board.add_unit(2, at(0), 20, {}, 1)
	board.next_turn()
	feed = board.make_feed(0, ["hp"])
	client.apply_changes(feed.take())
	client.board_events.connect(func(events): heard.append_array(events))


func test_a_client_equals_its_teams_copy_in_random_play() -> void:
	for number in 12:
		var play := RandomPlay.new(number)
		var team: Variant = [0, 1, null][number % 3]
		feed = play.board.make_feed(team, ["hp", "fire"])
		for turn in 60:
			for index in 4:
				play.command().call()
			while play.board.end_group().ok:
				pass
			ok(client.apply_changes(feed.take()))
			var copy := play.board
			if team != null:
				copy = copy.duplicate_board_for(team, ["hp", "fire"])
			if not check_eq(client.save_state(), copy.save_state(), "%d, %d" % [number, turn]):
				return


func test_a_move_has_only_the_steps_that_were_seen() -> void:
	board.next_turn()
	_pass_on()
	board.confirm_move(2, board.quote_move(2, Boards.along(range(11))))
	var seen := [at(4), at(5), at(6)]
	var events := _pass_on()
	check_eq(events.map(func(event): return event.kind), ["shown", "moved", "hidden"])
	check_eq([events[0].cell, events[1].path, client.has_unit(2)], [at(4), seen, false])


func test_a_write_that_is_not_seen_adds_nothing_until_its_cell_is() -> void:
	board.place_unit(2, at(1))
	board.set_unit_data(2, "hp", 3)
	board.add_unit(9, at(11), 1, {}, 1)
	board.set_blocked(at(9, 1), true)
	board.set_cell_data(at(9, 1), "hp", 4)
	board.post_event({"kind": "shot", "unit_id": 2, "cell": at(0)})
	board.remove_unit(9)
	board.post_event({"kind": "death", "unit_id": 9})
	check_eq(feed.take(), "")
	board.confirm_move(1, board.quote_move_to(1, at(7, 1)))
	var of_cells := _pass_on().filter(func(event): return event.has("cell"))
	check_eq(of_cells.map(func(event): return event.kind), ["data_changed", "cell_changed"])


func test_a_posted_event_lacks_what_is_not_seen_and_what_data_cannot_hold() -> void:
	board.post_event({"kind": "shot", "unit_id": 2, "target_id": 1, "cell": at(0), "damage": 3})
	board.post_event({"kind": "bell", "node": self})
	board.remove_unit(1)
	board.post_event({"kind": "death", "unit_id": 1})
	var events: Array = logged(_pass_on)
	check_eq(events[0], {"kind": "shot", "target_id": 1, "damage": 3, "undone": false})
	check_eq(events[1], {"kind": "bell", "undone": false})
	check_eq(events[-1], {"kind": "death", "unit_id": 1, "undone": false})


func test_open_and_cancelled_groups_are_left_out() -> void:
	for end: Callable in [board.cancel_group, board.end_group]:
		board.begin_group()
		board.set_ap(1, 3)
		board.post_event({"kind": "bell"})
		check_eq(feed.take(), "")
		end.call()
		check_eq(_pass_on().size(), 2 if end == board.end_group else 0)


func test_the_client_emits_the_signals_of_a_move_and_its_undo() -> void:
	var results := []
	client.move_confirmed.connect(results.append)
	client.move_undone.connect(results.append)
	board.move_confirmed.connect(results.append)
	board.move_undone.connect(results.append)
	board.confirm_move(1, board.quote_move_to(1, at(7, 1)))
	board.undo()
	_pass_on()
	results.map(func(result): return result.erase("board_revision"))
	check_eq([results.size(), results.slice(2)], [4, results.slice(0, 2)])


func test_a_take_that_is_cut_short_repeated_or_out_of_order_changes_nothing() -> void:
	var takes := [3, 2, 1].map(_take_of)
	ok(client.apply_changes(takes[0]))
	var before := observe(client)
	for take: String in [takes[0], takes[2]]:
		check_eq(client.apply_changes(take).reason, MoveReason.OUT_OF_STEP)
	for take: String in [takes[1].left(-9), board.save_state(), "junk"]:
		check_eq(client.apply_changes(take).reason, MoveReason.INVALID_SAVE)
	var newer: String = takes[1].replace('"version":1', '"version":2')
	check_eq(client.apply_changes(newer).reason, MoveReason.UNSUPPORTED_VERSION)
	check_eq(observe(client), before)
	client.set_board_data("note", 1)
	check_eq(client.apply_changes(takes[1]).reason, MoveReason.OUT_OF_STEP)
	ok(client.apply_changes(board.make_feed(0).take()))


func test_a_take_survives_json_and_other_line_ends() -> void:
	feed = board.make_feed(0, ["hp"])
	for cell: Vector2i in [at(2, 1), at(8, 1)]:
		board.confirm_move(1, board.quote_move_to(1, cell))
		board.set_unit_data(1, "hp", {"森": 1 << 60})
		var text := JSON.stringify(JSON.parse_string(feed.take()), "\t").replace("\n", "\r\n")
		ok(client.apply_changes(String.chr(0xFEFF) + text))
		check_eq(client.save_state(), board.duplicate_board_for(0, ["hp"]).save_state())


func test_after_a_load_or_a_long_wait_a_take_is_a_whole_copy() -> void:
	board.load_state(board.save_state())
	check_eq(_pass_on(), [{"kind": "reset", "undone": false}])
	for count in 20001:
		board.set_ap(1, count % 2)
	check_eq(_pass_on(), [{"kind": "reset", "undone": false}])


func test_a_moves_take_is_small_on_a_large_map() -> void:
	board.setup(Boards.cells(Boards.grass(256, 256)))
	board.set_rules({"vision": 6})
	board.add_unit(1, at(126, 200), 9, {})
	feed.take()
	board.confirm_move(1, board.quote_move_to(1, at(130, 204)))
	check(feed.take().length() < 1500)


func _take_of(ap: int) -> String:
	board.set_ap(1, ap)
	return feed.take()


func _pass_on() -> Array:
	heard.clear()
	ok(client.apply_changes(feed.take()))
	return heard.duplicate()
