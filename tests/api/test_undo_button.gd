extends "res://tests/support/marked_case.gd"
## What the player's undo button may take back, and what it may tell.

const ENEMY := 77


func duel(rules := {}) -> MoveTransaction:
	var board := Boards.with_unit(Boards.grass(14, 1), 5, {}, rules)
	ok(board.add_unit(ENEMY, at(13), 5, {}, 1))
	return board


func test_a_refusal_names_no_unit_and_no_cell_in_its_message() -> void:
	var board := duel({"fog": true, "free_scouting": true})
	walk(board, ENEMY, at(12))
	ok(board.refresh_team(1))
	ok(board.refresh_team(0))
	var message: String = refused(board, board.undo_last_move, "UNDO_STATE_MISMATCH").message
	check(not "77" in message and not "12" in message, message)
	check(not "77" in str(refused(board, board.undo_last_move.bind(0), "NOTHING_TO_UNDO")))


func test_a_team_cannot_take_back_a_move_from_under_another_teams() -> void:
	var board := duel()
	walk(board, 1, at(1))
	walk(board, ENEMY, at(12))
	refused(board, board.undo_last_move.bind(0), "UNDO_BARRED", {"unit_id": 1})
	check_eq([board.can_undo_last_move(0), board.can_undo_last_move(1)], [false, true])
	ok(board.undo_last_move(1), {"unit_id": ENEMY})
	ok(board.undo_last_move(0), {"unit_id": 1})
	invalid(board, board.undo_last_move.bind("ours"), "team")


func test_a_batch_of_two_teams_belongs_to_neither() -> void:
	var board := duel()
	var orders := [{"unit_id": 1, "target_cell": at(1)}, {"unit_id": ENEMY, "target_cell": at(12)}]
	ok(board.confirm_moves(board.plan_moves(orders)))
	refused(board, board.undo_last_move.bind(0), "UNDO_BARRED", {"unit_id": 1})
	ok(board.undo_last_move())


func test_a_teams_undo_names_no_foreign_unit() -> void:
	var board := duel()
	ok(board.begin_group(true))
	ok(board.spend_ap(1, 2))
	ok(board.spend_ap(ENEMY, 1))
	ok(board.push_unit(ENEMY, ORIGIN, -2))
	ok(board.end_group())
	check(not board.can_undo_last_move(1), "the first to pay is the one who acted")
	var undone := ok(board.undo_last_move(0), {"unit_id": 1, "restored_ap": 2, "changed_cells": []})
	check_eq([pluck(undone.changed_units, "unit_id"), board.get_unit_cell(ENEMY)], [[1], at(13)])


func behind_a_door(rules := {}) -> MoveTransaction:
	var board := Boards.ascii(["........"])
	ok(board.set_blocked(at(4), true))
	ok(board.set_rules(rules.merged({"fog": true})))
	ok(board.add_unit(1, ORIGIN, 5, {}))
	walk(board, 1, at(3))
	check(board.can_undo_last_move())
	return board


func test_opening_a_door_onto_unseen_cells_bars_the_undo() -> void:
	var board := behind_a_door()
	ok(board.set_cell(at(1), "mud", 2))
	check(board.can_undo_last_move(), "an edit that shows nothing")
	ok(board.set_blocked(at(4), false))
	refused(board, board.undo_last_move, "UNDO_BARRED")
	ok(board.set_blocked(at(4), true))
	refused(board, board.undo_last_move.bind(0), "UNDO_BARRED")
	board = behind_a_door({"free_scouting": true})
	ok(board.set_blocked(at(4), false))
	ok(board.undo_last_move())


func test_so_does_any_other_look_in_the_moves_group_or_after_it() -> void:
	var board := behind_a_door()
	ok(board.begin_group(true))
	ok(board.place_unit(1, at(5)))
	ok(board.end_group())
	refused(board, board.undo_last_move, "UNDO_BARRED")
	board = Boards.with_unit(["......"], 5, {"vision": 0}, {"fog": true})
	ok(board.add_unit(2, at(1), 5, {"vision": 1}))
	walk(board, 1, at(2))
	check(board.can_undo_last_move())
	ok(board.set_vision(2, 4))
	refused(board, board.undo_last_move, "UNDO_BARRED")


func test_a_move_that_the_history_has_dropped_names_the_limit() -> void:
	var board := duel()
	check(not "history_limit" in board.undo_last_move().message)
	walk(board, 1, at(1))
	for edit in 1024:
		board.set_height(at(5), edit % 2)
	mentions(refused(board, board.undo_last_move, "NOTHING_TO_UNDO").message, "history_limit")


func test_a_group_that_outlasts_its_frame_is_warned_of_once() -> void:
	var board := duel()
	ok(board.begin_group())
	ok(board.end_group())
	await get_tree().process_frame
	ok(board.begin_group())
	mark("allow-log")
	await get_tree().process_frame
	await get_tree().process_frame
	mark("require-log no warning of the open group")
	mark("forbid-log")
	for frame in 3:
		ok(board.begin_group())
		ok(board.end_group())
		await get_tree().process_frame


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
