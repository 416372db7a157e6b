extends "res://tests/support/board_case.gd"
## Tile maps from four public projects. Each range has a known size and sum of AP.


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


func _open(folder: String) -> Node:
	var scene := (load("res://tilemaps/%s/map.tscn" % folder) as PackedScene).instantiate()
	add_child(scene)
	return scene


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
