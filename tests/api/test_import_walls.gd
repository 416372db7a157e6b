extends "res://tests/support/import_case.gd"
## Each way of marking walls has its mapping, a warning that names it, and a suggestion.


func test_a_wall_layer() -> void:
	var layers := [layer("Ground", priced(), ["000"]), layer("Walls", bare(), [" 0"])]
	check_eq(advises(layers, '"Walls"').doubts[0].cells, [at(1)])
	is_settled_by(layers, {"wall_layers": ["Walls"]}, ["1#1"])
	for choice: Variant in [[1], [1.0], ["walls"], ["1"], PackedStringArray(["Walls"])]:
		reads_as(layers, {"wall_layers": choice}, ["1#1"])
	ok(board.setup_from_tilemap_with(layers, {"wall_layers": "Walls"}), {"warnings": []})


func test_a_layer_with_no_data_is_doubted_whatever_its_name() -> void:
	var layers := [layer("A", priced(), ["000"]), layer("B", bare(), [" 0"])]
	advises(layers, "wall_layers or ignored_layers")
	reads_as(layers, {"ignored_layers": ["B"]}, ["111"])


func test_a_wall_layer_blocks_from_below_and_whatever_the_stacking() -> void:
	var layers := [layer("Under", bare(), [" 0"]), layer("Over", priced(), ["000"])]
	for stacking: String in ["top", "top_painted", "highest", "lowest"]:
		reads_as(layers, {"wall_layers": [0], "stacking": stacking}, ["1#1"])
	check_eq(board.movement_cost_for(at(1), {"cost_overrides": {"grass": 1}}), BLOCKED)


func test_a_legacy_maps_layers_go_by_name_and_index() -> void:
	var map := TileMap.new()
	add_child(map)
	map.tile_set = bare()
	for title: String in ["Fences", "Flowers"]:
		map.add_layer(-1)
		map.set_layer_name(map.get_layers_count() - 1, title)
	for cell: Array in [[0, 0], [0, 1], [1, 1], [2, 2]]:
		map.set_cell(cell[0], at(cell[1]), 0, ORIGIN)
	reads_as(map, {"wall_layers": ["Fences"], "ignored_layers": [2]}, ["1#"])


func test_an_index_counts_layers_that_have_no_tile_set() -> void:
	var layers := [layer("A", bare(), ["00"]), layer("Cursor", null, []), layer("C", bare(), ["0"])]
	reads_as(layers, {"wall_layers": [2], "ignored_layers": ["Cursor"]}, ["#1"])


func test_only_the_walls_are_painted() -> void:
	var scattered := layer("Map", bare(), ["0 0", "   ", "  0"])
	var mapping := {"wall_layers": [0], "region": Rect2i(-1, -1, 5, 5)}
	reads_as(scattered, mapping, ["11111", "1#1#1", "11111", "111#1", "11111"])
	advises(scattered, "wall_layers")
	advises(scattered, "Rect2i(-1, -1, 5, 5)", {"wall_layers": [0]})
	reads_as(scattered, {"wall_layers": [0], "region": Rect2i(1, 0, 3, 1)}, ["1#1"])


func test_collision_polygons() -> void:
	var corner: PackedVector2Array = [Vector2(4, 4), Vector2(8, 4), Vector2(8, 8)]
	var tiles := give_collision(give_collision(priced(), 1, corner), 0, [])
	var layers := [layer("A", tiles, ["000"]), layer("B", tiles, [" 1"])]
	is_settled_by(layers, {"collision_blocks": true}, ["1#1"])
	layers.reverse()
	reads_as(layers, {"collision_blocks": true, "stacking": "lowest"}, ["1#1"])


func test_navigation_polygons() -> void:
	var tiles := give_navigation(bare(2), 0)
	var layers := [layer("A", tiles, ["011"]), layer("B", tiles, ["1 0"])]
	is_settled_by(layers, {"needs_navigation": true}, ["1#1"])
	advises(layers, "needs_navigation", {"terrain_from": "nothing"})
	reads_as(layers, {"needs_navigation": true, "region": Rect2i(2, 0, 2, 1)}, ["1#"])


func test_a_terrain_named_wall() -> void:
	var tiles := Boards.tile_set(
		{"terrain": TYPE_STRING}, [{"terrain": "floor"}, {"terrain": "wall"}]
	)
	is_settled_by(layer("A", tiles, ["010"]), {"terrain_costs": {"wall": -1}}, ["1#1"])


func test_a_wall_named_in_other_data() -> void:
	var tiles := Boards.tile_set({"look": TYPE_STRING}, [{}, {"look": "StoneWall"}])
	var mapping := {"terrain_layer": "look", "terrain_costs": {"StoneWall": -1}}
	is_settled_by(layer("A", tiles, ["010"]), mapping, ["1#1"])


