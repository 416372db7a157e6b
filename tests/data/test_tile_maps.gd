extends "res://tests/support/board_case.gd"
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
}


func test_each_way_of_painting_is_read_with_one_mapping() -> void:
	for folder: String in WAYS_OF_PAINTING:
		var way: Array = WAYS_OF_PAINTING[folder]
		var board := _import(_source(folder), way[1])
		check_eq([_floor(board).size()] + _size_and_sum(board, way[2], way[3]), way[4], folder)


func test_with_no_mapping_each_is_right_or_names_the_entries_that_settle_it() -> void:
	for folder: String in WAYS_OF_PAINTING:
		var result := MoveTransaction.new().setup_from_tilemap(_source(folder))
		var advice: String = result.get("message", "\n".join(result.get("warnings", [])))
		mentions(advice, WAYS_OF_PAINTING[folder][1].keys()[0])


func test_the_suggestion_is_exactly_right_for_most() -> void:
	var right := []
	for folder: String in WAYS_OF_PAINTING:
		var source := _source(folder)
		var suggestion := ok(MoveTransaction.new().suggest_mapping(source))
		var expected := _floor(_import(source, WAYS_OF_PAINTING[folder][1]))
		if _floor(_import(source, suggestion.mapping)) == expected:
			right.append(folder)
	print("The suggested mapping is right for ", right)
	check(right.size() >= 7)


func test_the_hex_map_on_both_axes() -> void:
	var mapping := {"cost_layer": "pathfinding_weight"}
	var scene := _open("hex")
	var across := _import(scene.get_node("HexagonTileMapLayerHorizontal"), mapping)
	check_eq(_size_and_sum(across, ORIGIN, 6), [70, 327])
	var down := _import(scene.get_node("HexagonTileMapLayerVertical"), mapping)
	check_eq(_size_and_sum(down, ORIGIN, 6), [66, 310])


func test_the_legacy_map() -> void:
	var board := _import(_open("legacy").get_node("TileMap"), {"cost_layer": "Cost"})
	check_eq(_size_and_sum(board, at(10, 10), 6), [71, 317])


func test_the_layered_map() -> void:
	var scene := _open("layered")
	var layers := []
	for part: String in ["Ground", "Buildings", "Trees", "TreeTops"]:
		layers.append(scene.get_node("Field_Map_Town_" + part))
	var board := _import(layers, {"blocked_layer": "IsCellBlocked", "stacking": "highest"})
	check_eq(_size_and_sum(board, at(12, 8), 8), [75, 415])


func test_the_map_of_named_terrain() -> void:
	var board := _import(
		_open("named_terrain").get_node("Layer0"), {"terrain_layer": "TerrainType"}
	)
	var profile := {"blocked_terrains": ["Water", "Wall"], "cost_overrides": {"Rock": 3}}
	check_eq(_size_and_sum(board, at(30, 20), 12, profile), [102, 751])


func test_the_grid_map() -> void:
	var board := MoveTransaction.new()
	var walls := {"terrain_costs": {"wall": -1, "floor_wood_large": -1}}
	ok(board.setup_from_gridmap(_open("gridmap").get_node("GridMap"), walls))
	check_eq([_floor(board).size()] + _size_and_sum(board, ORIGIN, 6), [149, 30, 106])


func _open(folder: String) -> Node:
	var scene := (load("res://tilemaps/%s/map.tscn" % folder) as PackedScene).instantiate()
	add_child(scene)
	return scene


func _source(folder: String) -> Array:
	return WAYS_OF_PAINTING[folder][0].map(_open(folder).find_child)


func _floor(board: MoveTransaction) -> Array:
	return board.get_cells().filter(func(cell): return board.movement_cost_for(cell, {}) != BLOCKED)


func _import(source: Variant, mapping: Dictionary) -> MoveTransaction:
	var board := MoveTransaction.new()
	ok(board.setup_from_tilemap_with(source, mapping))
	return board


func _size_and_sum(board: MoveTransaction, start: Vector2i, ap: int, profile := {}) -> Array:
	ok(board.add_unit(1, start, ap, profile))
	var costs := board.movement_range(1).get_costs()
	var total := 0
	for cost in costs:
		total += MoveTransaction.cost_to_ap(cost)
	return [costs.size(), total]
