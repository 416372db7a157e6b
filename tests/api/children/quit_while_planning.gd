extends "res://tests/support/child_script.gd"
## Quits in the middle of two plans that would take minutes. One of them is still held.

static var kept: TacticalMoveJob


func _run(_settings: Dictionary) -> Dictionary:
	var board := MoveTransaction.new()
	var orders := Boards.crowd(board, 48, 700)
	board.plan_moves_async(orders, 100)
	kept = board.plan_moves_async(orders, 100)
	await create_timer(0.2).timeout
	return {"done": kept.is_done()}
