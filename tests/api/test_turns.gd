extends "res://tests/support/board_case.gd"
## Whose turn it is. Units 1 and 2 are of team 0, and unit 3 is of team 4.

var board := Boards.ascii(Boards.grass(8, 3))
var events := []


func _init() -> void:
	for id in [1, 2, 3]:
		board.add_unit(id, at(0, id - 1), 3, {}, 4 if id == 3 else 0)
	board.board_events.connect(func(more): events.append_array(more))


func test_teams_take_turns_and_get_their_ap_back() -> void:
	ok(board.get_turn(), {"round": 0, "unit_id": 0})
	walk(board, 3, at(2, 2))
	ok(board.next_turn(), {"round": 1, "team": 0, "unit_id": 0})
	check_eq(board.get_unit_ap(3), 1)
	events.clear()
	ok(board.next_turn(), {"round": 1, "team": 4})
	check_eq(events[0], {"kind": "turn", "round": 1, "team": 4, "unit_id": 0, "undone": false})
	ok(board.get_unit(3), {"ap": 3, "has_moved": false})
	check_eq(pluck(board.get_next_turns(3, 0), "round"), [2, 2, 3])
	events.clear()
	board.undo()
	check_has(events[0], {"kind": "turn", "team": 0, "undone": true})


func test_every_kind_of_confirm_is_refused_out_of_turn_and_quotes_are_not() -> void:
	board.next_turn()
	var quote := ok(board.quote_move_to(3, at(2, 2)))
	var orders := [{"unit_id": 1, "path": [at(0), at(1)]}, {"unit_id": 3, "path": quote.path}]
	var table := board.get_reservation_table()
	for confirm: Callable in [
		board.confirm_move.bind(3, quote),
		board.confirm_move_until.bind(3, quote, 1),
		board.confirm_moves.bind(board.resolve_moves(orders)),
		table.confirm_move.bind(3, at(0, 2), at(1, 2)),
	]:
		refused(board, confirm, "OUT_OF_TURN", {"unit_id": 3})
	check(board.movement_range(3).get_cells().size() > 1)
	walk(board, 2, at(1, 1))


func test_the_undo_button_is_the_playing_teams_and_stops_at_a_new_turn() -> void:
	board.next_turn()
	walk(board, 1, at(1))
	refused(board, board.undo_last_move.bind(4), "UNDO_BARRED")
	ok(board.undo_last_move(), {"unit_id": 1})
	walk(board, 1, at(1))
	board.next_turn()
	for team: Variant in [null, 0, 4]:
		mentions(refused(board, board.undo_last_move.bind(team), "UNDO_BARRED").message, "turn")


func test_undo_turn_rewinds_to_the_group_that_began_a_turn() -> void:
	refused(board, board.undo_turn, "NOTHING_TO_UNDO")
	board.next_turn()
	board.clear_history()
	var first := board.state_hash()
	walk(board, 1, at(1))
	board.begin_group()
	board.next_turn()
	board.set_unit_data(3, "poisoned", true)
	board.end_group()
	var second := board.state_hash()
	walk(board, 3, at(1, 2))
	board.remove_unit(1)
	var last := board.state_hash()
	check_eq(pluck(ok(board.undo_turn()).changed_units, "unit_id"), [1, 3])
	check_eq(board.state_hash(), second)
	ok(board.undo_turn())
	check_eq(board.state_hash(), first)
	refused(board, board.undo_turn, "NOTHING_TO_UNDO")
	while board.can_redo():
		board.redo()
	check_eq(board.state_hash(), last)


func test_a_fast_unit_goes_more_often_by_charge() -> void:
	var rules := MovementRules.new()
	rules.turn_order = "charge"
	board.set_rules(rules)
	board.set_initiative(1, 50)
	board.set_initiative(2, 25)
	check_eq(pluck(board.get_next_turns(5), "unit_id"), [1, 1, 2, 1, 1])
	ok(board.next_turn(), {"round": 2, "unit_id": 1})
	refused(board, board.confirm_move.bind(2, board.quote_move_to(2, at(1, 1))), "OUT_OF_TURN")
	ok(board.next_turn(0), {"round": 2, "unit_id": 1})
	check_eq(pluck(events, "kind").count("turn"), 2, "a second turn in a row is told of")
	board.remove_unit(1)
	ok(board.get_turn(), {"unit_id": 1})
	ok(board.next_turn(), {"round": 4, "unit_id": 2})


