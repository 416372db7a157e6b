extends "res://tests/support/child_script.gd"
## Writes large values over and over. Reports the growth in MiB of the most memory held, and whether
## an undo still worked.

var board := Boards.with_unit(Boards.grass(64, 64), 1)


func _run(settings: Dictionary) -> Dictionary:
	var before := memory_kib("VmHWM")
	var can_undo: bool = call("_write_" + settings.kind)
	return {"growth": (memory_kib("VmHWM") - before) >> 10, "can_undo": can_undo}


func _write_log() -> bool:
	for turn in 2000:
		var lines: Array = board.get_board_data("log", [])
		lines.append({"turn": turn, "who": "knight", "damage": turn % 7})
		board.set_board_data("log", lines)
	return _undo(1000) and board.get_board_data("log").size() == 1000


func _write_ints() -> bool:
	var ints := range(65536)
	for turn in 1100:
		ints[turn * 59] = -1
		board.set_board_data("ints", ints)
	return _undo(1000) and board.get_board_data("ints").count(-1) == 100


func _write_ints_in_a_group() -> bool:
	var ints := range(65536)
	board.begin_group()
	for turn in 300:
		ints.append(ints.pop_front())
		board.set_board_data("ints", ints)
	board.end_group()
	return _undo(1) and board.get_board_data("ints") == null and board.redo().ok


func _write_unrelated_values() -> bool:
	for turn in 300:
		board.set_board_data("ints", range(turn * 100_000, turn * 100_000 + 100_000))
	return _undo(1)


func _write_routes() -> bool:
	var table := board.get_reservation_table()
	board.history_limit = 1_000_000
	var path := Boards.along([0, 1])
	for turn in 1000:
		table.reserve_route(1, path, 65_000 - turn)
	return _undo(1)


func _write_edits_in_a_group() -> bool:
	var before := board.state_hash()
	board.begin_group()
	var turn := 0
	while board.set_height(Vector2i.ONE, turn % 2).ok:
		turn += 1
	return board.cancel_group().ok and board.state_hash() == before


func _undo(count: int) -> bool:
	return range(count).all(func(_step: int) -> bool: return board.undo().ok)
