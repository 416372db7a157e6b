extends "res://tests/support/import_case.gd"
## A remedy settles its own doubt and no other, and a guess says that it is a guess.


func test_a_ring_of_floor_is_never_swapped_with_the_void() -> void:
	var tiles := Boards.tile_set({"type": TYPE_INT}, [{}, {"type": 1}])
	var ring := layer("Map", tiles, ["00100", "0   0", "0   0", "0   0", "00000"])
	mentions(_as_suggested(ring).warnings, "is not read, and has the values 0, 1")
	check_eq(picture()[1], "1   1")
	ok(import(ring, {"tile_costs": {"0:1,0": -1}}), {"warnings": []})


func test_reading_a_flag_does_not_open_a_layer_named_walls() -> void:
	var tiles := Boards.tile_set(
		{"blocks_movement": TYPE_BOOL}, [{}, {}, {"blocks_movement": true}]
	)
	var layers := [
		layer("Floor", tiles, ["0000"]),
		layer("Walls", tiles, [" 1"]),
		layer("Objects", tiles, ["  2"])
	]
	check_eq([_as_suggested(layers).warnings, picture()], [[], ["1##1"]])
	check(advises(layers, "wall_layers", {"blocked_layer": "blocks_movement"}).ok)


func test_numbers_that_are_not_read_are_named_under_any_mapping() -> void:
	var data := [1.0, -1.0, 1.0, 5.0].map(func(value): return {"passability": value})
	var tiles := give_collision(Boards.tile_set({"passability": TYPE_FLOAT}, data), 3)
	var painted := layer("A", tiles, ["0123"])
	var result := _as_suggested(painted)
	mentions(result.warnings, "is not read, and has the values -1, 1, 5")
	check_eq(result.warning_cells, [at(1), at(3)])
	advises(painted, "passability", {"terrain_from": "nothing", "collision_blocks": true})
	reads_as(painted, {"cost_layer": "passability", "dismissed": ["collision"]}, ["1#15"])
	reads_as(painted, {"tile_costs": {"0:1,0": -1, "0:3,0": 5}}, ["1#15"])


func test_a_backdrop_that_is_read_as_floor() -> void:
	for tiles: TileSet in [bare(2), priced()]:
		var level := Node2D.new()
		add_child(level)
		var layers := [
			layer("VoidLayer", tiles, ["00000"], level),
			layer("Ground", tiles, [" 00"], level),
			layer("Walls", tiles, ["   1"], level)
		]
		var result := _as_suggested(layers)
		mentions(result.warnings, "backdrop")
		check_eq(result.warning_cells, [ORIGIN, at(4)])
		reads_as(layers, {"wall_layers": ["Walls"], "ignored_layers": ["VoidLayer"]}, ["11#"])


func test_decoration_that_prices_a_cell() -> void:
	var tiles := priced([{"move_cost": 3}])
	var layers := [layer("ground", tiles, ["000"]), layer("decoration", tiles, ["120"])]
	var result := _as_suggested(layers)
	mentions(result.warnings, "Decoration")
	check_eq(result.warning_cells, [at(1)])
	reads_as(layers, {"ignored_layers": ["decoration"]}, ["111"])
	reads_as(layers, {"tile_costs": {"0:2,0": 3}}, ["131"])


func test_an_item_that_is_a_thin_wall_at_the_side_of_its_cell() -> void:
	var items := {Vector3i.ZERO: "floor", Vector3i(1, 0, 0): "floor", Vector3i(1, 1, 0): "wall"}
	var level := Boards.grid_map(self, items)
	level.cell_size = Vector3.ONE
	var item: int = level.mesh_library.find_item_by_name("wall")
	var sheet := BoxMesh.new()
	sheet.size = Vector3(1, 1, 0.1)
	level.mesh_library.set_item_mesh(item, sheet)
	check_eq(_as_suggested(level).warnings, [], "a wall through the middle does close its cell")
	level.mesh_library.set_item_mesh_transform(item, Transform3D(Basis(), Vector3(0, 0, 0.45)))
	var turned: int = level.get_orthogonal_index_from_basis(Basis(Vector3.UP, -PI / 2.0))
	level.set_cell_item(Vector3i(1, 1, 0), item, turned)
	doubts(level, "item:wall", [at(1)], ["11"])
	check_has(board.get_edge(at(0), at(1)), {"blocked": true})


func test_a_guess_stays_a_warning_until_it_is_dismissed() -> void:
	var walls := layer("Walls", bare(), ["000", "0 0", "000"])
	var suggestion := ok(board.suggest_mapping(walls))
	mentions(suggestion.notes, "guessed from the shape")
	check_eq(advises(walls, "guessed from the shape", suggestion.mapping).warnings.size(), 1)
	reads_as(walls, suggestion.mapping.merged({"dismissed": ["guess"]}), ["###", "#1#", "###"])


func test_a_doubt_with_no_remedy_stays_a_warning() -> void:
	var tiles := give_collision(bare(2), 1)
	var painted := layer("A", tiles, ["01"])
	painted.set_cell(ORIGIN, 0, at(1), tiles.get_source(0).create_alternative_tile(at(1)))
	mentions(_as_suggested(painted).warnings, "Alternatives")


func test_a_layer_that_says_nothing_is_mentioned_after_the_walls_are_read() -> void:
	var tiles := bare()
	var layers := [
		layer("Ground", tiles, ["0000"]),
		layer("Walls", tiles, [" 0"]),
		layer("Trees", tiles, ["  0"]),
		layer("Flowers", tiles, ["0"])
	]
	check_eq(_as_suggested(layers).warning_cells, [at(2)])


func _as_suggested(source: Variant) -> Dictionary:
	return ok(import(source, ok(board.suggest_mapping(source)).mapping))
