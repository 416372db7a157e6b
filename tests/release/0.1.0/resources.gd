extends RefCounted
## The Resources that release 0.1.0 wrote into this folder: each one's class and properties.

const FILES := {
	"profile.tres":
	[
		"MovementProfile",
		{
			"blocked_terrains": ["swamp", "lava"],
			"cost_overrides": {"forest": 1.5, 3: -1},
			"cost_multiplier": 0.5,
			"size": Vector2i(2, 1),
			"pass_allies": false,
			"pass_enemies": true,
			"exerts_zoc": false,
			"ignores_zoc": true,
		}
	],
	"profile_with_ints.tres": ["MovementProfile", {"blocked_terrains": [1, "swamp"], "size": 2}],
	"rules.tres":
	[
		"MovementRules",
		{
			"diagonals": "no_corner_cutting",
			"diagonal_cost": 1.5,
			"free_zero_cost": true,
			"zone_of_control": "exhaust",
			"zoc_cost": 0.25,
		}
	],
	"mapping.tres":
	[
		"TerrainMapping",
		{
			"terrain_layer": "kind",
			"cost_layer": "price",
			"walkable_layer": "open",
			"blocked_layer": "solid",
			"blocked_at_cost": 99.0,
			"zero_is_blocked": true,
			"stacking": "highest",
		}
	],
}