func test_a_teams_copy_keeps_the_turn_and_names_no_hidden_unit() -> void:
	board.set_hidden(3, 0, true)
	board.next_turn()
	var copy := board.duplicate_board_for(0)
	check_eq(copy.get_next_turns(4), board.get_next_turns(4))
	ok(copy.add_unit_from({"cell": at(7), "max_ap": 1}), {"unit_id": 3})
	board.set_rules({"turn_order": "initiative"})
	board.set_initiative(3, 9)
	ok(board.next_turn(), {"unit_id": 3})
	ok(board.duplicate_board_for(0).get_turn(), {"round": 1, "team": 4, "unit_id": 0})
	check_eq(pluck(board.get_next_turns(3, 0), "unit_id"), [1, 2, 1])


func test_bad_input_is_refused() -> void:
	invalid(board, board.next_turn.bind(-1), "cost")
	refused(board, board.set_initiative.bind(1, 1 << 40), "LIMIT_EXCEEDED")
	invalid(board, board.set_rules.bind({"turn_order": "random"}), "initiative")
	var empty := Boards.ascii(["."])
	invalid(empty, empty.next_turn, "no unit")


func test_a_walk_turns_a_unit_and_a_link_a_push_and_placing_do_not() -> void:
	board.set_rules({"diagonals": "always"})
	board.add_link(at(1, 1), at(5, 1), 1)
	ok(board.confirm_move(1, board.quote_move(1, Boards.path([0, 0, 1, 0, 1, 1, 5, 1]))))
	board.push_unit(1, at(4, 1), 1, {})
	board.place_unit(1, at(4, 2))
	ok(board.get_unit(1), {"facing": 1})
	board.refresh_ap(1)
	walk(board, 1, at(3, 1))
	ok(board.get_unit(1), {"facing": 2})
	var around := [at(2, 0), at(3, 0), at(4, 0), at(5, 1)]
	check_eq(
		around.map(func(cell): return board.get_side(1, cell)), ["front", "side", "side", "back"]
	)


func test_facing_counts_clockwise_on_the_screen_of_every_grid() -> void:
	var tiles := Boards.tile_set({}, [{}])
	var layer := Boards.paint(self, tiles, ["0000", "0000", "0000", "0000", "0000", "0000"])
	for settings in 4 * 6 * 2:
		tiles.tile_shape = settings % 4 as TileSet.TileShape
		tiles.tile_offset_axis = (settings >> 2 & 1) as TileSet.TileOffsetAxis
		tiles.tile_layout = (settings >> 3) as TileSet.TileLayout
		board.setup_from_tilemap(layer)
		for own: Vector2i in [at(1, 2), at(2, 3)]:
			var id: int = board.add_unit_from({"cell": own, "max_ap": 1}).unit_id
			var angle := func(cell):
				var offset: Vector2 = layer.map_to_local(cell) - layer.map_to_local(own)
				return fposmod(offset.angle() + 0.01, TAU)
			var around := layer.get_surrounding_cells(own)
			around.sort_custom(func(a, b): return angle.call(a) < angle.call(b))
			for side in around.size():
				board.face(id, around[side])
				check_eq(board.get_unit(id).facing, side, "grid %d" % settings)


func test_facing_is_undone_with_the_move_before_it() -> void:
	for has_later_write in [false, true]:
		var before := board.get_unit(1)
		walk(board, 1, at(2))
		ok(board.face(1, at(2, 5)))
		if has_later_write:
			ok(board.face(2, at(0, -5)))
		events.clear()
		ok(board.undo_last_move(), {"restored_cell": ORIGIN, "restored_ap": 2})
		check_eq(board.get_unit(1), before)
		check_eq(pluck(events.filter(func(event): return event.get("key") == "facing"), "to"), [0])
	ok(board.get_unit(2), {"facing": 3})


func test_a_counter_a_healer_and_the_side_of_a_strike() -> void:
	board.next_turn()
	board.set_ap(3, 0)
	check(board.can_strike(3, 2, {"ap_cost": 2}) and not board.can_strike(3, 1, {}))
	board.set_hidden(2, 4, true)
	check(not board.can_strike(3, 2, {}) and not board.can_strike(3, 99, {}))
	var still := {"after_moving": false}
	var expected := {"enemies": [3], "allies": [1], "any": [1, 3]}
	for targets: String in expected:
		var strikes := board.get_strikes(2, still.merged({"targets": targets}))
		check_eq(pluck(strikes, "target_id"), expected[targets])
	check_eq(pluck(board.get_strikes(2, {}), "side"), ["side", "front"])
