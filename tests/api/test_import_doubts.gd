extends "res://tests/support/import_case.gd"
## An import goes ahead only on a map that it has no good reason to think it has misread.

const WATER := {"terrain": "water", "move_cost": -1}


func test_polygons_and_a_layer_named_walls_stop_an_import_with_no_mapping() -> void:
	doubts(layer("A", give_collision(bare(2), 1), ["010"]), "collision", [at(1)], ["1#1"])
	for title: String in ["Walls", "Non-Walkable", "NotWalkable"]:
		var layers := [layer("Ground", bare(), ["000"]), layer(title, bare(), [" 0"])]
		doubts(layers, "layer:" + title, [at(1)], ["1#1"])


func test_a_doubt_or_a_warning_is_dismissed_by_its_name_or_its_kind() -> void:
	var layers := [layer("Ground", priced(), ["000"]), layer("Walls", bare(), [" 0"])]
	for title: String in ["layer:Walls", "layer"]:
		reads_as(layers, {"dismissed": [title]}, ["111"])
	reads_as(layer("A", bare(), ["0"]), {"dismissed": ["no_walls"]}, ["1"])


func test_a_clean_map_a_priced_bridge_and_flowers_raise_no_doubt() -> void:
	var tiles := give_collision(priced([WATER, {"terrain": "bridge", "move_cost": 2}]), 2)
	give_navigation(give_navigation(tiles, 0), 3)
	var layers := [
		layer("Ground", tiles, ["0220"]),
		layer("Bridge", tiles, [" 3"]),
		layer("Top", tiles, ["11"])
	]
	reads_as(layers, {}, ["12#1"])


func test_tiles_that_all_state_a_cost_never_raise_a_doubt() -> void:
	var wall := {"terrain": "wall", "move_cost": 2}
	var painted := layer("Walls", give_collision(priced([wall]), 2), ["020"])
	check(advises(painted, "collision_blocks").ok)


func test_collision_and_navigation_that_are_switched_off_are_passed_over() -> void:
	var solid := give_collision(priced([WATER]), 1)
	var layers := [layer("A", solid, ["002"]), layer("B", solid, [" 1"])]
	layers[1].collision_enabled = false
	reads_as(layers, {"collision_blocks": true}, ["11#"])
	var paths := give_navigation(bare(2), 0)
	layers = [layer("C", paths, ["01"]), layer("D", paths, [" 0"])]
	layers[1].navigation_enabled = false
	reads_as(layers, {"needs_navigation": true}, ["1#"])


func test_a_tree_closes_only_the_cell_of_its_polygon() -> void:
	var tiles := priced()
	var tree := add_big_wall(tiles, at(1, 3))
	tree.set_custom_data("move_cost", 0)
	tiles.add_physics_layer()
	tree.add_collision_polygon(0)
	tree.set_collision_polygon_points(0, 0, SQUARE)
	var painted := layer("A", tiles, ["00", "00", "00"])
	painted.set_cell(at(0, 1), 1, ORIGIN)
	is_settled_by(painted, {"collision_blocks": true}, ["11", "#1", "11"])
	tree.set_collision_polygon_points(
		0, 0, Transform2D(0, Vector2(1, 2), 0, Vector2(0, 8)) * SQUARE
	)
	doubts(painted, "polygons:A", [at(0, 2)], ["11", "#1", "#1"], {"collision_blocks": true})


func test_a_board_with_no_walls_keeps_a_warning_that_names_the_list_of_tiles() -> void:
	var kinds := Boards.tile_set({"type": TYPE_INT}, [{}, {"type": 1}, {"type": 2}])
	var depths := give_autotile_terrain(give_autotile_terrain(bare(2), 0, "Deep"), 1, "Shallow")
	for tiles: TileSet in [bare(3), kinds, depths]:
		var painted := layer("A", tiles, ["011", "110"])
		check(advises(painted, "list of tiles", board.suggest_mapping(painted).mapping).ok)


func test_an_unread_flag_is_a_doubt() -> void:
	for flag: String in ["walkable", "isBlocked", "solid"]:
		var rows := ["101" if flag == "walkable" else "010"]
		var tiles := Boards.tile_set({flag: TYPE_BOOL}, [{}, {flag: true}])
		doubts(layer("A", tiles, rows), "flag:" + flag, [at(1)], ["1#1"])


func test_a_second_flag_is_mentioned() -> void:
	for other: String in ["is_water", "obstacle"]:
		var data := {"solid": TYPE_BOOL, other: TYPE_BOOL}
		var tiles := Boards.tile_set(data, [{}, {"solid": true}, {other: true}])
		check(advises(layer("A", tiles, ["012"]), other, {"blocked_layer": "solid"}).ok)


func test_a_description_is_not_the_terrain() -> void:
	var tiles := Boards.tile_set(
		{"description": TYPE_STRING, "name": TYPE_STRING},
		[{"name": "grass", "description": "It grows by a wall."}, {"name": "rock"}]
	)
	var result := advises(layer("A", tiles, ["01"]), '"name" is not read')
	check("description" not in str(result.warnings))


