extends RefCounted
## One level, built in each of the ways in which games build levels. Two ramps lead to a bridge, and
## a thin wall with a doorway crosses the yard.

const Boards := preload("boards.gd")
const SIZE := Vector2i(9, 6)
const MUD := Vector3i(0, 0, 4)
const UNDER := Vector3i(4, 0, 2)
const DECK := Vector3i(4, 2, 2)
const DOORWAY := Vector3i(6, 0, 3)
const RAMPS := [Vector3i(1, 1, 1), Vector3i(3, 2, 1)]
const BLOCKS := [
	Vector3i(2, 1, 1),
	Vector3i(3, 1, 1),
	Vector3i(4, 1, 1),
	Vector3i(4, 2, 1),
	Vector3i(4, 1, 4),
	Vector3i(4, 2, 4),
	DECK,
	Vector3i(4, 2, 3)
]
## The same as boxes, which overlap and reach into the ground as a quick blockout does.
const BOXES := {
	"Ground": AABB(Vector3(0, -1, 0), Vector3(9, 1, 6)),
	"Mud": AABB(Vector3(0, -0.5, 4), Vector3(1, 0.502, 1)),
	"Step": AABB(Vector3(2, -1, 1), Vector3(3, 2, 1)),
	"North": AABB(Vector3(4, 0, 1), Vector3(1, 2, 1)),
	"South": AABB(Vector3(4, -0.2, 4), Vector3(1, 2.2, 1)),
	"Bridge": AABB(Vector3(4, 1, 1.2), Vector3(1, 1, 3.6)),
	"Wall": AABB(Vector3(6.9, 0, 0), Vector3(0.2, 2, 3)),
	"Lintel": AABB(Vector3(6.9, 1.6, 3), Vector3(0.2, 0.4, 1)),
	"Fence": AABB(Vector3(6.9, 0, 4), Vector3(0.2, 2, 2)),
}
const PRICES := {"terrain": "mud", "move_cost": 3}
const KINDS := ["boxes", "triangles", "csg", "grid_map", "layers", "sorted_layers"]
const STONE := Color8(150, 150, 150)


## A level whose children include a Board. It is not in the tree yet.
static func build(kind: String) -> Node:
	var level: Node = Node2D.new() if kind.ends_with("layers") else Node3D.new()
	var board: Node = TacticalMoveBoard.new() if level is Node2D else TacticalMoveBoard3D.new()
	board.name = "Board"
	board.mapping = TerrainMapping.new()
	board.mapping.surface = "all"
	if level is Node2D:
		_add_layers(level, board, kind == "sorted_layers")
	elif kind == "grid_map":
		_add_grid_map(level, board)
	else:
		board.bounds = AABB(Vector3(0, -1, 0), Vector3(SIZE.x, 5, SIZE.y))
		_add_shapes(level, kind)
	level.add_child(board)
	return level


## Gives a level a Walker, an Overlay, a Cursor and a Camera.
static func furnish(level: Node) -> void:
	var nodes := {"Cursor": TacticalMoveCursor.new()}
	if level is Node2D:
		nodes.merge({"Overlay": TacticalMoveOverlay.new(), "Walker": TacticalMoveWalker.new()})
		level.position = Vector2(480, 160)
	else:
		nodes.merge({"Overlay": TacticalMoveOverlay3D.new(), "Walker": TacticalMoveWalker3D.new()})
		nodes.Camera = Camera3D.new()
		nodes.Camera.fov = 45.0
		nodes.Camera.transform = Transform3D(Basis(), Vector3(-1, 9, 8)).looking_at(
			Vector3(4, 0, 3)
		)
	for title: String in nodes:
		nodes[title].name = title
		level.add_child(nodes[title])


static func paint(color: Color) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.albedo_color = color
	return material


static func _box(size: Vector3, color := STONE) -> Mesh:
	var mesh := BoxMesh.new()
	mesh.size = size
	mesh.material = paint(color)
	return mesh


static func _ramp() -> Mesh:
	var mesh := PrismMesh.new()
	mesh.left_to_right = 1.0
	mesh.material = paint(STONE)
	return mesh


