extends "res://tests/support/import_case.gd"
## Tile maps from public projects. Each range has a known size and sum of AP.

## For each folder: its layers, its mapping, a start and AP, and the figures that those must give,
## which are the number of floor cells, the size of the range and its sum.
const WAYS_OF_PAINTING := {
	"walls_only":
	[
		["TileMapLayer"],
		{"wall_layers": [0], "region": Rect2i(0, 0, 18, 10)},
		Vector2i(0, 0),
		12,
		[143, 66, 490]
	],
	"wall_layer":
	[
		["Grid"],
		{"wall_layers": [0], "region": Rect2i(-12, -8, 42, 27)},
		Vector2i(3, 3),
		8,
		[113, 42, 158]
	],
	"scene_tiles":
	[
		["TileMapLayer Obstacles"],
		{"wall_layers": [0], "region": Rect2i(9, 2, 19, 15)},
		Vector2i(9, 2),
		12,
		[211, 65, 491]
	],
	"ldtk":
	[
		["IntGrid"],
		{"wall_layers": [0], "region": Rect2i(0, 0, 48, 32)},
		Vector2i(24, 16),
		8,
		[564, 93, 469]
	],
	"collision": [["TileMap"], {"collision_blocks": true}, Vector2i(3, 3), 8, [112, 53, 216]],
	"fences": [["TileMap"], {"collision_blocks": true}, Vector2i(3, 3), 8, [619, 34, 146]],
	"nav_polygons":
	[
		["TileMap"],
		{"needs_navigation": true, "wall_layers": [1, 2]},
		Vector2i(-5, -16),
		8,
		[954, 117, 638]
	],
	"name_wall":
	[
		["TileMap"],
		{"terrain_layer": "name", "terrain_costs": {"wall": -1}},
		Vector2i(1, 1),
		10,
		[56, 39, 209]
	],
	"tile_type":
	[
		["game_map"],
		{"terrain_layer": "tile_type", "terrain_costs": {"wall": -1}},
		Vector2i(2, 2),
		10,
		[1429, 65, 430]
	],
	"int_type":
	[
		["0", "1", "2"],
		{"blocked_layer": "type", "stacking": "top_painted"},
		Vector2i(14, 3),
		8,
		[564, 110, 611]
	],
	"int_type_iso":
	[
		["0", "1", "2"],
		{"blocked_layer": "type", "stacking": "top_painted"},
		Vector2i(-3, -13),
		8,
		[702, 89, 484]
	],
	"collidable":
	[
		["TileMap"],
		{"blocked_layer": "Collidable", "ignored_layers": [1]},
		Vector2i(3, 3),
		6,
		[259, 57, 212]
	],
	"shifted_tiers":
	[
		["TileMap"],
		{"collision_blocks": true, "layer_offsets": [Vector2i.ZERO, Vector2i.ONE, Vector2i.ZERO]},
		Vector2i(1, 1),
		8,
		[14, 11, 45]
	],
	"layered":
	[
		["*Town_Ground", "*Town_Buildings", "*Town_Trees", "*Town_TreeTops"],
		{"blocked_layer": "IsCellBlocked", "stacking": "highest"},
		Vector2i(12, 8),
		8,
		[212, 75, 415]
	],
	"legacy": [["TileMap"], {"cost_layer": "Cost"}, Vector2i(10, 10), 6, [814, 71, 317]],
	"hex": [["*Horizontal"], {"cost_layer": "pathfinding_weight"}, ORIGIN, 6, [238, 70, 327]],
	"named_terrain":
	[
		["Layer0"],
		{"terrain_layer": "TerrainType", "terrain_costs": {"Water": -1, "Wall": -1, "Rock": 3}},
		Vector2i(30, 20),
		12,
		[2595, 102, 751]
	],
	"gridmap":
	[
		["GridMap"],
		{"terrain_costs": {"wall": -1, "floor_wood_large": -1}},
		ORIGIN,
		6,
		[149, 30, 106]
	],
}


