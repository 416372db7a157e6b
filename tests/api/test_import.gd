extends "res://tests/support/board_case.gd"
## TileSets as people paint them.

const LAYERS := {"terrain": TYPE_STRING, "move_cost": TYPE_FLOAT}
## 0 grass, 1 swamp, 2 wall, 3 water, 4 bridge, 5 a flower that says nothing.
const TILES := [
	{"terrain": "grass", "move_cost": 1},
	{"terrain": "swamp", "move_cost": 3},
	{"terrain": "wall", "move_cost": -1},
	{"terrain": "water", "move_cost": -1},
	{"terrain": "bridge", "move_cost": 0.5},
	{},
]

var board := MoveTransaction.new()
var tiles := Boards.tile_set(LAYERS, TILES)


func test_terrain_and_costs_are_read_from_negative_cells() -> void:
	var layer := Boards.paint(self, tiles, ["01 24"], at(-3, -2))
	ok(board.setup_from_tilemap(layer), {"cell_count": 4, "warnings": []})
	check_eq(board.get_cells(), by_row(layer.get_used_cells()))
	check_eq(_costs(), [ONE, 3 * ONE, BLOCKED, 512])
	check_has(board.get_cell(at(-2, -2)), {"terrain": "swamp"})


func test_layer_names_match_whatever_their_case_and_spacing() -> void:
	for layer_name: String in ["Move Cost", "MoveCost", "MOVE_COST", "movecost"]:
		ok(board.setup_from_tilemap(_one_layer(layer_name, TYPE_INT, [2])))
		check_eq(_costs(), [2 * ONE], layer_name)
	var layer := _one_layer("Path Weight", TYPE_INT, [4])
	ok(board.setup_from_tilemap_with(layer, {"cost_layer": &"path_weight"}))
	check_eq(_costs(), [4 * ONE])


func test_terrain_alone_is_enough_as_a_string_a_name_or_an_int() -> void:
	for terrain: Variant in ["沼", &"bog", 3]:
		ok(board.setup_from_tilemap(_one_layer("Terrain", typeof(terrain), [terrain])))
		check_eq(_costs(), [ONE])
		check_eq(_costs({"cost_overrides": {terrain: 2}}), [2 * ONE])
		check_eq(_costs({"blocked_terrains": [terrain]}), [BLOCKED])


func test_an_enum_terrain_of_zero_can_be_overridden() -> void:
	ok(board.setup_from_tilemap(_one_layer("terrain", TYPE_INT, [0, 1])))
	check_eq(_costs({"cost_overrides": {0: 2}}), [2 * ONE, ONE])


func test_costs_may_be_numeric_strings_or_untyped() -> void:
	ok(
		board.setup_from_tilemap(
			_one_layer("move_cost", TYPE_STRING, ["2", "0.5", "-1", " 3 ", ""])
		)
	)
	check_eq(_costs(), [2 * ONE, 512, BLOCKED, 3 * ONE, ONE])
	ok(board.setup_from_tilemap(_one_layer("move_cost", TYPE_NIL, [2, 1.5, "3", null])))
	check_eq(_costs(), [2 * ONE, 1536, 3 * ONE, ONE])


func test_a_cost_that_is_no_number_is_refused() -> void:
	for cost: Variant in ["slow", NAN, Color.RED]:
		var layer := _one_layer("move_cost", TYPE_NIL, [cost])
		invalid(board, board.setup_from_tilemap.bind(layer), "(0, 0)")


func test_flags_are_read_in_either_polarity() -> void:
	for values: Array in [[true, false], [1, 0]]:
		var layer := _one_layer("flag", typeof(values[0]), values)
		ok(board.setup_from_tilemap_with(layer, {"walkable_layer": "flag"}))
		check_eq(_costs(), [ONE, BLOCKED])
		ok(board.setup_from_tilemap_with(layer, {"blocked_layer": "Flag"}))
		check_eq(_costs(), [BLOCKED, ONE])


