extends "res://tests/bench/suite.gd"
## The search tables where they are hardest to keep: with many profiles, and on a map that changes.

const SIDE := 256
const PAIRS := 100

var _pairs := []


## A board's first routes pay for its tables, so those and the later ones are timed apart.
func bench_profiles_in_turn() -> void:
	for trial: Array in [[512, 4], [512, 13], [256, 4], [256, 13]]:
		var board := board_of(random_map(trial[0]))
		_choose_pairs(board)
		for id in range(1, trial[1] + 1):
			board.add_unit(id, _pairs[id][0], 9, {"cost_multiplier": 1 + id / 4.0})
		var cold := _take_turns(board, true)
		var first := _take_turns(board, false) / cold
		_choose_pairs(board, 1)
		var later := _take_turns(board, false) / cold
		var row := [trial[1], trial[0], PAIRS, first, later, " MISSED" if later > 1.0 else ""]
		print(
			"%d profiles on side %d vs no tables, %d routes each: first %.2fx, then %.2fx%s" % row
		)
	_pairs = []


func bench_edits() -> void:
	var cells := random_map(SIDE)
	var warm := _warm_board(cells)
	var region := main_region(warm)
	var edited := _warm_board(cells)
	var gated := board_of(cells)
	var gate := pick(region)
	gated.set_blocked(gate, true)
	_warm_up(gated)
	var edits := {
		"a door shuts and opens": _swing.bind(edited, pick(region), true),
		"a door opens and shuts": _swing.bind(gated, gate, false),
		"the map grows, and that is undone": _grow_and_undo.bind(edited),
		"copying, and closing a cell": _closed_copy.bind(edited, pick(region)),
	}
	for title: String in edits:
		var after_edit := func() -> int: return _routes(edits[title].call())
		slowdown("Routes after " + title, 1.5, after_edit, _routes.bind(warm))


func _swing(board: MoveTransaction, door: Vector2i, is_open: bool) -> MoveTransaction:
	board.set_blocked(door, is_open)
	board.find_path(_pairs[0][0], _pairs[0][1])
	board.set_blocked(door, not is_open)
	return board


func _grow_and_undo(board: MoveTransaction) -> MoveTransaction:
	board.set_cell(Vector2i(SIDE, 7), "ground", 1)
	board.undo()
	return board


func _closed_copy(board: MoveTransaction, cell: Vector2i) -> MoveTransaction:
	var copy := board.duplicate_board()
	copy.set_blocked(cell, true)
	return copy


func _warm_board(cells: Dictionary) -> MoveTransaction:
	var board := board_of(cells)
	if _pairs.is_empty():
		_choose_pairs(board)
	_warm_up(board)
	return board


func _warm_up(board: MoveTransaction) -> void:
	for warming in 10:
		_routes(board)


func _choose_pairs(board: MoveTransaction, draw := 0) -> void:
	rng.seed = PAIRS + draw
	var region := main_region(board)
	_pairs = range(PAIRS).map(func(_index): return [pick(region), pick(region)])


func _routes(board: MoveTransaction) -> int:
	for pair: Array in _pairs:
		board.find_path(pair[0], pair[1])
	return PAIRS


func _take_turns(board: MoveTransaction, is_cold: bool) -> float:
	var start := Time.get_ticks_usec()
	for pair: Array in _pairs:
		for id in board.get_unit_ids():
			if is_cold:
				keep_cold(board)
			board.find_path(pair[0], pair[1], id)
	return Time.get_ticks_usec() - start
