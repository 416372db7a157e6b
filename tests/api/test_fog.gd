extends "res://tests/support/marked_case.gd"
## The rule `fog`.

const FOG := {"fog": true, "vision": 2}


func test_an_obstacle_is_seen_over_from_high_ground() -> void:
	var board := drawn("@f..", 0, {}, {"opaque_terrains": ["forest"]})
	ok(board.set_height(at(0), 5))
	check(not board.has_sight(at(0), at(3)))
	is_state(
		board,
		board.set_rules.bind({"opaque_terrains": ["forest"], "obstacle_heights": {"forest": 1}})
	)
	check(board.has_sight(at(0), at(3)) and board.has_sight(at(3), at(0)))


func test_two_units_see_each_other_or_neither_does() -> void:
	var board := drawn("@f.. / ...E", 0, {}, {"fog": true, "opaque_terrains": ["forest"]})
	ok(board.set_cell(at(0), "forest", 1))
	check_eq(board.is_hidden(2, 0), board.is_hidden(1, 1))


func test_being_seen_bars_no_undo() -> void:
	var board := drawn("@.a......E", 5, {}, FOG)
	ok(board.set_vision(3, 8))
	check(board.is_hidden(1, 1))
	walk(board, 1, at(1))
	check(not board.is_hidden(1, 1))
	ok(board.undo_last_move())
	check(board.is_hidden(1, 1))


func test_scouting_bars_an_undo_unless_it_is_free() -> void:
	var board := drawn("@.....E", 5, {}, FOG)
	walk(board, 1, at(1))
	check_eq(board.get_seen_cells(0), Boards.along(range(4)))
	mentions(refused(board, board.undo_last_move, "UNDO_BARRED").message, "cells")
	ok(board.undo())
	ok(board.set_rules(FOG.merged({"free_scouting": true})))
	walk(board, 1, at(3))
	ok(board.undo_last_move())
	check_eq(board.get_explored_cells(0), Boards.along(range(3)))
	check_eq([] + walk(board, 1, at(4)).revealed, [2])
	mentions(refused(board, board.undo_last_move, "UNDO_BARRED").message, "revealed")


func test_a_move_past_a_doorway_sees_and_is_seen() -> void:
	var board := drawn("@...... / ###.### / ###E###", 9, {}, FOG)
	var events := []
	board.board_events.connect(events.append_array)
	check_eq([] + walk(board, 1, at(6)).revealed, [2])
	check(board.is_hidden(2, 0) and at(3, 2) in board.get_explored_cells(0))
	check(not at(3, 2) in board.get_seen_cells(0))
	check_eq([] + events[0].seen_steps[1], [3])
	ok(board.undo())
	ok(board.set_rules(FOG.merged({"stop_on_sighting": true})))
	check_has(walk(board, 1, at(6)), {"target_cell": at(3), "interrupted": true, "spent_ap": 3})


func test_doors_deaths_alliances_and_stealth() -> void:
	var board := drawn("@.E..n", 5, {}, FOG)
	var hidden := func(): return [2, 3].map(board.is_hidden.bind(0))
	var steps := [
		[board.set_blocked.bind(at(1), true), [true, true]],
		[board.set_relation.bind(0, 2, "allied"), [true, false]],
		[board.set_vision.bind(3, 3), [false, false]],
		[board.set_hidden.bind(2, 0, true), [true, false]],
		[board.set_hidden.bind(2, 0, false), [false, false]],
		[board.set_rules.bind(FOG.merged({"concealing_terrains": ["grass"]})), [true, false]],
		[board.set_rules.bind({"fog": false}), [false, false]],
	]
	for step: Array in steps:
		is_state(board, step[0])
		check_eq(hidden.call(), step[1], str(step[0]))
	ok(board.set_rules(FOG))
	ok(board.remove_unit(3))
	check(board.is_hidden(2, 0))


func test_a_copy_says_nothing_of_what_others_have_explored() -> void:
	var copy := drawn("@.....E", 5, {}, FOG).duplicate_board_for(0)
	check_eq([copy.get_explored_cells(0).size(), copy.get_explored_cells(1).size()], [3, 0])
	check_eq([Array(copy.get_unit_ids()), copy.get_seen_cells(1).size()], [[1], 0])


func test_bad_vision_is_refused() -> void:
	var board := drawn("@.", 5)
	invalid(board, board.set_vision.bind(1, -2), "radius")
	refused(board, board.set_vision.bind(1, 1 << 40), "LIMIT_EXCEEDED")
	refused(board, board.set_vision.bind(9, 1), "UNKNOWN_UNIT")
	for rules: Dictionary in [{"vision": -1}, {"fog": 1}, {"obstacle_heights": {"a": -1}}]:
		invalid(board, board.set_rules.bind(rules), rules.keys()[0])


func test_a_unit_arrives_with_the_vision_of_its_profile() -> void:
	var resource := MovementProfile.new()
	resource.vision = 1
	for profile: Variant in [{"vision": 1}, resource]:
		var board := Boards.with_unit(["......."], 5, profile, {"fog": true})
		check_eq(board.get_explored_cells(0), Boards.along([0, 1]))
		check_eq([board.get_unit(1).profile.vision, board.get_unit(1).vision], [1, -1])
		ok(board.set_vision(1, 2))
		check_eq(board.get_seen_cells(0).size(), 3)
		ok(board.set_vision(1, -1))
		is_state(board, board.set_profile.bind(1, {"vision": 3}))
		check_eq(board.get_seen_cells(0).size(), 4)
		invalid(board, board.set_profile.bind(1, {"vision": -2}), "profile.vision")


func test_events_tell_a_team_that_comes_later_who_is_hidden_from_it() -> void:
	var board := Boards.ascii(["........."], {"fog": true, "vision": 2})
	var hidden := {}
	board.board_events.connect(
		func(events: Array) -> void:
			for event: Dictionary in events:
				if event.kind in ["shown", "hidden"]:
					hidden[[event.unit_id, event.team]] = event.kind == "hidden"
	)
	ok(board.add_unit(2, at(8), 5, {}, 1))
	ok(board.add_unit(3, at(2), 5, {}, 1))
	ok(board.add_unit(1, ORIGIN, 5, {}, 0))
	for id: int in [1, 2, 3]:
		for team in 2:
			check_eq(hidden.get([id, team], false), board.is_hidden(id, team), str([id, team]))


func test_walls_and_high_ground_block_sight_and_water_does_not() -> void:
	for board in [Boards.ascii(["..#.."]), Boards.hills([[0, 0, 5, 0, 0]])]:
		check(not board.has_sight(ORIGIN, at(4)) and not board.has_sight(at(4), ORIGIN))
		check_eq(board.visible_cells(ORIGIN, 9), Boards.along([0, 1, 2]))
	var lake := Boards.ascii(["..~.."])
	ok(lake.set_cell(at(1), "Deep_Water", -1))
	check(lake.has_sight(ORIGIN, at(4)))
	var hill := Boards.hills([[0, 5, 0]])
	check(not hill.has_sight(ORIGIN, at(2)))
	ok(hill.set_rules({"eye_height": -1}))
	check(hill.has_sight(ORIGIN, at(2)))
