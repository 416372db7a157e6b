extends RefCounted
## How each kind of unit fights. A unit's data holds its kind and its hit points, and the scene
## says where the unit starts and how it moves.

const MELEE := {"ap_cost": 1}
const BOW := {"ap_cost": 1, "min_range": 2, "max_range": 4}
## The damage for being pushed into something.
const SLAM := 2

const ALL := {
	"knight": {"damage": 4, "attack": MELEE, "about": "Knight: hits hard"},
	"archer": {"damage": 3, "attack": BOW, "about": "Archer: range 2 to 4, sees far"},
	"warden": {"damage": 2, "attack": MELEE, "push": 2, "about": "Warden: pushes, even into water"},
	"raider": {"damage": 2, "attack": MELEE},
	"shooter": {"damage": 2, "attack": BOW},
	"ogre": {"damage": 4, "attack": MELEE, "push": 1, "about": "Ogre: large, and pushes too"},
}


static func of(moves: MoveTransaction, unit_id: int) -> Dictionary:
	return ALL[moves.get_unit_data(unit_id, "kind")]


## From each of some units to its attack, as a danger zone takes them.
static func attacks_of(moves: MoveTransaction, unit_ids: PackedInt64Array) -> Dictionary:
	var attacks := {}
	for id in unit_ids:
		attacks[id] = of(moves, id).attack
	return attacks


static func picture(kind: String) -> Texture2D:
	return load("res://skirmish/art/%s.svg" % kind)
