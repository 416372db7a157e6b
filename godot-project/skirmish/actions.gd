extends RefCounted
## What a unit can do to the cells beside it. It is all kept on the board, so undo and saves work.

const DOOR_AP := 1
const STRIKE_AP := 1


## The cells that touch a unit's footprint.
static func cells_beside(moves: MoveTransaction, unit_id: int) -> Array[Vector2i]:
	var beside: Array[Vector2i] = []
	for cell: Vector2i in moves.get_unit(unit_id).get("cells", []):
		beside.append_array(moves.get_neighbors(cell))
	return beside


## Removes the victim and ends the attacker's turn, as one history entry.
static func strike(moves: MoveTransaction, attacker: int, victim: int) -> Dictionary:
	moves.begin_group()
	var paid := moves.spend_ap(attacker, STRIKE_AP)
	if paid.ok:
		moves.set_ap(attacker, 0)
		moves.remove_unit(victim)
	moves.end_group()
	return paid


static func open_door(moves: MoveTransaction, unit_id: int, door: Vector2i) -> Dictionary:
	moves.begin_group()
	var paid := moves.spend_ap(unit_id, DOOR_AP)
	if paid.ok:
		moves.set_blocked(door, false)
	moves.end_group()
	return paid
