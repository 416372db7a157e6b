extends "res://tests/support/marked_case.gd"
## With default settings, nothing secret shows and nothing is lost.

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


func test_a_copy_for_a_team_does_not_say_whom_others_cannot_see() -> void:
	var board := drawn("@.E.n", 4)
	var plain := board.duplicate_board_for(0).save_state()
	ok(board.set_hidden(2, 2, true))
	check_eq(board.duplicate_board_for(0).save_state(), plain)


func test_the_undo_button_keeps_no_knowledge_and_no_kill() -> void:
	var causes := {
		"revealed": func(board): return board.set_hidden(2, 0, false),
		"removed": func(board): return board.remove_unit(2),
		"placed": func(board): return board.place_unit(2, at(4)),
		"AP": func(board): return board.set_ap(2, 0),
	}
	for cause: String in causes:
		var board := drawn("@..h.", 4)
		walk(board, 1, at(1))
		check(board.can_undo_last_move())
		ok(causes[cause].call(board))
		check(not board.can_undo_last_move())
		mentions(refused(board, board.undo_last_move, "UNDO_BARRED").message, cause)
		refused(
			board.get_reservation_table(), board.get_reservation_table().undo_last, "UNDO_BARRED"
		)
		ok(board.undo())
		ok(board.undo_last_move())


func test_the_undo_button_does_not_reach_into_the_enemys_turn() -> void:
	var board := drawn("@..E", 4)
	ok(board.set_ap(2, 1))
	walk(board, 2, at(2))
	ok(board.refresh_ap(1))
	refused(board, board.undo_last_move, "UNDO_BARRED")


func test_being_seen_by_the_enemy_bars_no_undo() -> void:
	var board := drawn("@..E", 4)
	ok(board.set_hidden(1, 1, true))
	walk(board, 1, at(1))
	ok(board.set_hidden(1, 1, false))
	ok(board.undo_last_move(), {"restored_cell": ORIGIN})


func test_a_group_that_counts_as_a_move_is_taken_back_by_the_button() -> void:
	var board := drawn("@..E", 4)
	walk(board, 1, at(1))
	ok(board.begin_group(true))
	ok(board.spend_ap(1, 2))
	ok(board.remove_unit(2))
	ok(board.end_group())
	ok(board.undo_last_move())
	check_eq([board.get_unit(1).ap, positions(board)], [3, [at(1), at(3)]])
	ok(board.undo_last_move(), {"restored_cell": ORIGIN})
