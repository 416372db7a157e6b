extends RefCounted
## What a unit can do besides moving. It is all kept on the board, so undo and saves work.

const DOOR_AP := 1
const STRIKE_AP := 1
const MELEE := {}


## Whether the unit could make [param attack] on [param cell] from where it stands.
static func reaches(moves: MoveTransaction, unit_id: int, cell: Vector2i, attack := MELEE) -> bool:
	var standing := attack.merged({"after_moving": false})
	return unit_id != 0 and not moves.attack_origins(unit_id, cell, standing).is_empty()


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
