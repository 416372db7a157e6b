extends "res://tests/bench/suite.gd"
## Quotes, previews and requests beside a board kept in Dictionaries.

const DictionaryBoard := preload("res://tests/bench/baselines/dictionary_board.gd")
const CALLS := 5000

var _theirs := DictionaryBoard.new()


func bench_quote() -> void:
	var profile := {"blocked_terrains": ["water"], "cost_overrides": {"forest": 1}}
	var path: Array[Vector2i] = []
	for x in 21:
		path.append(Vector2i(x, 0))
		var record := {"terrain": ["grass", "forest", "swamp"][x % 3], "move_cost": 1 + x % 3}
		_theirs.terrain[path[x]] = record
	_theirs.add_unit(1, path[0], 99, profile)
	var moves := board_of(_theirs.terrain)
	moves.add_unit(1, path[0], 99, profile)
	_theirs.revision = moves.get_board_revision()
	agree(moves.quote_move(1, path), _theirs.quote(1, path), "A quote")
	var ours := func() -> void:
		for index in CALLS:
			moves.quote_move(1, path)
	var theirs := func() -> void:
		for index in CALLS:
			_theirs.quote(1, path)
	race("quote_move, 20 steps", 8, CALLS, ours, theirs)


func bench_preview() -> void:
	var table := ReservationTable.new()
	var from := Vector2i(3, 3)
	var to := Vector2i(4, 3)
	table.reserve_start(2, from)
	_theirs.add_unit(2, from, 0, {})
	var answer := table.preview_move(2, from, to)
	answer.erase("reason")
	agree(answer, _theirs.preview(2, from, to), "A preview")
	var ours := func() -> void:
		for index in CALLS:
			table.preview_move(2, from, to)
	var theirs := func() -> void:
		for index in CALLS:
			_theirs.preview(2, from, to)
	race("preview_move", 0.8, CALLS, ours, theirs)


func bench_field_lookup() -> void:
	var field := board_of(random_map(16)).distance_field([Vector2i(8, 8), Vector2i(3, 3)], {})
	var costs := {}
	for cell in field.get_cells():
		costs[cell] = field.get_cost(cell)
	var wanted: Vector2i = field.get_cells()[0]
	var ours := func() -> void:
		for index in CALLS:
			field.get_cost(wanted)
	var theirs := func() -> void:
		for index in CALLS:
			costs.get(wanted, -1)
	race("MovementField.get_cost, vs a Dictionary", 0, CALLS, ours, theirs)


func bench_requests() -> void:
	rng.seed = 1
	var table := ReservationTable.new()
	var board := DictionaryBoard.new()
	board.bounds = Rect2i(0, 0, 64, 64)
	table.set_bounds(board.bounds)
	var ids := PackedInt32Array()
	var targets: Array[Vector2i] = []
	for id in range(1, 1001):
		ids.insert(rng.randi_range(0, ids.size()), id)
		targets.append(Vector2i(rng.randi_range(0, 63), rng.randi_range(0, 63)))
	var winners := table.resolve_single_cell_requests(ids, targets)
	agree(winners, board.settle_pairwise(ids, targets), "The winners")
	agree(winners, board.settle_by_cell(ids, targets), "The winners")
	var ours := func() -> void:
		for index in 5:
			table.resolve_single_cell_requests(ids, targets)
	var theirs := func(settle: Callable) -> void:
		for index in 5:
			settle.call(ids, targets)
	var title := "resolve_single_cell_requests, 1000, "
	race(title + "vs pairwise", 300, 5, ours, theirs.bind(board.settle_pairwise))
	race(title + "vs linear", 0, 5, ours, theirs.bind(board.settle_by_cell))
