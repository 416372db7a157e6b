extends "res://tests/bench/suite.gd"
## Writes, and the calls that follow each one, whose time should not depend on the board's size.

const UNITS := 40


func bench_advance() -> void:
	var tables := [1000, 60].map(_with_routes)
	slowdown("advance(1), routes of 1000 cells vs 60", 2, tables[0], tables[1])


func bench_state_hash() -> void:
	for has_heights: bool in [false, true]:
		var hashes := [512, 64].map(_hash_after_move.bind(has_heights))
		var title := (
			"state_hash after a move, 512 vs 64" + (", with heights" if has_heights else "")
		)
		slowdown(title, 3, hashes[0], hashes[1])


func bench_confirm_and_undo() -> void:
	for steps: int in [4, 20]:
		_confirm_and_undo(steps)


func _confirm_and_undo(steps: int) -> void:
	var moves := board_of(random_map(32, 0.0))
	moves.add_unit(1, Vector2i.ZERO, 99, {})
	var path := moves.find_path(Vector2i.ZERO, Vector2i(steps, 0))
	var quote := moves.quote_move(1, path)
	var confirm_and_undo := func() -> void:
		for index in 1000:
			quote.board_revision = moves.get_board_revision()
			moves.confirm_move(1, quote)
			moves.undo_last_move()
	var quotes := func() -> void:
		for index in 1000:
			moves.quote_move(1, path)
	slowdown("1000 confirms and undos of %d steps, vs quotes" % steps, 3, confirm_and_undo, quotes)
	quote.board_revision = moves.get_board_revision()
	agree(moves.confirm_move(1, quote).ok, true, "Confirming")


## Each call advances five ticks, so the short routes outlast the rounds.
func _with_routes(length: int) -> Callable:
	var table := ReservationTable.new()
	for id in range(1, 101):
		table.reserve_start(id, Vector2i(0, id))
		table.reserve_route(id, range(length).map(func(x): return Vector2i(x, id)), 0)
	return repeated(5, func(): table.advance(1))


func _hash_after_move(side: int, has_heights: bool) -> Callable:
	var cells := random_map(side, 0.0)
	for cell: Vector2i in cells if has_heights else {}:
		cells[cell].height = rng.randi_range(0, 3)
	var moves := MoveTransaction.new()
	moves.setup_with(cells, {"heights": has_heights})
	for id in range(1, UNITS + 1):
		moves.add_unit(id, Vector2i(id, 0), 1 << 20, {})
	var move_and_hash := func() -> void:
		var there: Vector2i = Vector2i(1, 1 - moves.get_unit(1).cell.y)
		moves.confirm_move(1, moves.quote_move_to(1, there))
		moves.state_hash()
	return repeated(20, move_and_hash)
