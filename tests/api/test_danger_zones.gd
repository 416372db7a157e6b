extends "res://tests/support/marked_case.gd"
## A danger zone shows every cell that a known enemy could strike, and no secret.

const ALL := {"all": {}}


func test_the_hero_does_not_shield_the_cells_behind_it() -> void:
	var board := drawn("...@.E", 4)
	ok(board.set_max_ap(2, 4))
	check_eq(board.get_threats(ALL, 1).get_cells(), Boards.along([0, 1, 2, 3, 4, 5]))


func test_an_ally_that_the_enemy_cannot_see_shields_nothing() -> void:
	var board := drawn("...@..E / ####a##", 4, {}, {"zone_of_control": "stop"})
	ok(board.set_max_ap(3, 5))
	check_eq(board.get_threats(ALL, 1).get_count(ORIGIN), 0)
	ok(board.set_hidden(2, 1, true))
	check_eq(board.get_threats(ALL, 1).get_attackers(ORIGIN), [3])


func test_threats_need_a_unit_as_their_viewer() -> void:
	var board := drawn("@.h.", 4)
	for viewer: int in [0, 99]:
		check_eq(logged(board.get_threats.bind({2: {}}, viewer)).get_cells(), [])