func test_a_wall_named_by_its_autotile_terrain() -> void:
	var tiles := give_autotile_terrain(give_autotile_terrain(bare(3), 1, "Walls"), 2, "Mud")
	var painted := layer("A", tiles, ["012"])
	is_settled_by(painted, {"terrain_from": "terrain_set", "terrain_costs": {"Walls": -1}}, ["1#1"])
	check_eq(board.get_cell(at(2)).terrain, "Mud")


func test_tiles_known_by_their_place_in_the_atlas() -> void:
	var mapping := {"terrain_from": "atlas_coords", "terrain_costs": {"1,0": -1, "2,0": 3}}
	reads_as(layer("A", bare(3), ["012"]), mapping, ["1#3"])


func test_terrain_costs_replace_a_tiles_own_but_not_its_flag() -> void:
	var data := {"terrain": TYPE_INT, "move_cost": TYPE_INT, "solid": TYPE_BOOL}
	var tiles := Boards.tile_set(data, [{"move_cost": -1}, {"terrain": 1}, {"solid": true}])
	var mapping := {"terrain_costs": {0: 2, 1: 9}, "blocked_layer": "solid", "blocked_at_cost": 5}
	reads_as(layer("A", tiles, ["012"]), mapping, ["29#"])


func test_a_wall_that_costs_99() -> void:
	var painted := layer("A", priced([{"terrain": "rock", "move_cost": 99}]), ["020"])
	is_settled_by(painted, {"blocked_at_cost": 99}, ["1#1"])


func test_a_walkable_bridge_over_water_and_a_flower_on_floor() -> void:
	var tiles := Boards.tile_set({"walkable": TYPE_BOOL}, [{"walkable": true}, {}])
	var layers := [layer("A", tiles, ["010"]), layer("B", tiles, [" 01"])]
	advises(layers, "walkable_layer")
	advises(layers, '"lowest"', {"walkable_layer": "walkable"})
	check_eq(picture(), ["1##"])
	reads_as(layers, {"walkable_layer": "walkable", "stacking": "lowest"}, ["111"])


func test_the_lowest_stacking_takes_the_cheapest_open_tile() -> void:
	var tiles := priced([{"move_cost": 3}, {"move_cost": -1}])
	var layers := [layer("A", tiles, ["02323"]), layer("B", tiles, ["20213"])]
	reads_as(layers, {"stacking": "lowest"}, ["1133#"])


func test_a_big_tile() -> void:
	var tiles := priced()
	add_big_wall(tiles, at(3, 3))
	var painted := layer("A", tiles, ["0000", "0000", "0000"])
	painted.set_cell(at(1, 1), 1, ORIGIN)
	check_eq(advises(painted, "cover_big_tiles").warning_cells.size(), 8)
	is_settled_by(painted, {"cover_big_tiles": true}, ["###1", "###1", "###1"])


func test_a_big_tile_covers_where_it_is_drawn() -> void:
	var tiles := priced()
	add_big_wall(tiles, at(2, 1)).texture_origin = at(-8)
	var painted := layer("A", tiles, ["000", "000", "000"])
	var turns := {
		0: ["111", "1##", "111"],
		TileSetAtlasSource.TRANSFORM_FLIP_H: ["111", "##1", "111"],
		TileSetAtlasSource.TRANSFORM_TRANSPOSE: ["111", "1#1", "1#1"],
	}
	for turn: int in turns:
		painted.set_cell(at(1, 1), 1, ORIGIN, turn)
		reads_as(painted, {"cover_big_tiles": true}, turns[turn])


func test_a_big_tile_covers_the_right_cells_on_every_grid() -> void:
	var tiles := priced()
	add_big_wall(tiles, at(3, 3))
	var painted := layer("A", tiles, [])
	for settings in 4 * 6 * 2:
		tiles.tile_shape = settings % 4 as TileSet.TileShape
		tiles.tile_offset_axis = (settings >> 2 & 1) as TileSet.TileOffsetAxis
		tiles.tile_layout = (settings >> 3) as TileSet.TileLayout
		for own: Vector2i in [at(4, -6), at(-3, 5)]:
			painted.clear()
			painted.set_cell(own, 1, ORIGIN)
			var drawn := Rect2(painted.map_to_local(own), Vector2.ZERO).grow(24)
			var nearby := Boards.cells(Boards.grass(17, 17), own - at(8, 8)).keys()
			var expected := nearby.filter(
				func(cell): return drawn.has_point(painted.map_to_local(cell))
			)
			ok(board.setup_from_tilemap_with(painted, {"cover_big_tiles": true}))
			check_eq(board.get_cells(), expected, "grid %d" % settings)


func test_metadata_is_read_only_where_the_mapping_names_it() -> void:
	var tiles := bare(4)
	data_of(tiles, 1).set_meta("Solid", true)
	data_of(tiles, 2).set_meta("move_cost", "3")
	data_of(tiles, 3).set_meta("closed", "true")
	var painted := layer("A", tiles, ["012"])
	advises(painted, "blocked_layer")
	reads_as(
		painted,
		{"blocked_layer": "solid", "cost_layer": "move_cost", "terrain_costs": {"": 2}},
		["2#2"]
	)
	ok(
		board.setup_from_tilemap_with(
			painted, {"blocked_layer": "solid", "cost_layer": "move_cost"}
		)
	)
	check_eq(picture(), ["1#3"])
	ok(board.setup_from_tilemap_with(painted, {"blocked_layer": "closed"}), {"cell_count": 3})