func test_only_data_that_a_painted_tile_sets_is_warned_of() -> void:
	var data := DATA.merged({"solid": TYPE_BOOL, "height": TYPE_INT, "blocks": TYPE_ARRAY})
	var tiles := Boards.tile_set(data, [{"move_cost": 1}, {"move_cost": 1, "blocks": [2]}])
	reads_as(layer("A", tiles, ["0"]), {}, ["1"])
	advises(layer("B", tiles, ["01"]), '"blocks"')


func test_an_alternative_of_a_wall_is_a_doubt() -> void:
	var tiles := give_collision(bare(2), 1)
	var painted := layer("A", tiles, ["001"])
	painted.set_cell(at(1), 0, at(1), tiles.get_source(0).create_alternative_tile(at(1)))
	doubts(painted, "alternatives", [at(1)], ["11#"], {"collision_blocks": true})


func test_layers_of_ground_water_and_bridges_are_priced_by_layer() -> void:
	var layers := [
		layer("Ground", bare(), ["0000"]),
		layer("Water", bare(), [" 00"]),
		layer("B", bare(), ["  0"])
	]
	reads_as(layers, {"layer_costs": {"Water": -1, "B": 1}}, ["1#11"])
	advises(layers, "guessed", board.suggest_mapping(layers).mapping)
	check_eq(picture(), ["1#11"])
	check(board.has_sight(ORIGIN, at(3)), "the layer's name makes it water")


func test_a_second_physics_layer_is_left_out_by_a_mask() -> void:
	var tiles := give_collision(give_collision(bare(3), 1), 2)
	tiles.set_physics_layer_collision_layer(1, 2)
	var painted := layer("A", tiles, ["012"])
	check_eq(advises(painted, "collision_mask", {"collision_blocks": true}).warning_cells, [at(2)])
	reads_as(painted, {"collision_blocks": true, "collision_mask": 1}, ["1#1"])


func test_tiles_of_different_images_go_by_their_source() -> void:
	var tiles := bare()
	tiles.add_source(bare().get_source(0).duplicate(), 4)
	var painted := layer("A", tiles, ["00"])
	painted.set_cell(at(1), 4, ORIGIN)
	reads_as(painted, {"terrain_from": "tile", "terrain_costs": {"4:0,0": -1}}, ["1#"])


func test_a_layer_that_is_moved_aside_gets_an_offset() -> void:
	var layers := [layer("Ground", priced(), ["000"]), layer("Rocks", bare(), ["0"])]
	layers[1].position.x = 2 * Boards.TILE_SIZE
	doubts(layers, "position:Rocks", [ORIGIN], ["11#"], {"wall_layers": [1]})


func test_a_roof_or_a_bridge_suggests_levels_and_either_surface_keeps_the_board_flat() -> void:
	var roofed := _row_of("stone", {Vector3i(1, 3, 0): "stone"})
	_suggests_levels(roofed, [Vector3i(1, 0, 0), Vector3i(1, 3, 0)])
	for surface: String in ["bottom", "top"]:
		reads_as(roofed, {"surface": surface}, ["111"])
		check_eq(board.get_height_range().y, 3 if surface == "top" else 0)


func test_a_grid_map_of_walls_beside_one_of_floor() -> void:
	var ground := _row_of("tile")
	var walls := Boards.grid_map(self, {Vector3i(1, 0, 0): "tile", Vector3i(2, 3, 0): "tile"})
	walls.name = "Walls"
	advises(ground, '"Walls" lies over open cells')
	reads_as([ground, walls], {"wall_layers": ["Walls"]}, ["1#1"])
	check_eq(import([ground, walls]).reason, "AMBIGUOUS_MAP")
	ok(import([ground, walls], {"ignored_layers": [1]}))


func test_a_tree_on_grass_and_an_item_named_like_a_wall() -> void:
	var wood := _row_of("grass", {Vector3i(1, 1, 0): "tree"})
	is_settled_by(wood, {"terrain_costs": {"tree": -1}}, ["1#1"])
	var fenced := _row_of("grass", {Vector3i(1, 0, 0): "NotWalkable"})
	doubts(fenced, "terrain:NotWalkable", [at(1)], ["1#1"])


func test_thin_floors_on_two_levels() -> void:
	var floors := _row_of("floor", {Vector3i(1, 1, 0): "floor"})
	floors.mesh_library.set_item_mesh(0, PlaneMesh.new())
	_suggests_levels(floors, [Vector3i(1, 0, 0), Vector3i(1, 1, 0)])


func _suggests_levels(source: Node, column: Array) -> void:
	var result := refused(board, import.bind(source), "AMBIGUOUS_MAP")
	check_has(result.doubts[0], {"name": "surfaces", "cells": [at(1)]})
	ok(import(source, result.mapping))
	check_eq(board.as_3i().get_column(column[0]), column)


func _row_of(item: String, more := {}) -> Node:
	var items := {Vector3i(0, 0, 0): item, Vector3i(1, 0, 0): item, Vector3i(2, 0, 0): item}
	return Boards.grid_map(self, items.merged(more, true))