func test_each_way_of_painting_is_read_with_one_mapping() -> void:
	check_eq(WAYS_OF_PAINTING.size(), DirAccess.get_directories_at("res://tilemaps").size())
	for folder: String in WAYS_OF_PAINTING:
		var way: Array = WAYS_OF_PAINTING[folder]
		var floor_cells := _floor(_source(folder), way[1])
		check_eq([floor_cells.size()] + _size_and_sum(way[2], way[3]), way[4], folder)


func test_with_no_mapping_none_is_silently_wrong() -> void:
	var outcomes := {"right": [], "doubted": [], "no walls": []}
	for folder: String in WAYS_OF_PAINTING:
		var source := _source(folder)
		var result := import(source)
		if not result.ok:
			check(not result.doubts.is_empty(), folder)
			outcomes.doubted.append(folder)
		elif "no walls" in "".join(result.warnings):
			outcomes["no walls"].append(folder)
		else:
			check_eq(_floor(source, {}), _floor(source, WAYS_OF_PAINTING[folder][1]), folder)
			outcomes.right.append(folder)
	print("With no mapping: ", outcomes)


func test_the_suggestion_is_right_or_leaves_a_warning() -> void:
	var outcomes := {"right": [], "right, with a warning": [], "wrong, with a warning": []}
	for folder: String in WAYS_OF_PAINTING:
		var source := _source(folder)
		var mapping: Dictionary = ok(board.suggest_mapping(source)).mapping
		var is_warned: bool = not import(source, mapping).warnings.is_empty()
		var is_right := _floor(source, mapping) == _floor(source, WAYS_OF_PAINTING[folder][1])
		check(is_right or is_warned, folder)
		var outcome := (
			("right" if is_right else "wrong") + (", with a warning" if is_warned else "")
		)
		outcomes.get(outcome, []).append(folder)
	print("With the suggestion: ", outcomes)


func test_blocks_on_shifted_cells_name_their_key() -> void:
	advises(_source("shifted_tiers"), "layer_offsets", {"collision_blocks": true})


func test_the_hex_map_on_its_other_axis() -> void:
	ok(import(_open("hex").find_child("*Vertical"), {"cost_layer": "pathfinding_weight"}))
	check_eq(_size_and_sum(ORIGIN, 6), [66, 310])


func test_real_buildings_are_read_under_their_roofs() -> void:
	for building: String in ["house", "garage"]:
		var text := FileAccess.get_file_as_string(data_path("floors/%s.json" % building))
		var items := {}
		var ground_floor := {}
		for block: Array in JSON.parse_string(text).blocks:
			items[Vector3i(block[0], block[1], block[2])] = "stone"
		for place: Vector3i in items:
			if place.y == 0 and not items.has(place + Vector3i.UP):
				ground_floor[at(place.x, place.z)] = true
		var source := Boards.grid_map(self, items)
		var floors := MoveTransaction3i.new()
		var mapping: Dictionary = refused(board, import.bind(source), "AMBIGUOUS_MAP").mapping
		ok(floors.setup_from_gridmap(source, mapping))
		var lowest := floors.get_cells().filter(
			func(cell): return floors.get_cell(cell).height == 0
		)
		var columns := lowest.map(func(cell): return at(cell.x, cell.z))
		check_eq(by_row(columns), by_row(ground_floor.keys()), building)


func _open(folder: String) -> Node:
	var scene := (load("res://tilemaps/%s/map.tscn" % folder) as PackedScene).instantiate()
	add_child(scene)
	return scene


func _source(folder: String) -> Array:
	return WAYS_OF_PAINTING[folder][0].map(_open(folder).find_child)


func _floor(source: Array, mapping: Dictionary) -> Array:
	ok(import(source, mapping))
	return board.get_cells().filter(func(cell): return board.movement_cost_for(cell, {}) != BLOCKED)


func _size_and_sum(start: Vector2i, ap: int) -> Array:
	ok(board.add_unit(1, start, ap, {}))
	var costs := board.movement_range(1).get_costs()
	var total := 0
	for cost in costs:
		total += MoveTransaction.cost_to_ap(cost)
	return [costs.size(), total]
