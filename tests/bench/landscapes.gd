extends RefCounted
## Seeded maps of the kinds that games have, and armies to stand on them. A larger map of one kind
## holds the smaller map in its corner.

const KINDS := ["open", "rocks", "rooms", "islands", "hexes", "hills"]
const GRASS := {"terrain": "grass", "move_cost": 1}
const FOREST := {"terrain": "forest", "move_cost": 2}
const WATER := {"terrain": "water", "move_cost": -1}
const ROCK := {"terrain": "rock", "move_cost": -1}
const ROOM_SIDE := 10
## Foot soldiers, riders, rangers and knights.
const PROFILES := [
	{"climb_cost": 1},
	{"cost_overrides": {"forest": 3}, "max_climb": 0.5},
	{"cost_overrides": {"forest": 1}},
	{"climb_cost": 2, "max_climb": 1}
]

static var _boards := {}


## A board with no units, which shares no search table with any other board.
static func board(kind: String, side: int) -> MoveTransaction:
	if not _boards.has([kind, side]):
		var painted := MoveTransaction.new()
		var shape := TileSet.TILE_SHAPE_HEXAGON if kind == "hexes" else TileSet.TILE_SHAPE_SQUARE
		painted.setup_with(cells(kind, side), {"tile_shape": shape})
		_boards[[kind, side]] = painted.save_state()
	var moves := MoveTransaction.new()
	moves.load_state(_boards[[kind, side]])
	return moves


static func cells(kind: String, side: int) -> Dictionary:
	var noise := FastNoiseLite.new()
	noise.frequency = 0.04
	noise.fractal_type = FastNoiseLite.FRACTAL_NONE
	var all := {}
	for y in side:
		for x in side:
			all[Vector2i(x, y)] = _ground(kind, Vector2i(x, y), noise)
	return all


## Adds units on random cells of [param area], and returns their ids. The units take turns at
## [param profiles].
static func add_army(
	moves: MoveTransaction, team: int, count: int, area: Rect2i, ap := 8, profiles := PROFILES
) -> Array[int]:
	var rng := RandomNumberGenerator.new()
	rng.seed = team + 1
	var ids: Array[int] = []
	for attempt in 100 * count:
		var cell := area.position + Vector2i(rng.randi() % area.size.x, rng.randi() % area.size.y)
		var id := 1000 * team + ids.size() + 1
		if moves.add_unit(id, cell, ap, profiles[ids.size() % profiles.size()], team).ok:
			ids.append(id)
		if ids.size() == count:
			break
	return ids


static func _ground(kind: String, cell: Vector2i, noise: FastNoiseLite) -> Dictionary:
	var level := noise.get_noise_2dv(cell)
	var land := FOREST if noise.get_noise_2dv(cell * 3 + Vector2i(900, 0)) > 0.35 else GRASS
	var is_rock := hash(cell) % 20 == 0
	var grounds := {
		"open": GRASS,
		"rocks": ROCK if is_rock else GRASS,
		"rooms": ROCK if _is_wall_of_a_room(cell) else GRASS,
		"islands": WATER if level < 0.05 else land,
		"hexes": ROCK if is_rock else land,
		"hills": land.merged({"height": clampf(snappedf(4.0 * level, 0.5), -3.0, 3.0)}),
	}
	return grounds[kind]


## Each wall between two rooms has a doorway that is two cells wide.
static func _is_wall_of_a_room(cell: Vector2i) -> bool:
	var within := cell % ROOM_SIDE
	var door := 1 + hash(cell - within) % (ROOM_SIDE - 2)
	return mini(within.x, within.y) == 0 and not (within.x + within.y) in [door, door + 1]
