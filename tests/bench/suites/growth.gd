extends "res://tests/bench/suite.gd"
## How time grows at ten times the cells and units, and what a large board weighs.

const CALLS := 2000
## The sides of two boards, the second with ten times the cells. They hold a unit per 100 cells.
const SIDES := [100, 316]
const HOME := Vector2i(5, 5)


func bench_time() -> void:
	var layers := SIDES.map(painted_layer)
	var boards := layers.map(_populated)
	for work: Callable in [_quote, _confirm_and_undo, _release_and_undo, _small_range]:
		_compare(work.get_method(), work, boards, CALLS)
	for work: Callable in [_requests, _walks, _save_and_load, _duplicate]:
		_compare(work.get_method(), work, boards, 1)
	_compare("_import", _import, layers, 1)
	for layer: TileMapLayer in layers:
		layer.free()


func bench_memory() -> void:
	if not FileAccess.file_exists("/proc/self/statm"):
		print("Left out, since it reads /proc: memory")
		return
	var layer := painted_layer(1024)
	# Boards are added until the allocator has no freed memory left to hide them in.
	var boards: Array[MoveTransaction] = []
	var each := 0.0
	for batch in 8:
		var before := _resident_bytes()
		for index in 20:
			boards.append(_populated(layer, 1000))
		each = (_resident_bytes() - before) / 20.0
	layer.free()
	print("A 1024x1024 board with 1000 units: %.1f bytes a cell" % (each / (1024 * 1024)))
	var copy := _duplicate.bind(boards[0])
	print("duplicate_board of it: %d us" % interleave(copy, copy).x)


func _resident_bytes() -> int:
	var pages := FileAccess.open("/proc/self/statm", FileAccess.READ).get_line().get_slice(" ", 1)
	return pages.to_int() * 4096


func _compare(title: String, work: Callable, subjects: Array, calls: int) -> void:
	var repeat := func(subject: Object) -> void:
		for index in calls:
			work.call(subject)
	var times := interleave(repeat.bind(subjects[0]), repeat.bind(subjects[1]))
	var row := [title.capitalize(), times.x / calls, times.y / calls, times.z]
	print("At 10x the cells and units: %-24s %10.2f us to %10.2f us %8.2fx" % row)


func _populated(layer: TileMapLayer, most_units := 1 << 30) -> MoveTransaction:
	var moves := MoveTransaction.new()
	moves.setup_from_tilemap(layer)
	var side := layer.get_used_rect().size.x
	var id := 0
	for y in range(HOME.y, side - 4, 10):
		for x in range(HOME.x, side - 4, 10):
			id += 1
			if id <= most_units:
				moves.add_unit(id, Vector2i(x, y), 8, {})
	return moves


func _quote(moves: MoveTransaction) -> void:
	moves.quote_move_to(1, HOME + Vector2i(1, 1))


func _confirm_and_undo(moves: MoveTransaction) -> void:
	moves.confirm_move(1, moves.quote_move(1, [HOME, HOME + Vector2i.RIGHT]))
	agree(moves.undo_last_move().ok, true, "Undoing")


func _release_and_undo(moves: MoveTransaction) -> void:
	moves.get_reservation_table().release_agent(1)
	moves.undo()


func _small_range(moves: MoveTransaction) -> void:
	moves.movement_range(1).get_cells()


func _requests(moves: MoveTransaction) -> void:
	var table := moves.get_reservation_table()
	var requests: Array[Dictionary] = []
	for cell in table.get_reserved_cells():
		requests.append({"agent_id": moves.unit_at(cell), "to_cell": cell + Vector2i.RIGHT})
	table.confirm_requests(requests)
	agree(table.undo_last().code, "OK", "Undoing")


func _walks(moves: MoveTransaction) -> void:
	var orders: Array[Dictionary] = []
	for cell in moves.get_reservation_table().get_reserved_cells():
		var path := [cell, cell + Vector2i.RIGHT, cell + Vector2i.ONE]
		orders.append({"unit_id": moves.unit_at(cell), "path": path})
	moves.confirm_moves(moves.resolve_moves(orders))
	agree(moves.undo_last_move().ok, true, "Undoing")


func _save_and_load(moves: MoveTransaction) -> void:
	agree(moves.load_state(moves.save_state()).ok, true, "Loading")


func _duplicate(moves: MoveTransaction) -> void:
	moves.duplicate_board()


func _import(layer: TileMapLayer) -> void:
	MoveTransaction.new().setup_from_tilemap(layer)
