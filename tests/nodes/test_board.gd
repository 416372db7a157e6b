extends "board_case.gd"

var _cells_in_ready := 0


func _ready() -> void:
	_cells_in_ready = moves.get_cells().size()


func test_the_board_is_ready_before_its_parent() -> void:
	check_eq(_cells_in_ready, 96)
	check_eq(board._get_configuration_warnings(), [])


func test_rebuild_applies_the_mapping_and_rules_to_the_same_object() -> void:
	ground.tile_set.set_custom_data_layer_name(0, "biome")
	board.mapping = TerrainMapping.new()
	board.mapping.terrain_layer = "biome"
	board.rules = MovementRules.new()
	board.rules.diagonals = "always"
	check_has(board.rebuild(), {"ok": true, "cell_count": 96})
	check(board.moves == moves)
	check_eq(moves.get_cell(Vector2i.ZERO).terrain, "grass")
	check_eq(moves.get_rules().diagonals, "always")
	check(not moves.can_undo())


func test_a_refused_import_is_a_configuration_warning_and_changes_nothing() -> void:
	var before := moves.state_hash()
	board.mapping = TerrainMapping.new()
	board.mapping.cost_layer = "price"
	var refusal := board.rebuild()
	check_eq(refusal.reason, MoveReason.UNKNOWN_LAYER)
	check_eq(board._get_configuration_warnings(), [refusal.message])
	check_eq(moves.state_hash(), before)


func test_import_warnings_are_configuration_warnings_and_keep_the_units() -> void:
	moves.add_unit(1, Vector2i.ZERO, 5, {})
	ground.get_cell_tile_data(Vector2i.ZERO).set_custom_data("move_cost", 0)
	check_eq(board._get_configuration_warnings().size(), 1)
	check_eq(moves.unit_at(Vector2i.ZERO), 1)


func test_the_suggested_mapping_fills_in_a_copy_and_keeps_what_was_set() -> void:
	_add_walls()
	var shared := TerrainMapping.new()
	board.mapping = shared
	check_has(board.apply_suggested_mapping(), {"ok": true, "mapping": {"wall_layers": ["Walls"]}})
	check_eq([board.mapping.wall_layers, shared.wall_layers], [["Walls"], []])
	check_has(board.rebuild(), {"warnings": []})
	check_eq(moves.get_cell(Vector2i(2, 2)).move_cost, -1)
	board.mapping = shared
	shared.terrain_costs = {"grass": 3}
	board.apply_suggested_mapping()
	check_eq([board.mapping.wall_layers, board.mapping.terrain_costs], [["Walls"], {"grass": 3.0}])
	var filled := board.mapping
	check_eq([board.apply_suggested_mapping().notes, board.mapping], [[], filled])
	board.layers = []
	check_eq(board.apply_suggested_mapping().reason, MoveReason.INVALID_ARGUMENT)


func test_a_suggestion_that_clashes_with_the_mapping_is_left_out() -> void:
	_add_walls()
	board.mapping = TerrainMapping.new()
	board.mapping.ignored_layers = ["Walls"]
	check(board.apply_suggested_mapping().ok)
	check_eq([board.mapping.wall_layers, board.rebuild().ok], [[], true])


func test_a_board_without_layers_logs_an_error() -> void:
	var empty := TacticalMoveBoard.new()
	logged(add_child.bind(empty))
	check_eq(empty._get_configuration_warnings().size(), 1)
	empty.layers = [ground, null]
	check_eq(empty.rebuild().reason, MoveReason.INVALID_ARGUMENT)


func test_positions_follow_the_layers_transform() -> void:
	ground.position = Vector2(100, 50)
	ground.scale = Vector2(2, 2)
	check_eq(board.cell_to_global(Vector2i(-1, 2)), Vector2(84, 130))
	check_eq(board.global_to_cell(Vector2(84, 130)), Vector2i(-1, 2))


func test_a_large_unit_is_centred_on_its_footprint() -> void:
	moves.add_unit(1, Vector2i.ZERO, 5, {"size": Vector2i(2, 1)})
	check_eq(board.cell_to_global(Vector2i(3, 3), 1), Vector2(64, 56))
	check_eq(board.cell_to_global(Vector2i(3, 3), 99), Vector2(56, 56), "an unknown unit")


func test_polygons_match_the_engines_cells_in_every_shape() -> void:
	var cell := Vector2i(3, -1)
	ground.tile_set.tile_size = Vector2i(64, 48)
	for shape in 4:
		for axis in 2:
			ground.tile_set.tile_shape = shape as TileSet.TileShape
			ground.tile_set.tile_offset_axis = axis as TileSet.TileOffsetAxis
			var center := board.cell_to_global(cell)
			var note := "shape %d, axis %d" % [shape, axis]
			for corner in board.get_cell_polygon(cell):
				check(board.global_to_cell(center.lerp(corner, 0.9)) == cell, note)
				check(board.global_to_cell(center.lerp(corner, 1.1)) != cell, note)


func test_confirming_an_overlay_with_no_route_says_so() -> void:
	check("shows no route" in moves.confirm_move(1, {}).message)


func test_atlas_coordinates_written_as_godot_prints_them_are_warned_of() -> void:
	var mapping := {"terrain_from": "atlas_coords", "terrain_costs": {"(0, 0)": 2}}
	check('"0,0"' in moves.setup_from_tilemap_with(ground, mapping).warnings[0])


