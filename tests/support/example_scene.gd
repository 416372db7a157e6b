extends RefCounted
## The scene that the examples in the README and the manual run in.

const TILE_SIZE := Vector2i(16, 16)
const GROUND_SIZE := Vector2i(12, 8)


## Gives an example's node the children that examples refer to, before it enters the tree.
static func furnish(node: Node) -> void:
	node.add_child(_ground())


static func _ground() -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.name = "Ground"
	layer.tile_set = _grass_tile_set()
	for y in GROUND_SIZE.y:
		for x in GROUND_SIZE.x:
			layer.set_cell(Vector2i(x, y), 0, Vector2i.ZERO)
	return layer


static func _grass_tile_set() -> TileSet:
	var tile_set := TileSet.new()
	tile_set.tile_size = TILE_SIZE
	_add_data_layer(tile_set, "terrain", TYPE_STRING)
	_add_data_layer(tile_set, "move_cost", TYPE_INT)

	var image := Image.create_empty(TILE_SIZE.x, TILE_SIZE.y, false, Image.FORMAT_RGB8)
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(image)
	atlas.texture_region_size = TILE_SIZE
	tile_set.add_source(atlas, 0)
	atlas.create_tile(Vector2i.ZERO)

	var grass := atlas.get_tile_data(Vector2i.ZERO, 0)
	grass.set_custom_data("terrain", "grass")
	grass.set_custom_data("move_cost", 1)
	return tile_set


static func _add_data_layer(tile_set: TileSet, layer_name: String, type: Variant.Type) -> void:
	var index := tile_set.get_custom_data_layers_count()
	tile_set.add_custom_data_layer()
	tile_set.set_custom_data_layer_name(index, layer_name)
	tile_set.set_custom_data_layer_type(index, type)
