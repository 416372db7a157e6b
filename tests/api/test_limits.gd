extends "res://tests/support/board_case.gd"
## Limits and memory. The measurements run in a child process, and only on Linux.

const ChildGodot := preload("res://tests/support/child_godot.gd")


func test_input_on_each_limit_is_taken() -> void:
	var board := Boards.with_unit(Boards.grass(16, 16), 0x7FFFFFFF, {"size": 16})
	check_eq(board.get_unit(1).cells.size(), 256)
	ok(board.set_cell(ORIGIN, "x".repeat(1024), 1))
	ok(board.setup({ORIGIN: {}, at(32767): {}}))
	var edge := at(1_000_000_000, -1_000_000_000)
	ok(board.setup({edge: {}, edge + Vector2i.LEFT: {}}))
	ok(board.add_unit(1, edge, 1, {}))
	walk(board, 1, edge + Vector2i.LEFT)
	var table := table_with([ORIGIN])
	ok(table.reserve_route(1, [ORIGIN, at(1)], 65534))
	var later := table.reserve_route.bind(1, [ORIGIN, at(1)], 65535)
	refused(table, later, "LIMIT_EXCEEDED", {"limit": 65535})


func test_the_dearest_steps_add_up_without_overflow() -> void:
	var profile := {"cost_overrides": {"grass": 999999}, "cost_multiplier": 1000}
	var board := Boards.with_unit(Boards.grass(101, 1), 0x7FFFFFFF, profile)
	var payload := {"required_ap": 99999900000}
	refused(board, board.quote_move_to.bind(1, at(100)), "INSUFFICIENT_AP", payload)
	check_eq(board.movement_range(1).get_cells(), Boards.along([0, 1, 2]))


func test_input_past_each_limit_is_refused_within_a_gigabyte() -> void:
	var report := await _capped("oversized_input")
	for title: String in report:
		check_eq(report[title], "LIMIT_EXCEEDED", title)


func test_the_largest_board_works_within_a_gigabyte() -> void:
	var report := await _capped("largest_input")
	for title: String in report:
		check(report[title], title)


func test_the_fullest_boards_save_and_load_within_three_gigabytes() -> void:
	for filling: String in ["edges", "cells", "units"]:
		var report := await _capped("largest_saves", {"filling": filling}, 3)
		for title: String in report:
			check(report[title], filling + ": " + title)


func test_a_million_confirms_do_not_grow_memory() -> void:
	var report := await _capped("many_confirms")
	if not report.is_empty():
		print("A million confirms: %d KiB resident, grown by %d" % [report.before, report.growth])
		check_eq(report.confirms, 1_000_000)
		check(report.before > 0 and report.growth < 1024)


func test_the_history_of_a_large_value_follows_what_changed() -> void:
	for kind: String in ["log", "ints", "ints_in_a_group"]:
		await _check_history(kind, 100)


func test_the_history_stays_within_its_limit_whatever_is_written() -> void:
	for kind: String in ["unrelated_values", "routes", "edits_in_a_group"]:
		await _check_history(kind, 256 + 16)


func _check_history(kind: String, most_mib: int) -> void:
	var report := await _capped("long_history", {"kind": kind})
	if not report.is_empty():
		print("The history of %s: %d MiB" % [kind, report.growth])
		check(report.can_undo and report.growth < most_mib, "%s: %s" % [kind, report])


func _capped(script: String, settings := {}, gigabytes := 1) -> Dictionary:
	if OS.get_name() != "Linux":
		skip("it needs Linux")
		return {}
	var cap := ["sh", "-c", 'ulimit -d %d && exec "$@"' % (gigabytes << 20), "sh"]
	var path := "res://tests/api/children/%s.gd" % script
	return await ChildGodot.new(path, settings, cap).finish(self)
