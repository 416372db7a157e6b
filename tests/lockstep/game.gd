extends RefCounted
## A small two-team game whose state follows from its seed and the orders applied.

const Boards := preload("res://tests/support/boards.gd")
const SIDE := 14
const UNITS := 12
const FIRST_ID := 1 << 60

var board := MoveTransaction.new()
## How many orders of each kind moved a unit or were carried out.
var successes := {}


func _init(number: int) -> void:
	var rng := Boards.seeded(number)
	board.setup(Boards.cells(Boards.random_rows(rng, SIDE, "........ffrs#")))
	board.set_rules({"diagonals": "no_corner_cutting", "zone_of_control": "stop", "zoc_cost": 0.5})
	board.add_link(Vector2i(1, 1), Vector2i(12, 12), 1.5)
	var profiles := [{}, {"cost_multiplier": 0.7}, {"cost_overrides": {"wall": 1}, "size": 2}]
	for index in UNITS:
		board.add_unit(FIRST_ID + index, _any_cell(rng), 7, profiles[index % 3], index % 2)


## One team's orders: plain data, with no price or outcome in it.
func choose_orders(team: int, rng: RandomNumberGenerator) -> Array:
	var orders := []
	for id in board.get_unit_ids():
		if board.get_unit(id).team == team:
			var cells := board.movement_range(id).get_cells()
			var order := {"unit_id": id, "initiative": rng.randi() % 3, "door": _any_cell(rng)}
			orders.append(order.merged({"target_cell": cells[rng.randi() % cells.size()]}))
	return orders


func play_turn(turn: int, orders: Array) -> void:
	board.clear_history()
	for id in board.get_unit_ids():
		board.refresh_ap(id)
	match turn % 4:
		0:
			_play_in_sequence(orders)
		1:
			_count("planned", board.confirm_moves(board.plan_moves(orders)).moves.size())
		2:
			var walks := orders.map(_with_path)
			_count("resolved", board.confirm_moves(board.resolve_moves(walks)).moves.size())
		3:
			_play_on_the_table(orders)


## Asks what a player's interface or an AI would, which must leave no trace.
func ask_around(rng: RandomNumberGenerator) -> void:
	for id in board.get_unit_ids():
		for query in 40:
			board.quote_move_to(id, _any_cell(rng))
		var what_if := board.duplicate_board()
		what_if.set_cell(_any_cell(rng), "road", 0.1)
		what_if.confirm_move(id, what_if.quote_move_toward(id, _any_cell(rng)))
		board.plan_moves([{"unit_id": id, "target_cell": _any_cell(rng)}])
		board.get_threats({"all": {"max_range": 2}}, id)
	board.distance_field([_any_cell(rng)], {})


func reload() -> void:
	var text := JSON.stringify(JSON.parse_string(board.save_state()))
	board = MoveTransaction.new()
	_count("reloaded", int(board.load_state(text).ok))


func _play_in_sequence(orders: Array) -> void:
	var by_id := orders.duplicate()
	by_id.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return a.unit_id < b.unit_id)
	for order: Dictionary in by_id:
		var quote := board.quote_move_toward(order.unit_id, order.target_cell)
		_count("walked", int(board.confirm_move_until(order.unit_id, quote, 4).ok))
		if order.initiative == 0:
			_count("undone", int(board.undo_last_move().ok))
			board.set_blocked(order.door, not board.get_cell(order.door).blocked)


func _play_on_the_table(orders: Array) -> void:
	var table := board.get_reservation_table()
	var requests := []
	for order: Dictionary in orders:
		requests.append(order.merged({"agent_id": order.unit_id, "to_cell": order.target_cell}))
	for result: Dictionary in table.confirm_requests(requests).results:
		_count("requested", int(result.ok))
	var id := board.get_unit_ids()[0]
	var route := board.quote_move_toward(id, Vector2i(SIDE, SIDE) / 2).path as Array
	table.reserve_route(id, route, 1)
	table.advance(2)


func _with_path(order: Dictionary) -> Dictionary:
	return order.merged({"path": board.quote_move_toward(order.unit_id, order.target_cell).path})


func _count(kind: String, amount: int) -> void:
	successes[kind] = successes.get(kind, 0) + amount


func _any_cell(rng: RandomNumberGenerator) -> Vector2i:
	return Vector2i(rng.randi() % SIDE, rng.randi() % SIDE)
