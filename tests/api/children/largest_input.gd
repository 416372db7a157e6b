extends "res://tests/support/child_script.gd"
## Uses input that is within the limits but could take much memory. Reports which uses worked.

const SIDE := 2048


func _run(_settings: Dictionary) -> Dictionary:
	var cells := {}
	for index in SIDE:
		cells[Vector2i(index, 0)] = {}
		cells[Vector2i(SIDE - 1, index)] = {}
	var board := MoveTransaction.new()
	var report := {"setup": board.setup(cells).ok}
	board.add_unit(1, Vector2i.ZERO, 2 * SIDE, {})
	var corner := Vector2i(SIDE - 1, SIDE - 1)
	report.route = board.quote_move_to(1, corner).ok
	report.plan = board.plan_moves([{"unit_id": 1, "target_cell": corner}]).all_arrived
	report.threats = board.attack_cells(1, {"max_range": 1 << 40}).size() == cells.size()
	report.save = MoveTransaction.new().load_state(board.save_state()).ok
	var copies := []
	for index in 1000:
		var copy := board.duplicate_board()
		copy.confirm_move(1, copy.quote_move_to(1, Vector2i(3, 0)))
		copies.append([copy, copy.movement_range(1) if index < 50 else null])
	report.copies = copies[-1][0].unit_at(Vector2i(3, 0)) == 1
	var shared := []
	for depth in 40:
		shared = [shared, shared]
	report.echo = not board.confirm_move(1, {"ok": false, "reason": "NO_PATH", "own": shared}).ok
	return report
