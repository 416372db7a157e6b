extends "res://tests/support/child_script.gd"
## Reports the growth in resident memory over a million confirms, in KiB.

const WARM_UP := 20_000
const CONFIRMS := 1_000_000


func _run(_settings: Dictionary) -> Dictionary:
	var board := Boards.with_unit([".."], 2 * CONFIRMS)
	board.move_confirmed.connect(func(_result: Dictionary) -> void: pass)
	_pace(board, WARM_UP)
	var before := _resident_kib()
	_pace(board, CONFIRMS)
	var confirms: int = 2 * CONFIRMS - board.get_unit(1).ap - WARM_UP
	return {"confirms": confirms, "before": before, "growth": _resident_kib() - before}


func _pace(board: MoveTransaction, count: int) -> void:
	var paths := [Boards.along([0, 1]), Boards.along([1, 0])]
	for index in count:
		board.confirm_move(1, board.quote_move(1, paths[index % 2]))


func _resident_kib() -> int:
	var status := FileAccess.open("/proc/self/status", FileAccess.READ)
	while not status.eof_reached():
		var line := status.get_line()
		if line.begins_with("VmRSS:"):
			return line.to_int()
	return 0