static func _add_shapes(level: Node, kind: String) -> void:
	var parts := {}
	for title: String in BOXES:
		var color := STONE.darkened(0.3) if title in ["Wall", "Lintel", "Fence"] else STONE
		parts[title] = [_box(BOXES[title].size, color), BOXES[title].get_center()]
	for ramp: Vector3i in RAMPS:
		parts["Ramp%d" % ramp.x] = [_ramp(), Vector3(ramp) + Vector3(0.5, -0.5, 0.5)]
	for title: String in parts:
		var mesh: Mesh = parts[title][0]
		var part: Node3D = ClassDB.instantiate("CSGMesh3D" if kind == "csg" else "MeshInstance3D")
		var collider := part
		part.mesh = mesh
		part.position = parts[title][1]
		part.name = title
		if kind == "csg":
			part.use_collision = true
		else:
			collider = StaticBody3D.new()
			var shape := CollisionShape3D.new()
			shape.shape = (
				mesh.create_convex_shape() if kind == "boxes" else mesh.create_trimesh_shape()
			)
			collider.add_child(shape)
			part.add_child(collider)
		for key: String in PRICES if title == "Mud" else {}:
			collider.set_meta(key, PRICES[key])
		level.add_child(part)


static func _add_grid_map(level: Node, board: Node) -> void:
	var items := {}
	for index in SIZE.x * SIZE.y:
		items[Vector3i(index % SIZE.x, 0, floori(float(index) / SIZE.x))] = "stone"
	for z in SIZE.y:
		items[Vector3i(DOORWAY.x, 1, z)] = "fence"
	items.erase(DOORWAY + Vector3i.UP)
	items[MUD] = "mud"
	BLOCKS.map(func(block): items[block] = "stone")
	RAMPS.map(func(ramp): items[ramp] = "ramp")
	board.grid_map = Boards.grid_map(level, items)
	board.grid_map.cell_size = Vector3.ONE
	board.grid_map.position.y = -1.0
	var library: Resource = board.grid_map.mesh_library
	var fence := _box(Vector3(0.1, 1, 1), STONE.darkened(0.3))
	var meshes := {
		"stone": _box(Vector3.ONE), "mud": _box(Vector3.ONE), "ramp": _ramp(), "fence": fence
	}
	for title: String in meshes:
		library.set_item_mesh(library.find_item_by_name(title), meshes[title])
	var at_the_side := Transform3D(Basis(), Vector3.RIGHT * 0.45)
	library.set_item_mesh_transform(library.find_item_by_name("fence"), at_the_side)
	board.mapping.terrain_costs = {"mud": 3}
	board.mapping.terrain_heights = {"ramp": -0.5}
	board.mapping.edge_items = ["fence"]


## Square tiles seen from above or, y-sorted, isometric blocks. Neither has ramps or the wall.
static func _add_layers(level: Node, board: Node, is_sorted: bool) -> void:
	var tile_set := TileSet.new()
	tile_set.tile_size = Vector2i(96, 48) if is_sorted else Vector2i(64, 64)
	if is_sorted:
		tile_set.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
		tile_set.tile_layout = TileSet.TILE_LAYOUT_DIAMOND_DOWN
	var atlas := TileSetAtlasSource.new()
	var image := (
		_block_image() if is_sorted else Image.create_empty(64, 64, false, Image.FORMAT_RGBA8)
	)
	if not is_sorted:
		image.fill(STONE.darkened(0.2))
		image.fill_rect(Rect2i(1, 1, 62, 62), STONE)
	atlas.texture = ImageTexture.create_from_image(image)
	atlas.texture_region_size = image.get_size()
	atlas.create_tile(Vector2i.ZERO)
	tile_set.add_source(atlas, 0)
	level.y_sort_enabled = is_sorted
	board.mapping.layer_heights = [0, 1, 2]
	board.print_warnings = false
	for height in 3:
		var layer := TileMapLayer.new()
		layer.tile_set = tile_set
		layer.y_sort_enabled = is_sorted
		if is_sorted:
			layer.position.y = -40 * height
			layer.y_sort_origin = 41 * height
		else:
			layer.z_index = height
		for index in SIZE.x * SIZE.y:
			var cell := Vector3i(index % SIZE.x, height, floori(float(index) / SIZE.x))
			if height == 0 or cell in BLOCKS:
				layer.set_cell(Vector2i(cell.x, cell.z), 0, Vector2i.ZERO)
		level.add_child(layer)
		board.layers.append(layer)


## A block 40 pixels high, whose top is in the middle of the image.
static func _block_image() -> Image:
	var image := Image.create_empty(96, 128, false, Image.FORMAT_RGBA8)
	for x in 96:
		var half := 24 - int(absf(x - 47.5) / 2.0)
		image.fill_rect(Rect2i(x, 64, 1, half + 40), STONE.darkened(0.3 if x < 48 else 0.45))
		image.fill_rect(Rect2i(x, 64 - half, 1, 2 * half), STONE)
	return image
