extends RefCounted
## The rules of the game. All of its state is on the board, so undo, saves, online play and replays
## need no rules of their own.

const Kinds := preload("kinds.gd")
## The keys of the data that both players may know.
const PUBLIC: Array[String] = ["kind", "hp", "winner"]


## Walks a unit along a path and then strikes a target, unless that is 0. A unit that targets itself
## rests. One undo takes back both the move and the blow.
static func order(moves: MoveTransaction, id: int, path: Array, target: int) -> Dictionary:
	moves.begin_group(true)
	var result := moves.confirm_move(id, moves.quote_move(id, path))
	if result.ok and target == id:
		moves.set_ap(id, 0)
	elif result.ok and target != 0 and not result.interrupted:
		strike(moves, id, target)
	moves.end_group()
	return result


static func strike(moves: MoveTransaction, attacker: int, victim: int) -> void:
	var stats := Kinds.of(moves, attacker)
	if not moves.can_strike(attacker, victim, stats.attack):
		return
	var team := moves.get_unit_team(victim)
	if team == moves.get_unit_team(attacker) or moves.get_unit_ap(attacker) < stats.attack.ap_cost:
		return
	var hp: int = moves.get_unit_data(victim, "hp") - stats.damage
	var blow := {"kind": "strike", "unit_id": attacker, "target_id": victim}
	moves.set_ap(attacker, 0)
	moves.post_event(blow.merged({"is_shot": stats.attack == Kinds.BOW}))
	if stats.has("push"):
		var origin := nearest_cell(moves, attacker, victim)
		var push := moves.push_unit(victim, origin, stats.push, {"into": ["water"]})
		if push.stopped_by != "":
			hp = 0 if push.stopped_by == "into" else hp - Kinds.SLAM
	moves.set_unit_data(victim, "hp", maxi(hp, 0))
	if hp <= 0:
		moves.remove_unit(victim)
	if moves.get_team_units(team).is_empty():
		moves.set_board_data("winner", 1 - team)


## The cell of a unit, which may be large, that is nearest to another unit.
static func nearest_cell(moves: MoveTransaction, id: int, other: int) -> Vector2i:
	var cells: Array[Vector2i] = moves.get_unit(id).cells
	var gaps := cells.map(moves.get_distance.bind(moves.get_unit_cell(other)))
	return cells[gaps.find(gaps.min())]


## The units of a team that can still be given an order in this turn.
static func ready_units(moves: MoveTransaction, team: int) -> Array:
	var has_ap := func(id: int) -> bool: return moves.get_unit_ap(id) > 0
	var may_act: bool = moves.get_turn().team == team and not is_over(moves)
	return Array(moves.get_team_units(team)).filter(has_ap) if may_act else []


static func is_over(moves: MoveTransaction) -> bool:
	return moves.get_board_data("winner") != null