func test_walls_may_be_written_as_99_or_as_0() -> void:
	var layer := _one_layer("move_cost", TYPE_INT, [0, 98, 99, 100])
	ok(board.setup_from_tilemap_with(layer, {"blocked_at_cost": 99}))
	check_eq(_costs(), [ONE, 98 * ONE, BLOCKED, BLOCKED])
	ok(board.setup_from_tilemap_with(layer, {"zero_is_blocked": true}))
	check_eq(_costs(), [BLOCKED, 98 * ONE, 99 * ONE, 100 * ONE])


func test_a_mapping_resource_is_read_like_a_dictionary() -> void:
	var mapping := TerrainMapping.new()
	ok(board.setup_from_tilemap_with(Boards.paint(self, tiles, ["01"]), mapping))
	check_eq(_costs(), [ONE, 3 * ONE])
	mapping.cost_layer = "speed"
	mapping.blocked_at_cost = 9
	mapping.zero_is_blocked = true
	ok(board.setup_from_tilemap_with(_one_layer("Speed", TYPE_INT, [0, 2, 9]), mapping))
	check_eq(_costs(), [BLOCKED, 2 * ONE, BLOCKED])


func test_stacking_chooses_which_tile_decides() -> void:
	var layers: Array[TileMapLayer] = []
	for row: String in ["03312 ", "244550", "  5"]:
		layers.append(Boards.paint(self, tiles, [row]))
	var expected := {
		"top": [BLOCKED, 512, 512, 3 * ONE, BLOCKED, ONE],
		"top_painted": [BLOCKED, 512, ONE, ONE, ONE, ONE],
		"highest": [BLOCKED, BLOCKED, BLOCKED, 3 * ONE, BLOCKED, ONE],
	}
	for stacking: String in expected:
		ok(board.setup_from_tilemap_with(layers, {"stacking": stacking}))
		check_eq(_costs(), expected[stacking], stacking)
	ok(board.setup_from_tilemap(layers))
	check_eq(_costs(), expected.top)


func test_a_decoration_layer_may_have_its_own_tile_set() -> void:
	var decoration := Boards.paint(self, Boards.tile_set({}, [{}]), ["00"])
	ok(board.setup_from_tilemap([Boards.paint(self, tiles, ["12"]), decoration]))
	check_eq(_costs(), [3 * ONE, BLOCKED])


func test_a_legacy_tile_map_stacks_its_layers() -> void:
	var map := TileMap.new()
	add_child(map)
	map.tile_set = tiles
	map.add_layer(-1)
	for cell: Array in [[0, -1, 3], [1, -1, 4], [0, 0, 0], [1, 0, 2], [0, 1, 1]]:
		map.set_cell(cell[0], at(cell[1]), 0, at(cell[2]))
	ok(board.setup_from_tilemap(map), {"cell_count": 3})
	check_eq(_costs(), [512, BLOCKED, 3 * ONE])


func test_layers_that_match_nothing_are_listed_and_the_old_board_stays() -> void:
	board = Boards.with_unit([".."], 1)
	var strange := Boards.tile_set({"Speed": TYPE_INT, "Kind": TYPE_STRING}, [{}])
	var action := board.setup_from_tilemap.bind(Boards.paint(self, strange, ["0"]))
	var listed := Array(refused(board, action, "UNKNOWN_LAYER").available_layers)
	listed.sort()
	check_eq(listed, ["Kind", "Speed"])
	var layer := Boards.paint(self, tiles, ["0"])
	for key: String in ["terrain_layer", "cost_layer", "walkable_layer", "blocked_layer"]:
		refused(board, board.setup_from_tilemap_with.bind(layer, {key: "absent"}), "UNKNOWN_LAYER")


func test_no_custom_data_costs_one_with_a_warning() -> void:
	var result := board.setup_from_tilemap(Boards.paint(self, Boards.tile_set({}, [{}]), ["00"]))
	check(not ok(result).warnings.is_empty())
	check_eq(_costs(), [ONE, ONE])


func test_a_scene_tile_leaves_the_ground_and_is_named_in_a_warning() -> void:
	var prop := Node2D.new()
	var scene := PackedScene.new()
	scene.pack(prop)
	prop.free()
	var scenes := TileSetScenesCollectionSource.new()
	var scene_id := scenes.create_scene_tile(scene)
	var props := Boards.paint(self, tiles, [])
	props.set_cell(at(1), tiles.add_source(scenes), ORIGIN, scene_id)
	var result := ok(board.setup_from_tilemap([Boards.paint(self, tiles, ["00"]), props]))
	mentions(result.warnings, "(1, 0)")
	check_has(board.get_cell(at(1)), {"terrain": "grass", "move_cost": 1})


