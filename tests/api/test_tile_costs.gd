extends "res://tests/support/import_case.gd"
## The mapping key tile_costs, which has the last word on a tile.


func test_a_map_with_no_data_gets_walls_and_costs() -> void:
	var painted := layer("A", bare(3), ["012"])
	reads_as(painted, {"tile_costs": {"0:1,0": -1, "0: 2, 0": 3, "7:7,7": 2}}, ["1#3"])
	advises(painted, '{"0:0,0": -1}')


func test_it_overrules_every_other_way_to_make_a_wall() -> void:
	var data := DATA.merged({"solid": TYPE_BOOL})
	var wall := {"terrain": "wall", "move_cost": -1, "solid": true}
	var tiles := Boards.tile_set(data, [{"move_cost": 1}, wall, wall])
	give_navigation(give_collision(give_collision(tiles, 1), 2), 0)
	var layers := [layer("Ground", tiles, ["000"]), layer("Walls", tiles, [" 12"])]
	var others := {
		"wall_layers": ["Walls"],
		"layer_costs": {"Walls": -1},
		"terrain_costs": {"wall": -1},
		"blocked_layer": "solid",
		"blocked_at_cost": 2,
		"needs_navigation": true,
		"stacking": "highest",
	}
	for key: String in others:
		reads_as(layers, {key: others[key], "tile_costs": {"0:1,0": 2}}, ["12#"])
	var colliding := {"collision_blocks": true, "collision_mask": 1, "tile_costs": {"0:1,0": 2}}
	reads_as(layers, others.merged(colliding), ["12#"])
	check_eq(board.get_cell(at(1)).terrain, "wall", "the tile keeps its terrain")


func test_a_wall_and_a_bridge_hold_under_any_stacking() -> void:
	var layers := [layer("Ground", bare(4), ["0011"]), layer("Things", bare(4), [" 23"])]
	var costs := {"0:1,0": -1, "0:2,0": -1, "0:3,0": 1}
	for stacking: String in ["top", "top_painted", "highest", "lowest"]:
		reads_as(layers, {"tile_costs": costs, "stacking": stacking}, ["1#1#"])


func test_a_tile_with_no_cost_over_a_listed_wall_is_mentioned() -> void:
	var layers := [layer("Ground", bare(3), ["011"]), layer("Top", bare(3), ["222"])]
	check_eq(advises(layers, "over walls", {"tile_costs": {"0:1,0": -1}}).warning_cells.size(), 3)
	layers[1].name = "Flowers"
	reads_as(layers, {"tile_costs": {"0:1,0": -1}}, ["1##"])


func test_flipped_tiles_and_alternatives_share_the_entry() -> void:
	var tiles := bare(2)
	var painted := layer("A", tiles, ["0"])
	painted.set_cell(at(1), 0, at(1), TileSetAtlasSource.TRANSFORM_FLIP_H)
	painted.set_cell(at(2), 0, at(1), tiles.get_source(0).create_alternative_tile(at(1)))
	reads_as(painted, {"tile_costs": {"0:1,0": -1}}, ["1##"])


func test_a_key_may_name_its_layer_where_tile_sets_differ() -> void:
	var layers := [layer("Ground", bare(), ["000"]), layer("Rocks", bare(), [" 0"])]
	var listed: Array = TacticalMoveNodeTools.survey(board, layers, {}).tiles
	check_eq(pluck(listed, "key"), ["Ground/0:0,0", "Rocks/0:0,0"])
	check_eq(pluck(listed, "cell_count"), [2, 1])
	reads_as(layers, {"tile_costs": {"Rocks/0:0,0": -1, "0:0,0": 2}}, ["2#2"])


func test_scene_tiles_go_by_their_ids() -> void:
	var tiles := bare()
	var scenes := TileSetScenesCollectionSource.new()
	tiles.add_source(scenes, 3)
	var painted := layer("A", tiles, ["0"])
	for x in [1, 2]:
		var prop := Node2D.new()
		var scene := PackedScene.new()
		scene.pack(prop)
		prop.free()
		painted.set_cell(at(x), 3, ORIGIN, scenes.create_scene_tile(scene, x))
	reads_as(painted, {"tile_costs": {"3:1": -1, "3:2": 4}}, ["1#4"])


func test_an_item_goes_by_its_name() -> void:
	var items := {Vector3i.ZERO: "grass", Vector3i(1, 0, 0): "Wall", Vector3i(2, 0, 0): "pit"}
	var mapping := {"tile_costs": {"wall": 2, "pit": -1}, "ignored_terrains": ["pit"]}
	reads_as(Boards.grid_map(self, items), mapping, ["12#"])


func test_a_key_or_a_cost_that_makes_no_sense_is_refused() -> void:
	var painted := layer("A", bare(), ["0"])
	for costs: Dictionary in [{"1,0": -1}, {"wall": -1}, {at(1): -1}, {"0:0,0": "dear"}]:
		invalid(board, import.bind(painted, {"tile_costs": costs}), "tile_costs")
