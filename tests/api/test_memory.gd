extends "res://tests/support/board_case.gd"
## What a team remembers under fog. Unit 1 is of team 0, and unit 2 is of team 1.

const DETOUR := ["...........", ".#########.", ".#########.", ".#########.", "..........."]

var board: MoveTransaction


func test_a_unit_that_cuts_a_move_short_stays_known_until_it_moves() -> void:
	_start(["..#..."], at(3))
	board.add_link(at(1), at(3), 1)
	ok(walk(board, 1, at(5)), {"interrupted": true, "revealed": PackedInt64Array([2])})
	check(not board.is_hidden(2, 0))
	check_eq(board.quote_move_to(1, at(5)).reason, "NO_PATH")
	walk(board, 2, at(4))
	check(board.is_hidden(2, 0))
	check_eq(board.get_last_seen(0), {2: at(3)})


func test_so_does_a_unit_whose_claim_was_in_the_way() -> void:
	_start(["........."], at(8))
	ok(board.get_reservation_table().claim(2, at(4)))
	ok(walk(board, 1, at(4)), {"interrupted": true, "target_cell": at(3)})
	ok(board.quote_move_to(1, at(4)), {"target_occupied": true})


func test_a_flyer_that_sights_an_enemy_from_over_water_arrives_on_its_second_try() -> void:
	_start([".......", "###.###", "###.###", "###.###"], at(3, 3), {"stop_on_sighting": true})
	board.set_cell(at(3), "water", 1)
	board.set_profile(1, {"no_stop_terrains": ["water"]})
	ok(walk(board, 1, at(6)), {"target_cell": at(2), "interrupted": true})
	check_eq(Array(board.get_known_enemies(0)), [2])
	ok(walk(board, 1, at(6)), {"target_cell": at(6)})


func test_a_trip_round_a_unit_that_goes_out_of_sight_arrives() -> void:
	var variations := [
		func(): pass,
		func(): board.set_relation(0, 1, "neutral"),
		func():
			board.set_cell(at(8), "forest", 1)
			board.set_rules({"concealing_terrains": ["forest"]}),
		func():
			board.set_cell(at(8, 1), "grass", 1)
			board.place_unit(2, at(8, 1))
			board.set_rules({"zoc_cost": 5}),
	]
	var ways := [
		func(): return board.quote_trip(1, at(10)),
		func(): return board.quote_move_toward(1, at(10)),
		func(): return board.quote_approach(1, at(10), {"min_range": 0, "max_range": 0}),
	]
	for variation: Callable in variations:
		for quote: Callable in ways:
			_start(DETOUR, at(8))
			board.set_max_ap(1, 3)
			variation.call()
			for turn in 14:
				board.refresh_ap(1)
				ok(board.confirm_move(1, quote.call()))
			check_eq(board.get_unit_cell(1), at(10))


func test_a_remembered_unit_is_ignored_where_it_bars_the_only_way() -> void:
	_start(["........"], at(3))
	board.set_vision(1, 1)
	check_eq(board.get_last_seen(0), {2: at(3)})
	board.remove_unit(2)
	check_eq(board.get_last_seen(0), {2: at(3)}, "nobody saw it die")
	refused(board, board.quote_approach.bind(1, 2, {}), "UNKNOWN_UNIT")
	ok(board.confirm_move(1, board.quote_trip(1, at(7))), {"target_cell": at(7)})
	check_eq(board.get_last_seen(0), {})
	board.undo()
	board.load_state(board.save_state())
	check_eq(board.duplicate_board_for(0).get_last_seen(0), {2: at(3)})


func test_a_door_that_changes_out_of_sight_is_unknown_until_it_is_seen() -> void:
	for is_shut in [false, true]:
		_start(["..........."], at(10))
		board.set_blocked(at(7), not is_shut)
		board.next_turn()
		var reach := board.movement_range(1).get_cells()
		var copy := board.duplicate_board_for(0).save_state()
		board.set_blocked(at(7), is_shut)
		check_eq(board.movement_range(1).get_cells(), reach)
		check_eq(board.duplicate_board_for(0).save_state(), copy)
		check_eq(board.duplicate_board_for(1).get_cell(at(7)).blocked, is_shut)
		check_eq(board.get_cell(at(7)).blocked, is_shut, "a call that names no team")
		walk(board, 1, at(4))
		check_eq(board.quote_move_to(1, at(8)).ok, not is_shut)


