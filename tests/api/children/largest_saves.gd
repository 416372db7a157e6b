extends "res://tests/support/child_script.gd"
## Fills boards as far as the API allows. Reports whether each one saves and loads whole.


func _run(settings: Dictionary) -> Dictionary:
	var board := MoveTransaction.new()
	board.history_limit = 0
	var is_filled: bool = call(settings.filling, board)
	var loaded := MoveTransaction.new()
	var result := loaded.load_state(board.save_state())
	return {"filled": is_filled, "whole": result.ok and loaded.state_hash() == board.state_hash()}


## A river, a road or a fence on each of the 1,080,000 edges of 600 x 600 cells.
func edges(board: MoveTransaction) -> bool:
	_paint(board, 600)
	var is_filled := true
	for y in 599:
		for x in 599:
			for side: Vector2i in [Vector2i.RIGHT, Vector2i.DOWN, Vector2i.ONE]:
				var cell := Vector2i(x, y)
				var result := board.set_edge_cost(cell, cell + side, "river", (x + y) % 7 - 1)
				is_filled = is_filled and result.ok
	return is_filled


## The largest map, with a different height on each cell of many rows.
func cells(board: MoveTransaction) -> bool:
	_paint(board, 2048)
	for number in 500_000:
		board.set_height(Vector2i(number % 2048, number >> 11), number * 1.000001)
	return board.get_cell(Vector2i(2047, 2047)).ok


## Units whose terrain names are as long as they can be in a save, until the board refuses one.
func units(board: MoveTransaction) -> bool:
	_paint(board, 64)
	var names := range(200).map(func(number): return '"'.repeat(1020) + str(number))
	for cell in board.get_cells():
		var result := board.add_unit(1 + cell.x + 64 * cell.y, cell, 1, {"blocked_terrains": names})
		if not result.ok:
			return result.reason == "LIMIT_EXCEEDED"
	return false


func _paint(board: MoveTransaction, side: int) -> void:
	var layer := Boards.paint(root, Boards.tile_set({}, [{}]), [])
	board.setup_from_tilemap_with(layer, {"region": Rect2i(0, 0, side, side)})