func _add_walls() -> void:
	var walls := ground.duplicate() as TileMapLayer
	walls.name = "Walls"
	walls.clear()
	walls.set_cell(Vector2i(2, 2), 7, Vector2i.ZERO)
	add_child(walls)
	board.layers = [ground, walls]


func test_rules_take_effect_at_once_and_the_units_stay() -> void:
	moves.add_unit(1, Vector2i.ZERO, 5, {})
	board.rules = MovementRules.new()
	board.rules.diagonals = "always"
	check_eq(moves.quote_move_to(1, Vector2i(1, 1)).path.size(), 2)
	var old_rules := board.rules
	board.rules = null
	old_rules.zoc_cost = 3
	check_has(moves.get_rules(), {"diagonals": "never", "zoc_cost": 0})
	check_eq(moves.get_unit_ids(), [1])


func test_reread_follows_the_paint_keeps_the_units_and_is_undone_in_one_step() -> void:
	var tiles := ground.tile_set.get_source(0) as TileSetAtlasSource
	var wall := tiles.create_alternative_tile(Vector2i.ZERO)
	tiles.get_tile_data(Vector2i.ZERO, wall).set_custom_data("move_cost", -1)
	moves.add_unit(1, Vector2i.ZERO, 5, {})
	moves.set_edge_blocked(Vector2i(5, 5), Vector2i(5, 6), true)
	moves.add_link(Vector2i(5, 5), Vector2i(9, 1), 1)
	var before := moves.save_state()
	ground.set_cell(Vector2i(1, 0), 0, Vector2i.ZERO, wall)
	ground.set_cell(Vector2i(40, 0), 0, Vector2i.ZERO)
	ground.erase_cell(Vector2i(5, 5))
	check(board.reread([Vector2i(1, 0)]).ok)
	check_eq(
		[moves.get_cell(Vector2i(1, 0)).move_cost, moves.get_cell(Vector2i(5, 5)).ok], [-1, true]
	)
	moves.undo()
	check(board.reread().ok)
	check_eq([moves.get_cells().size(), moves.get_cell(Vector2i(5, 5)).ok], [96, false])
	check_eq(moves.get_unit_ids(), [1])
	check(MoveTransaction.new().load_state(moves.save_state()).ok)
	moves.undo()
	check_eq(moves.save_state(), before)
	ground.erase_cell(Vector2i.ZERO)
	check_eq([board.reread().reason, moves.save_state()], [MoveReason.TARGET_OCCUPIED, before])


func test_a_doubt_is_a_configuration_warning_and_an_error_in_a_running_game() -> void:
	_add_walls()
	var doubted := TacticalMoveBoard.new()
	doubted.layers = board.layers
	logged(add_child.bind(doubted))
	var warning := doubted._get_configuration_warnings()[0]
	check(warning.begins_with("Click Suggest") and warning.ends_with(doubted.rebuild().message))
	check("has no map" in doubted.moves.add_unit(1, Vector2i.ZERO, 5, {}).message)
	check(doubted.rebuild().message.ends_with('{"wall_layers": ["Walls"]}'))


func test_editing_one_rule_or_rebuilding_keeps_the_other_rules() -> void:
	board.rules = MovementRules.new()
	moves.set_rules({"fog": true, "vision": 2})
	board.rules.diagonals = "always"
	check_has(moves.get_rules(), {"fog": true, "diagonals": "always"})
	board.rules.opaque_terrains.append("forest")
	check(board.rebuild().ok)
	check_has(moves.get_rules(), {"fog": true, "opaque_terrains": ["forest"]})
	board.rules.fog = false
	check_has(moves.get_rules(), {"fog": false, "vision": 2})
	board.rules = MovementRules.new()
	check_has(moves.get_rules(), {"diagonals": "never", "vision": 5})


func test_reread_replaces_only_the_listed_cells_or_those_whose_tiles_changed() -> void:
	moves.set_cell(Vector2i(1, 0), "mud", 3)
	moves.set_height(Vector2i(2, 0), 1)
	moves.set_cell(Vector2i(-1, 0), "ledge", 1)
	moves.set_cell_data(Vector2i(-1, 0), "loot", 5)
	var before := [moves.save_state(), moves.get_board_revision()]
	check(board.reread([]).ok and board.reread().ok)
	check_eq([moves.save_state(), moves.get_board_revision()], before)
	ground.erase_cell(Vector2i(5, 5))
	check(board.reread().ok)
	check_eq(
		[moves.get_cell(Vector2i(5, 5)).ok, moves.get_cell(Vector2i(1, 0)).terrain], [false, "mud"]
	)
	moves.set_cell(Vector2i(5, 5), "plank", 1)
	check(board.reread().ok and board.reread([Vector2i(1, 0)]).ok)
	check_eq(
		[moves.get_cell(Vector2i(5, 5)).ok, moves.get_cell(Vector2i(1, 0)).terrain], [true, "grass"]
	)
	check_eq(moves.get_cell_data(Vector2i(-1, 0), "loot"), 5)


func test_a_height_that_is_appended_to_the_mapping_is_read() -> void:
	board.mapping = TerrainMapping.new()
	board.mapping.layer_heights.append(1)
	check(board.rebuild().ok)
	check_eq(moves.get_cell(Vector2i.ZERO).height, 1)
	var packed := PackedFloat64Array([2.0])
	board.mapping.layer_heights = packed
	packed = board.mapping.layer_heights
	check(board.rebuild().ok)
	check_eq([moves.get_cell(Vector2i.ZERO).height, packed], [2, [2]])
