extends RefCounted
## The scene that the examples in the README and the manual run in.

const TILE_SIZE := Vector2i(16, 16)
const GROUND_SIZE := Vector2i(12, 8)


## Gives an example's node the children that examples refer to, before it enters the tree.
static func furnish(node: Node) -> void:
	node.add_child(_ground())


## Adds the nodes of the tutorial or, under a Node3D, those of the 3D example.
static func add_helper_nodes(level: Node) -> void:
	var children := _nodes_in_3d() if level is Node3D else _nodes_in_2d(level.get_node("Ground"))
	children.Overlay.board = children.Board
	children.Walker.board = children.Board
	children.Cursor = TacticalMoveCursor.new()
	children.Cursor.board = children.Board
	for child_name: String in children:
		children[child_name].name = child_name
		level.add_child(children[child_name])


## Makes units of the sprites that [method add_helper_nodes] added: two of team 0, and an enemy.
static func add_unit_nodes(level: Node) -> void:
	for piece: String in ["Hero", "Guard"] if level is Node3D else ["Hero", "Ally", "Enemy"]:
		var unit := TacticalMoveUnit.new()
		unit.team = int(piece in ["Guard", "Enemy"])
		level.get_node(piece).add_child(unit)


static func _nodes_in_2d(ground: TileMapLayer) -> Dictionary:
	var board := TacticalMoveBoard.new()
	board.layers = [ground]
	var hud := CanvasLayer.new()
	hud.add_child(Label.new())
	hud.get_child(0).name = "Message"
	var ally := Sprite2D.new()
	ally.position = ground.map_to_local(Vector2i(0, 2))
	var enemy := Sprite2D.new()
	enemy.position = ground.map_to_local(Vector2i(9, 0))
	return {
		"Board": board,
		"Overlay": TacticalMoveOverlay.new(),
		"Hero": Sprite2D.new(),
		"Ally": ally,
		"Enemy": enemy,
		"Walker": TacticalMoveWalker.new(),
		"Hud": hud,
	}


## The same field of blocks, with a wall two blocks high at (0, 1) and a guard at (7, 0).
static func _nodes_in_3d() -> Dictionary:
	var grid_map := GridMap.new()
	grid_map.mesh_library = MeshLibrary.new()
	grid_map.mesh_library.create_item(0)
	for y in GROUND_SIZE.y:
		for x in GROUND_SIZE.x:
			grid_map.set_cell_item(Vector3i(x, 0, y), 0)
	for height: int in [1, 2]:
		grid_map.set_cell_item(Vector3i(0, height, 1), 0)
	var board := TacticalMoveBoard3D.new()
	board.grid_map = grid_map
	var camera := Camera3D.new()
	camera.transform = Transform3D(Basis(Vector3.RIGHT, -PI / 2.0), Vector3(8, 30, 4))
	var guard := Node3D.new()
	guard.position = grid_map.map_to_local(Vector3i(7, 1, 0))
	return {
		"GridMap": grid_map,
		"Camera3D": camera,
		"Board": board,
		"Overlay": TacticalMoveOverlay3D.new(),
		"Walker": TacticalMoveWalker3D.new(),
		"Hero": Node3D.new(),
		"Guard": guard,
	}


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
