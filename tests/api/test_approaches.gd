extends "res://tests/support/board_case.gd"
## An approach of one turn can always strike, and a unit that has moved cannot fire its artillery.

const ARTILLERY := {"min_range": 2, "max_range": 3, "after_moving": false}


func test_only_the_first_of_a_queue_is_promised_a_strike() -> void:
	var board := Boards.with_unit(["....."], 5)
	for x in range(1, 5):
		ok(board.add_unit(x + 1, at(x), 5, {}, 1))
	var turns := []
	for id in board.get_team_units(1):
		var approach := board.quote_approach(id, board.get_known_enemies(1), {})
		ok(board.confirm_move(id, approach))
		turns.append([approach.turns, approach.has("blocked_by")])
	check_eq(turns, [[1, false], [0, true], [0, true], [0, true]])


func test_a_unit_is_never_its_own_target() -> void:
	var board := squad(["......."], [at(2), at(5)], 5)
	var approach := board.quote_approach(1, board.get_team_units(0), {})
	ok(approach, {"target": 2, "target_cell": at(4), "turns": 1})
	refused(board, board.quote_approach.bind(1, 1, {}), "NO_PATH", {"cause": "no_target"})
	check_eq(board.attack_origins(1, 1, {}), [])


func test_artillery_that_has_moved_waits_for_its_ap() -> void:
	var board := Boards.with_unit(["......"], 5)
	ok(board.add_unit(2, at(3), 5, {}, 1))
	walk(board, 1, ORIGIN)
	check_eq(pluck(board.get_strikes(1, ARTILLERY), "target_id"), [2], "staying put is no move")
	is_state(board, func() -> Dictionary: return walk(board, 1, at(1)))
	check(board.get_unit(1).has_moved)
	check_eq(board.get_strikes(1, ARTILLERY), [])
	check_eq([board.attack_cells(1, ARTILLERY), board.attack_origins(1, 2, ARTILLERY)], [[], []])
	ok(board.quote_approach(1, 2, ARTILLERY), {"turns": 2})
	check_eq(board.get_threats({1: ARTILLERY}, 2).get_count(at(3)), 1, "the next turn counts")
	for write: Callable in [board.spend_ap.bind(1, 1), board.set_ap.bind(1, 3)]:
		ok(write.call())
		check(board.get_unit(1).has_moved)
	var refills := [board.set_ap.bind(1, 4), board.refresh_ap.bind(1), board.refresh_team.bind(0)]
	for write: Callable in refills:
		ok(write.call())
		check_eq(board.get_strikes(1, ARTILLERY).size(), 1)
		ok(board.undo())


func test_a_push_or_a_teleport_is_not_a_move() -> void:
	var board := Boards.with_unit(["......"], 5)
	ok(board.place_unit(1, at(1)))
	ok(board.push_unit(1, ORIGIN, 1))
	check(not board.get_unit(1).has_moved)


func test_an_archer_does_not_step_back_out_of_its_own_sight() -> void:
	var rules := {"fog": true, "concealing_terrains": ["forest"]}
	var board := squad(["...f."], [at(2)], 5, rules)
	ok(board.add_unit(2, at(3), 5, {}, 1))
	var bow := {"min_range": 2, "max_range": 3}
	check_eq([board.get_strikes(1, bow), board.quote_approach(1, 2, bow).turns], [[], 0])
	ok(board.add_unit(3, at(4), 5, {}))
	ok(board.quote_approach(1, 2, bow), {"turns": 1, "target_cell": at(1)})


func test_an_attack_may_carry_the_games_own_keys_but_no_likely_mistake() -> void:
	var board := squad(["..."], [ORIGIN], 0)
	check_eq(board.attack_cells(1, {"damage": 3, "name": "sword", 7: null}), [at(1)])
	var meant := {"range": "max_range", "Range": "max_range", "max_rnage": "max_range"}
	meant.merge({"cost": "ap_cost", "ap": "ap_cost"})
	for key: String in meant:
		invalid(board, board.quote_approach.bind(1, at(2), {key: 2}), '"%s"?' % meant[key])


func test_a_profile_refuses_the_keys_of_a_mapping() -> void:
	var board := Boards.ascii(["..."])
	var add := func(profile: Dictionary) -> Dictionary: return board.add_unit(1, ORIGIN, 5, profile)
	invalid(board, add.bind({"terrain_costs": {"forest": 3}}), "cost_overrides")
	invalid(board, add.bind({"wall_layers": ["Walls"]}), "mapping")
	ok(add.call({"armour": 2}))
