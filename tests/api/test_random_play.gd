extends "res://tests/support/board_case.gd"
## Random play with every feature mixed in, on every shape, keeps the board's promises.

const SIDE := 6
const GAMES := 48
const COMMANDS := 250

var board: MoveTransaction
var table: ReservationTable
var rng: RandomNumberGenerator


func test_the_board_stays_consistent_and_its_history_unwinds() -> void:
	for number in GAMES:
		_start(number)
		var start := board.state_hash()
		for index in COMMANDS:
			var command := _command()
			var note := "seed %d, command %d: %s" % [number, index, command]
			var before := observe(board)
			var done: bool = command.call().ok
			if not check(done or observe(board) == before, note) or not _is_consistent(note):
				return
		while board.end_group().ok:
			pass
		var end := board.state_hash()
		var entries := 0
		while board.undo().ok and _is_consistent("seed %d, unwinding" % number):
			entries += 1
		check_eq(board.state_hash(), start, "seed %d" % number)
		for entry in entries:
			ok(board.redo())
		check_eq(board.state_hash(), end, "seed %d" % number)


func _start(number: int) -> void:
	rng = Boards.seeded(number)
	board = MoveTransaction.new()
	table = board.get_reservation_table()
	var grid := {"tile_shape": number % 4, "tile_layout": rng.randi() % 6}
	board.setup_with(Boards.cells(Boards.random_rows(rng, SIDE, ".........fr0# ")), grid)


func _command() -> Callable:
	var id := rng.randi_range(1, 6)
	var cell := _any_cell()
	var here: Vector2i = board.get_unit(id).get("cell", cell)
	var profile := {"size": 2 if rng.randi() % 5 == 0 else 1, "pass_enemies": rng.randf() < 0.3}
	var rules := {
		"diagonals": ["never", "always", "no_corner_cutting"][rng.randi() % 3],
		"zone_of_control": ["off", "stop", "exhaust"][rng.randi() % 3],
		"free_zero_cost": rng.randf() < 0.5,
		"zoc_cost": rng.randi() % 2,
	}
	var commands := [
		board.add_unit.bind(id, cell, 9, profile, id % 2),
		board.add_unit.bind(id, cell, 30, {}),
		board.remove_unit.bind(id * 2),
		board.set_profile.bind(id, profile),
		board.refresh_ap.bind(id),
		board.place_unit.bind(id, cell),
		board.swap_units.bind(id, id % 6 + 1),
		board.set_rules.bind(rules),
		board.set_cell.bind(cell, "mud", rng.randi_range(-1, 2)),
		board.set_blocked.bind(cell, rng.randf() < 0.3),
		board.set_edge_blocked.bind(cell, board.get_neighbors(cell)[0], true),
		board.add_link.bind(cell, _any_cell(), 1),
		board.confirm_move_until.bind(id, board.quote_move_toward(id, cell), rng.randi() % 5),
		table.claim.bind(id, cell),
		table.reserve_route.bind(id, board.find_path(here, cell), rng.randi() % 3),
		table.reserve_route.bind(id, board.find_path(here, _any_cell())),
		table.release_route.bind(id),
		table.advance,
		_confirm_batch.bind("requests"),
		_confirm_batch.bind("resolve_moves"),
		_confirm_batch.bind("plan_moves"),
		[board.begin_group, board.end_group, board.end_group, board.cancel_group][rng.randi() % 4],
		board.undo,
		board.redo,
		board.undo_last_move,
		table.undo_last,
	]
	return commands[rng.randi() % commands.size()]


func _confirm_batch(kind: String) -> Dictionary:
	var orders := []
	for id in board.get_unit_ids():
		if rng.randf() < 0.7:
			var cell := _any_cell()
			var path: Array = board.quote_move_toward(id, cell).path
			var order := {"unit_id": id, "agent_id": id, "path": path}
			orders.append(order.merged({"target_cell": cell, "to_cell": cell}))
	if kind == "requests":
		return ok(table.confirm_requests(orders))
	var plan: Dictionary = ok(board.call(kind, orders))
	var result := ok(board.confirm_moves(plan))
	for move: Dictionary in plan.moves:
		check_eq(board.get_unit(move.unit_id).cell, move.path[-1], kind)
	return result


## No cell has two holders at any tick, and a save loads as the same board.
func _is_consistent(note: String) -> bool:
	var holders := {}
	for id in board.get_unit_ids():
		var unit := board.get_unit(id)
		var route: Array = table.get_route(id) if table.get_route(id) else [unit.cell]
		for tick in route.size() + 3:
			for cell in table.footprint_cells(
				route[mini(tick, route.size() - 1)], unit.profile.size
			):
				if (
					holders.get_or_add([cell, tick], id) != id
					or table.reserved_at(cell, tick) != id
				):
					return check(
						false, "%s: %s is not unit %d's at tick %d" % [note, cell, id, tick]
					)
	var copy := MoveTransaction.new()
	var loaded := check_has(copy.load_state(board.save_state()), {"ok": true}, note)
	return loaded and check_eq(copy.state_hash(), board.state_hash(), note)


func _any_cell() -> Vector2i:
	return at(rng.randi() % SIDE, rng.randi() % SIDE)