func test_unmatched_data_is_no_refusal_once_the_mapping_does_without_it() -> void:
	var painted := layer("A", Boards.tile_set({"loot": TYPE_INT}, [{}]), ["0"])
	check_eq(advises(painted, "terrain_from").reason, "UNKNOWN_LAYER")
	var entries := {
		"wall_layers": [0],
		"region": Rect2i(0, 0, 2, 2),
		"collision_blocks": true,
		"needs_navigation": true,
		"terrain_from": "nothing",
	}
	for key: String in entries:
		ok(board.setup_from_tilemap_with(painted, {key: entries[key]}))
	ok(import(painted, board.suggest_mapping(painted).mapping))


func test_decoration_over_a_tile_priced_by_its_place_is_warned_of() -> void:
	var layers := [layer("Ground", bare(3), ["011"]), layer("Decor", bare(3), ["22"])]
	var mapping := {"terrain_from": "atlas_coords", "terrain_costs": {"1,0": 3}}
	check_eq(advises(layers, "ignored_layers", mapping).warning_cells, [at(1)])
	reads_as(layers, mapping.merged({"ignored_layers": ["Decor"]}), ["133"])
	mapping.terrain_costs["2,0"] = 1
	reads_as(layers, mapping, ["113"])


func test_a_name_among_costs_by_atlas_coordinates_is_warned_of() -> void:
	var mapping := {"terrain_from": "atlas_coords", "terrain_costs": {"mud": 3, "7,7": 2}}
	check("7,7" not in str(advises(layer("A", bare(), ["0"]), '"mud"', mapping).warnings))


func test_any_small_map_gets_a_suggestion_that_imports() -> void:
	var rng := Boards.seeded(1)
	var tiles := give_collision(bare(2), 1)
	for count in 200:
		var painted := layer(["Walls", "Ground"][count % 2], tiles, [])
		for stroke in rng.randi_range(0, 6):
			var cell := at(rng.randi_range(-1, 2), rng.randi_range(-1, 1))
			painted.set_cell(cell, tiles.get_source_id(0), at(rng.randi_range(0, 1)))
		ok(board.setup_from_tilemap_with(painted, ok(board.suggest_mapping(painted)).mapping))
		painted.free()


func test_a_single_line_of_walls_gets_a_floor_around_it() -> void:
	for rows: Array in [["0"], ["000"], ["0", "0", "0"]]:
		var mapping: Dictionary = ok(board.suggest_mapping(layer("Walls", bare(), rows))).mapping
		check_eq(mapping.region, Rect2i(0, 0, rows[0].length(), rows.size()).grow(1))
		get_node("Walls").free()


func test_layers_need_not_be_in_the_tree() -> void:
	var level := Node2D.new()
	var layers := [layer("A", priced(), ["00"], level), layer("Walls", bare(), ["0"], level)]
	is_settled_by(layers, {"wall_layers": ["Walls"]}, ["#1"])
	level.free()


func test_a_suggestion_changes_nothing() -> void:
	board = Boards.with_unit([".."], 1)
	var before := observe(board)
	ok(board.suggest_mapping(layer("A", priced(), ["0"])), {"mapping": {}})
	check_eq(observe(board), before)
	invalid(board, board.suggest_mapping.bind(self), "source")


func test_a_mapping_that_does_not_fit_is_refused() -> void:
	var painted := layer("Ground", priced(), ["0"])
	var read := func(mapping: Dictionary) -> Callable:
		return board.setup_from_tilemap_with.bind(painted, mapping)
	for choice: Variant in ["Walls", 1, -1]:
		for key: String in ["wall_layers", "ignored_layers"]:
			refused(
				board, read.call({key: [choice]}), "UNKNOWN_LAYER", {"available_layers": ["Ground"]}
			)
	invalid(board, read.call({"wall_layers": [painted]}), "name or index")
	invalid(board, read.call({"wall_layers": [0], "ignored_layers": [0]}), "both")
	invalid(board, read.call({"ignored_layers": [0]}), "no layer")
	invalid(board, read.call({"region": Rect2i(0, 0, -3, 2)}), "region")
	invalid(board, read.call({"terrain_from": "sky"}), "atlas_coords")
	invalid(
		board, read.call({"terrain_from": "nothing", "terrain_layer": "terrain"}), "terrain_from"
	)
	invalid(board, read.call({"terrain_costs": {"grass": NAN}}), "terrain_costs")
	refused(board, read.call({"region": Rect2i(0, 0, 1 << 30, 1 << 30)}), "LIMIT_EXCEEDED")
