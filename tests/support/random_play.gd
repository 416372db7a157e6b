extends RefCounted
## Seeded random writes of every kind, through both classes.

const Boards := preload("boards.gd")
const SIDE := 6

var board: MoveTransaction
var table: ReservationTable
var rng: RandomNumberGenerator
## Whether fog and hidden units come and go too.
var has_secrets := true

var _save := ""


func _init(number: int, moves: MoveTransaction = null) -> void:
	rng = Boards.seeded(number)
	board = moves if moves else MoveTransaction.new()
	table = board.get_reservation_table()
	if moves == null:
		var grid := {"tile_shape": number % 4, "tile_layout": rng.randi() % 6}
		board.setup_with(Boards.cells(Boards.random_rows(rng, SIDE, ".........fr0# ")), grid)
	_save = board.save_state()


## A write that may be refused. It returns a result.
func command() -> Callable:
	var id := rng.randi_range(1, 6)
	var commands := _unit_commands(id) + _map_commands() + _moves(id) + _moves(id)
	commands += [
		[board.begin_group, board.end_group, board.end_group, board.cancel_group][rng.randi() % 4],
		[board.begin_group, board.end_group][rng.randi() % 2],
		board.undo,
		board.undo,
		board.redo,
		board.undo_last_move,
		table.undo_last,
	]
	return commands[rng.randi() % commands.size()]


## Loads what was there at the last call of this.
func load_earlier() -> void:
	var now := board.save_state()
	board.load_state(_save)
	_save = now


func any_cell() -> Vector2i:
	return Vector2i(rng.randi() % SIDE, rng.randi() % SIDE)


func _unit_commands(id: int) -> Array:
	var profile := {"size": 2 if rng.randi() % 5 == 0 else 1, "pass_enemies": rng.randf() < 0.3}
	var value: Variant = [null, 1, "a", [2]][rng.randi() % 4]
	return [
		board.add_unit.bind(id, any_cell(), 9, profile, id % 2),
		board.add_unit.bind(id, any_cell(), 30, {}, id % 3),
		table.reserve_start.bind(id, any_cell()),
		[board.remove_unit, table.release_agent][id % 2].bind(id * 2),
		board.set_profile.bind(id, profile),
		[board.refresh_ap, board.refresh_team][rng.randi() % 2].bind(id),
		[board.set_ap, board.spend_ap, board.set_max_ap][rng.randi() % 3].bind(id, 7),
		board.set_team.bind(id, rng.randi() % 3),
		board.set_vision.bind(id, rng.randi_range(-1, 4)),
		board.set_hidden.bind(id, rng.randi() % 3, has_secrets and rng.randf() < 0.4),
		board.set_relation.bind(id % 2, 2, ["allied", "neutral", "enemy"][id % 3]),
		board.set_unit_data.bind(id, "hp", value),
		board.set_cell_data.bind(any_cell(), "fire", value),
		board.set_board_data.bind("turn", value),
	]


func _map_commands() -> Array:
	var cell := any_cell()
	var beside: Vector2i = board.get_neighbors(cell)[0]
	var rules := {
		"diagonals": ["never", "always", "no_corner_cutting"][rng.randi() % 3],
		"zone_of_control": ["off", "stop", "exhaust"][rng.randi() % 3],
		"free_zero_cost": rng.randf() < 0.5,
		"zoc_cost": rng.randi() % 2,
		"fog": has_secrets and rng.randf() < 0.7,
		"vision": rng.randi_range(1, 3),
		"free_scouting": rng.randf() < 0.5,
	}
	return [
		board.set_rules.bind(rules),
		board.set_cell.bind(cell, "mud", [-1, 0, 1, 2][rng.randi() % 4]),
		board.set_height.bind(cell, rng.randi() % 3),
		board.set_blocked.bind(cell, rng.randf() < 0.3),
		board.set_edge_blocked.bind(cell, beside, rng.randf() < 0.5),
		board.set_edge_cost.bind(cell, beside, "river", 1),
		board.add_link.bind(cell, any_cell(), 1),
	]


func _moves(id: int) -> Array:
	var cell := any_cell()
	var here: Vector2i = board.get_unit(id).get("cell", cell)
	return [
		board.confirm_move.bind(id, board.quote_move_toward(id, cell)),
		board.confirm_move_until.bind(id, board.quote_move_toward(id, cell), rng.randi() % 5),
		board.push_unit.bind(id, cell, rng.randi_range(-2, 3)),
		[board.place_unit.bind(id, cell), board.swap_units.bind(id, id % 6 + 1)][rng.randi() % 2],
		[table.claim.bind(id, cell), table.release_route.bind(id), table.clear_claims][id % 3],
		table.reserve_route.bind(id, board.find_path(here, cell), rng.randi() % 3),
		[table.advance.bind(2), table.confirm_move.bind(id, here, cell)][rng.randi() % 2],
		_confirm_batch.bind(["requests", "resolve_moves", "plan_moves", "group"][rng.randi() % 4]),
	]


func _confirm_batch(kind: String) -> Dictionary:
	var orders := []
	for id in board.get_unit_ids():
		if rng.randf() < 0.7:
			var cell := any_cell()
			var path: Array = board.quote_move_toward(id, cell).path
			var order := {"unit_id": id, "agent_id": id, "path": path}
			orders.append(order.merged({"target_cell": cell, "to_cell": cell}))
	if kind == "requests":
		return table.confirm_requests(orders)
	var plan: Dictionary = (
		board.plan_group_move(board.get_team_units(0), any_cell())
		if kind == "group"
		else board.call(kind, orders)
	)
	var result := board.confirm_moves(plan)
	assert(result.ok == plan.ok, "a fresh plan is confirmed")
	return result
