@tool
extends RefCounted
## The route that an overlay has been asked to show, and the board's answer about it.

enum Question { ROUTE, TRIP, PATH, WAYPOINTS, ATTACK }

const Cells := preload("../board/cells.gd")

var question := Question.ROUTE
## The Vector3i cells that the question is about, with its target last. An attack's target may be a
## unit's id. Empty while no route is shown.
var cells := []

var _answer := {}
var _answered_for := []


## The quote or the refusal, or nothing if the unit is off the board. The board is asked again only
## when the question, the unit or the [param version] of the board has changed.
func answer(moves: MoveTransaction, version: Array, unit_id: int, attack: Variant) -> Dictionary:
	var asked := [version, unit_id, question, cells, attack]
	if asked != _answered_for:
		_answered_for = asked.duplicate(true)
		_answer = _search(moves, unit_id, attack) if moves.has_unit(unit_id) else {}
	return _answer


## The text for a result, as [param user] translates it.
static func caption(result: Dictionary, user: Node) -> String:
	if result.get("reason") == MoveReason.INSUFFICIENT_AP:
		return user.tr("Needs %d AP; %d available") % [result.required_ap, result.available_ap]
	if not result.get("ok", false):
		var is_cut_off: bool = result.get("reason") == MoveReason.NO_PATH
		return user.tr("No path" if is_cut_off else result.get("message", ""))
	if result.has("target"):
		return user.tr("Attack" if can_be_done(result) else "Out of reach")
	if result.has("turns"):
		return user.tr("1 turn") if result.turns == 1 else user.tr("%d turns") % result.turns
	return user.tr("Occupied") if result.target_occupied else user.tr("%d AP") % result.required_ap


## Whether the move could be confirmed and, for an attack, the target then struck.
static func can_be_done(result: Dictionary) -> bool:
	if result.has("target"):
		return result.turns == 1 and not result.has("blocked_by")
	return result.get("ok", false) and not result.get("target_occupied", false)


## The board is asked through the game's own handle, so the game can confirm the answer.
func _search(board: MoveTransaction, unit_id: int, attack: Variant) -> Dictionary:
	var moves := Cells.handle_for_game(board)
	var asked := cells.map(
		func(cell: Variant) -> Variant:
			return cell if cell is int else Cells.for_game(board.as_3i(), cell)
	)
	# On a flat board, a cell on another level gets the refusal of any cell that is off the map.
	if not board.has_levels() and asked.any(func(cell: Variant) -> bool: return cell is Vector3i):
		moves = board.as_3i()
		asked = cells
	match question:
		Question.ATTACK:
			return moves.quote_approach(unit_id, asked[0], attack if attack != null else {})
		Question.TRIP:
			return moves.quote_trip(unit_id, asked[0])
		Question.PATH:
			return moves.quote_move(unit_id, asked)
		Question.WAYPOINTS:
			return _quote_waypoints(moves, unit_id, asked)
	return moves.quote_move_to(unit_id, asked[0])


func _quote_waypoints(moves: RefCounted, unit_id: int, waypoints: Array) -> Dictionary:
	var path: Array = [moves.get_unit_cell(unit_id)]
	for waypoint: Variant in waypoints:
		var leg: Array = moves.find_path(path[-1], waypoint, unit_id)
		if leg.is_empty():
			return _why_no_leg(moves, unit_id, waypoint)
		path.append_array(leg.slice(1))
	return moves.quote_move(unit_id, path)


## The board's own refusal, unless only the detour through the earlier waypoints is to blame.
func _why_no_leg(moves: RefCounted, unit_id: int, waypoint: Variant) -> Dictionary:
	var direct: Dictionary = moves.quote_move_to(unit_id, waypoint)
	if direct.reason == MoveReason.NO_PATH:
		return direct
	return {
		"ok": false,
		"reason": MoveReason.NO_PATH,
		"message": "No path to %s from the waypoint before it" % waypoint,
		"cause": "unreachable",
		"at_cell": waypoint,
	}
