extends "res://tests/support/import_case.gd"
## The other ways in which a board can differ from what is drawn, and maps that get no warning.

const WALL := {"terrain": "wall", "move_cost": -1}


func test_a_map_that_was_read_whole_gets_no_warning() -> void:
	var data := DATA.merged({"solid": TYPE_BOOL, "loot": TYPE_INT})
	var tiles := Boards.tile_set(
		data, [{"terrain": "grass", "move_cost": 1}, {}, WALL.merged({"solid": true})]
	)
	give_navigation(give_collision(give_autotile_terrain(tiles, 2, "Wall"), 2), 0)
	var layers := [
		layer("Ground", tiles, ["0000"]),
		layer("Walls", tiles, [" 2"]),
		layer("Flowers", tiles, ["11"])
	]
	layers[1].position = Vector2(2, -3)
	layers[2].position = Vector2(0, -40)
	reads_as(layers, {}, ["1#11"])


func test_a_walkable_flag_that_no_tile_sets() -> void:
	var painted := layer("A", Boards.tile_set({"walkable": TYPE_BOOL}, [{}]), ["000"])
	advises(painted, 'sets "walkable"', {"walkable_layer": "walkable"})


func test_a_wall_layer_that_is_moved_scaled_or_has_larger_tiles() -> void:
	var ground := layer("Ground", priced(), ["00000"])
	var changes := [
		func(walls): walls.position.x = 32,
		func(walls): walls.scale *= 2,
		func(walls): walls.rotation = PI,
		func(walls): walls.tile_set.tile_size = at(32, 32),
	]
	for change: Callable in changes:
		var walls := layer("Rocks", bare(), ["  0"])
		change.call(walls)
		var result := advises([ground, walls], "position, scale or tile size", {"wall_layers": [1]})
		check_eq(result.doubts[0].cells, [at(2)])


func test_layers_that_move_together_get_no_warning() -> void:
	var layers := [layer("Ground", priced(), ["00"]), layer("Rocks", bare(), ["0"])]
	for painted: TileMapLayer in layers:
		painted.transform = Transform2D(1.0, Vector2(3, 3), 0.0, Vector2(90, 70))
	reads_as(layers, {"wall_layers": [1]}, ["#1"])


func test_layers_drawn_as_tiers() -> void:
	var tiles := priced()
	var layers := [
		layer("A", tiles, ["000"]), layer("B", tiles, [" 00"]), layer("C", tiles, ["  0"])
	]
	for tier in 3:
		layers[tier].position.y = -32 * tier
	check_eq(advises(layers, "4.0 cells").mapping, {"layer_heights": [0, 1, 2]})


func test_a_second_cost_layer() -> void:
	var tiles := Boards.tile_set(
		DATA.merged({"horse_cost": TYPE_INT}), [{"move_cost": 1, "horse_cost": 2}]
	)
	advises(layer("A", tiles, ["0"]), "cost_overrides")


func test_layers_listed_top_first() -> void:
	var tiles := priced([WALL])
	var ground := layer("Ground", tiles, ["000"])
	var rocks := layer("Rocks", tiles, [" 2"])
	advises([rocks, ground], "bottom first")
	reads_as([rocks, ground], {"stacking": "highest"}, ["1#1"])
	ground.z_index = 1
	reads_as([rocks, ground], {}, ["111"])


func test_a_wall_layer_that_was_left_out_of_the_source() -> void:
	var ground := layer("Ground", priced(), ["000"])
	var walls := layer("Walls", bare(), [" 0"])
	advises(ground, '"Walls" lies over open cells')
	reads_as([ground, walls], {"ignored_layers": ["Walls"]}, ["111"])


func test_a_disabled_layer() -> void:
	var tiles := priced([WALL])
	var layers := [layer("A", tiles, ["00"]), layer("B", tiles, ["2"])]
	layers[1].enabled = false
	advises(layers, "disabled")
	reads_as(layers, {"wall_layers": ["B"]}, ["#1"])


func test_collision_that_is_switched_off_is_not_doubted() -> void:
	var painted := layer("A", give_collision(priced(), 0), ["0"])
	painted.collision_enabled = false
	reads_as(painted, {}, ["1"])


func test_terrain_costs_that_match_nothing() -> void:
	advises(layer("B", bare(), ["0"]), "no effect", {"terrain_costs": {"wall": -1}})
	reads_as(layer("C", priced(), ["0"]), {"terrain_costs": {"lava": -1}}, ["1"])


func test_tile_data_that_a_script_changes() -> void:
	var script := GDScript.new()
	script.source_code = "extends TileMapLayer\nfunc _tile_data_runtime_update(_cell, _data): pass"
	script.reload()
	var painted := layer("A", priced(), ["0"])
	painted.set_script(script)
	advises(painted, "as the game runs")