func test_a_confirm_stops_before_a_step_that_is_not_as_quoted() -> void:
	var edits := [
		func(): board.set_blocked(at(6), true),
		func(): board.set_cell(at(6), "mud", 3),
		func(): board.set_edge_blocked(at(5), at(6), true),
		func(): board.set_height(at(6), 4),
	]
	for edit: Callable in edits:
		for is_batch in [false, true]:
			_start(["..........."], at(10), {"vision": 0})
			board.next_turn()
			edit.call()
			var quote := ok(board.quote_move_to(1, at(8)), {"required_ap": 8})
			if is_batch:
				ok(board.confirm_moves(board.resolve_moves([{"unit_id": 1, "path": quote.path}])))
			else:
				ok(board.confirm_move(1, quote), {"interrupted": true, "spent_ap": 5})
			check_eq([board.get_unit_cell(1), board.get_unit_ap(1)], [at(5), 15])
			check(board.quote_move_to(1, at(8)).get("required_ap") != 3, "the team knows now")


func test_public_data_of_a_cell_is_the_value_that_was_last_seen() -> void:
	_start(["..........."], at(10))
	board.set_cell_data(at(9), "owner", 0)
	board.next_turn()
	board.set_cell_data(at(9), "owner", 1)
	board.load_state(board.save_state())
	var owner_for := func(team):
		return board.duplicate_board_for(team, ["owner"]).get_cell(at(9)).data
	check_eq([0, 1, 5].map(owner_for), [{"owner": 0}, {"owner": 1}, {"owner": 0}])
	ok(board.reveal(0, [at(9), at(99)]))
	check_eq(owner_for.call(0), {"owner": 1})


func test_nothing_is_learnt_through_an_allys_ally() -> void:
	_start([".".repeat(21)], at(10))
	board.set_relation(0, 1, "allied")
	board.set_relation(1, 2, "allied")
	board.add_unit(3, at(20), 5, {}, 2)
	var copy := board.duplicate_board_for(0)
	for team in 3:
		check(at(20) not in copy.get_explored_cells(team))
	check(at(10) in copy.get_explored_cells(0) and at(20) in board.get_explored_cells(1))


func test_reveal_shows_a_unit_that_shoots_from_the_fog_but_no_spy() -> void:
	_start(["..........."], at(10))
	board.add_unit_from({"cell": at(9), "max_ap": 1, "team": 1, "hidden_from": [0]})
	ok(board.reveal(0, [at(9), at(10)]))
	check_eq(Array(board.get_known_enemies(0)), [2])
	check(at(10) in board.get_explored_cells(0) and at(10) not in board.get_seen_cells(0))
	board.undo()
	check(board.is_hidden(2, 0))
	invalid(board, board.reveal.bind(0, at(1)), "cells")


func test_everybody_knows_what_is_read_from_the_tiles() -> void:
	var tiles := Boards.tile_set({"move_cost": TYPE_INT}, [{"move_cost": 1}, {"move_cost": -1}])
	var node := TacticalMoveBoard.new()
	node.layers = [Boards.paint(self, tiles, ["000000000"])]
	add_child(node)
	board = node.moves
	board.set_rules({"fog": true, "vision": 1})
	board.add_unit(1, ORIGIN, 9, {})
	board.next_turn()
	board.set_cell(at(7), "", -1)
	ok(board.quote_move_to(1, at(8)))
	node.layers[0].set_cell(at(7), 0, at(1))
	ok(node.reread())
	check_eq(board.quote_move_to(1, at(8)).reason, "NO_PATH")


func _start(rows: Array, enemy: Vector2i, rules := {}) -> void:
	board = Boards.ascii(rows, rules.merged({"fog": true, "vision": 3}))
	board.add_unit(1, ORIGIN, 20, {})
	board.add_unit(2, enemy, 20, {}, 1)
