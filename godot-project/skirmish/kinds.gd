extends RefCounted
## What each kind of unit can do, and where each starts. A unit's data holds its kind and its hit
## points.

const MELEE := {"ap_cost": 1}
const BOW := {"ap_cost": 1, "min_range": 2, "max_range": 4}
## The damage for being pushed into something.
const SLAM := 2

const ALL := {
	"knight": {"hp": 12, "ap": 5, "damage": 4, "attack": MELEE, "about": "Knight: hits hard"},
	"archer":
	{
		"hp": 8,
		"ap": 5,
		"damage": 3,
		"attack": BOW,
		"vision": 7,
		"about": "Archer: range 2 to 4, sees far"
	},
	"warden":
	{
		"hp": 12,
		"ap": 5,
		"damage": 2,
		"attack": MELEE,
		"push": 2,
		"about": "Warden: pushes, even into water"
	},
	"raider": {"hp": 6, "ap": 5, "damage": 2, "attack": MELEE},
	"shooter": {"hp": 4, "ap": 4, "damage": 2, "attack": BOW},
	"ogre":
	{
		"hp": 12,
		"ap": 4,
		"damage": 4,
		"attack": MELEE,
		"push": 1,
		"size": 2,
		"about": "Ogre: large, and pushes too"
	},
}

## Each team's units, by the cell on which they start.
const ARMIES := [
	{Vector2i(3, 2): "knight", Vector2i(2, 4): "archer", Vector2i(3, 6): "warden"},
	{
		Vector2i(10, 2): "raider",
		Vector2i(12, 7): "raider",
		Vector2i(14, 4): "raider",
		Vector2i(12, 4): "shooter",
		Vector2i(13, 2): "ogre"
	},
]


static func of(moves: MoveTransaction, unit_id: int) -> Dictionary:
	return ALL[moves.get_unit_data(unit_id, "kind")]


static func picture(kind: String) -> Texture2D:
	return load("res://skirmish/art/%s.svg" % kind)
