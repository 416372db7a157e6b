extends RefCounted
## Boards from a few lines of ASCII, and TileSets built in code.

## The terrain and cost of each character. A space is off the map.
const LEGEND := {
	".": ["grass", 1],
	"f": ["forest", 2],
	"s": ["swamp", 3],
	"r": ["road", 0.25],
	"0": ["portal", 0],
	"~": ["water", -1],
	"#": ["wall", -1],
}
const TILE_SIZE := 16
const HEX := {"tile_shape": TileSet.TILE_SHAPE_HEXAGON}


## The cells for setup(), with the first character of the first row at [param origin].
static func cells(rows: Array, origin := Vector2i.ZERO) -> Dictionary:
	var records := {}
	for y in rows.size():
		var row: String = rows[y]
		for x in row.length():
			if row[x] != " ":
				var entry: Array = LEGEND[row[x]]
				records[origin + Vector2i(x, y)] = {"terrain": entry[0], "move_cost": entry[1]}
	return records


## A square board under [param rules].
static func ascii(rows: Array, rules := {}) -> MoveTransaction:
	var board := MoveTransaction.new()
	board.set_rules(rules)
	board.setup(cells(rows))
	return board


## A square board with unit 1 on (0, 0).
static func with_unit(rows: Array, ap: int, profile: Variant = {}, rules := {}) -> MoveTransaction:
	var board := ascii(rows, rules)
	board.add_unit(1, Vector2i.ZERO, ap, profile)
	return board


## Rows of plain grass.
static func grass(width: int, height: int) -> Array:
	var rows := []
	rows.resize(height)
	rows.fill(".".repeat(width))
	return rows


## Rows of characters drawn from [param mix].
static func random_rows(rng: RandomNumberGenerator, side: int, mix := ".....ffs#") -> Array:
	var rows := []
	for y in side:
		var row := ""
		for x in side:
			row += mix[rng.randi() % mix.length()]
		rows.append(row)
	return rows


static func seeded(number: int) -> RandomNumberGenerator:
	var rng := RandomNumberGenerator.new()
	rng.seed = number
	return rng


## Cells from a flat list of coordinates: x, y, x, y and so on.
static func path(coordinates: Array) -> Array[Vector2i]:
	var result: Array[Vector2i] = []
	for index in range(0, coordinates.size(), 2):
		result.append(Vector2i(coordinates[index], coordinates[index + 1]))
	return result


## Cells of row 0, from their columns.
static func along(columns: Array) -> Array[Vector2i]:
	var result: Array[Vector2i] = []
	for x: int in columns:
		result.append(Vector2i(x, 0))
	return result


## A TileSet whose [param layers] map names to types. Source 0 has a tile at (i, 0) with the custom
## data of each Dictionary in [param tiles].
static func tile_set(layers: Dictionary, tiles: Array) -> TileSet:
	var result := TileSet.new()
	for layer_name: String in layers:
		var index := result.get_custom_data_layers_count()
		result.add_custom_data_layer()
		result.set_custom_data_layer_name(index, layer_name)
		result.set_custom_data_layer_type(index, layers[layer_name])
	var atlas := TileSetAtlasSource.new()
	var image := Image.create_empty(TILE_SIZE * tiles.size(), TILE_SIZE, false, Image.FORMAT_L8)
	atlas.texture = ImageTexture.create_from_image(image)
	result.add_source(atlas, 0)
	for index in tiles.size():
		atlas.create_tile(Vector2i(index, 0))
		var data := atlas.get_tile_data(Vector2i(index, 0), 0)
		for layer_name: String in tiles[index]:
			data.set_custom_data(layer_name, tiles[index][layer_name])
	return result


## A new child of [param parent], painted from rows of tile numbers. A space is left unpainted.
static func paint(
	parent: Node, tiles: TileSet, rows: Array, origin := Vector2i.ZERO
) -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.tile_set = tiles
	for y in rows.size():
		var row: String = rows[y]
		for x in row.length():
			if row[x] != " ":
				layer.set_cell(origin + Vector2i(x, y), 0, Vector2i(int(row[x]), 0))
	parent.add_child(layer)
	return layer


## A board of grass with a height for each number in [param rows].
static func hills(rows: Array, grid := {}) -> MoveTransaction:
	var records := {}
	for y in rows.size():
		for x in rows[y].size():
			records[Vector2i(x, y)] = {"terrain": "grass", "height": rows[y][x]}
	var board := MoveTransaction.new()
	board.setup_with(records, grid.merged({"heights": true}))
	return board


## A new child of [param parent], with an item of some name at each Vector3i of [param items].
static func grid_map(parent: Node, items: Dictionary) -> Node:
	var library: Resource = ClassDB.instantiate("MeshLibrary")
	var node: Node = ClassDB.instantiate("GridMap")
	node.mesh_library = library
	for place: Vector3i in items:
		if library.find_item_by_name(items[place]) < 0:
			var id: int = library.get_last_unused_item_id()
			library.create_item(id)
			library.set_item_name(id, items[place])
		node.set_cell_item(place, library.find_item_by_name(items[place]))
	parent.add_child(node)
	return node


## Fills [param board] with units of one team, and returns orders that shuffle them all.
static func crowd(board: MoveTransaction, side: int, units: int) -> Array:
	var rng := seeded(units)
	board.setup(cells(random_rows(rng, side, ".......#")))
	var open := board.distance_field([Vector2i.ONE, Vector2i(5, 5)], {}).get_cells()
	var targets := open.duplicate()
	var orders := []
	for id in range(1, units + 1):
		board.add_unit(id, open.pop_at(rng.randi() % open.size()), 999, {})
		orders.append({"unit_id": id, "target_cell": targets.pop_at(rng.randi() % targets.size())})
	return orders