func test_flipped_tiles_share_their_data_and_alternatives_do_not() -> void:
	var layer := Boards.paint(self, tiles, [])
	var turned := TileSetAtlasSource.TRANSFORM_FLIP_V | TileSetAtlasSource.TRANSFORM_TRANSPOSE
	layer.set_cell(ORIGIN, 0, at(1), TileSetAtlasSource.TRANSFORM_FLIP_H)
	layer.set_cell(at(1), 0, at(1), turned)
	ok(board.setup_from_tilemap(layer), {"warnings": []})
	var atlas := tiles.get_source(0) as TileSetAtlasSource
	layer.set_cell(at(2), 0, at(1), atlas.create_alternative_tile(at(1)))
	mentions(board.setup_from_tilemap(layer).warnings, "(2, 0)")
	check_eq(_costs(), [3 * ONE, 3 * ONE, ONE])


func test_erased_cells_are_off_the_map_within_the_same_frame() -> void:
	var layer := Boards.paint(self, tiles, ["0000"])
	layer.erase_cell(at(1))
	layer.set_cell(at(3), -1)
	ok(board.setup_from_tilemap(layer), {"cell_count": 2, "warnings": []})
	check_eq(board.get_cells(), Boards.along([0, 2]))


func test_coordinates_past_16_bits_are_kept() -> void:
	for origin: Vector2i in [at(32766, 5), at(-32770, -40000), at(65536, 131072)]:
		var layer := Boards.paint(self, tiles, ["0141"], origin)
		ok(board.setup_from_tilemap(layer))
		check_eq(board.get_cells(), by_row(layer.get_used_cells()))
		check_eq(_costs(), [ONE, 3 * ONE, 512, 3 * ONE])


func test_a_tile_that_left_its_tile_set_does_not_upset_the_import() -> void:
	var layer := Boards.paint(self, tiles, ["1"])
	layer.set_cell(at(1), 7, ORIGIN)
	layer.set_cell(at(2), 0, at(9, 9))
	layer.set_cell(at(3), 0, ORIGIN, 5)
	check(not ok(board.setup_from_tilemap(layer)).warnings.is_empty())
	check_eq(board.movement_cost_for(ORIGIN, {}), 3 * ONE)


func test_rules_never_affect_an_import() -> void:
	var layer := Boards.paint(self, tiles, ["015"])
	board.setup_from_tilemap(layer)
	board.set_rules({"free_zero_cost": true})
	var rules_last := board.state_hash()
	board.setup_from_tilemap(layer)
	check_eq(board.state_hash(), rules_last)


func test_repainting_the_board_leaves_the_tile_set_alone() -> void:
	var layer := Boards.paint(self, tiles, ["00"])
	board.setup_from_tilemap(layer)
	board.set_cell(ORIGIN, "mud", 2)
	check_eq(_costs(), [2 * ONE, ONE])
	check_eq(layer.get_cell_tile_data(ORIGIN).get_custom_data("move_cost"), 1)


func test_a_source_that_is_no_painted_layer_is_refused() -> void:
	var hex := Boards.tile_set(LAYERS, TILES)
	hex.tile_shape = TileSet.TILE_SHAPE_HEXAGON
	var mixed := [Boards.paint(self, tiles, ["0"]), Boards.paint(self, hex, ["0"])]
	for source: Variant in [null, self, tiles, [], [self], Boards.paint(self, null, []), mixed]:
		invalid(board, board.setup_from_tilemap.bind(source))


## A row with one tile for each value of a single custom data layer.
func _one_layer(layer_name: String, type: int, values: Array) -> TileMapLayer:
	var data := values.map(func(value: Variant) -> Dictionary: return {layer_name: value})
	var row := "0123456789".left(values.size())
	return Boards.paint(self, Boards.tile_set({layer_name: type}, data), [row])


func _costs(profile := {}) -> Array:
	return board.get_cells().map(board.movement_cost_for.bind(profile))
