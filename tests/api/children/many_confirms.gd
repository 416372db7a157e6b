extends "res://tests/support/child_script.gd"
## Reports the growth in resident memory over a million confirms, in KiB.

const WARM_UP := 20_000
const CONFIRMS := 1_000_000


func _run(_settings: Dictionary) -> Dictionary:
	var board := Boards.with_unit([".."], 2 * CONFIRMS)
	board.move_confirmed.connect(func(_result: Dictionary) -> void: pass)
	_pace(board, WARM_UP)
	var before := memory_kib("VmRSS")
	_pace(board, CONFIRMS)
	var confirms: int = 2 * CONFIRMS - board.get_unit(1).ap - WARM_UP
	return {"confirms": confirms, "before": before, "growth": memory_kib("VmRSS") - before}


func _pace(board: MoveTransaction, count: int) -> void:
	var paths := [Boards.along([0, 1]), Boards.along([1, 0])]
	for index in count:
		board.confirm_move(1, board.quote_move(1, paths[index % 2]))
