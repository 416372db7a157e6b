extends "res://tests/support/child_script.gd"
## Pictures of levels that are built as games build them. It reports `faults`, and the `samples` of
## the default look that every renderer should agree on.

const Yard := preload("res://tests/support/yard.gd")
const GRASS := Color8(92, 160, 72)
const EARTH := Color8(130, 96, 60)
const RAISED := Vector2i(3, 3)

var faults := []
var samples := {}
var level: Node
var board: Node
var overlay: Node
var walker: Node
var moves: MoveTransaction
var _folder := ""


func _run(settings: Dictionary) -> Dictionary:
	_folder = settings.folder
	RenderingServer.set_default_clear_color(Color.BLACK)
	await process_frame
	await _check_the_tiers()
	await _check_the_hills()
	for kind: String in ["csg", "grid_map", "layers", "sorted_layers"]:
		await _check_the_bridge(kind)
	var is_vulkan := RenderingServer.get_rendering_device() != null
	return {"faults": faults, "samples": samples, "is_vulkan": is_vulkan}


## Cells (3, 3) to (4, 4) are a tier. The hero is tall, and has a foot below its origin.
func _check_the_tiers() -> void:
	level = Node2D.new()
	level.y_sort_enabled = true
	level.position = Vector2(560, 150)
	board = TacticalMoveBoard.new()
	board.mapping = TerrainMapping.new()
	board.mapping.layer_heights = [0, 1]
	for height in 2:
		board.layers.append(_iso_layer(height, range(3, 5) if height == 1 else range(8)))
	var hero := Polygon2D.new()
	hero.polygon = [Vector2(-7, 4), Vector2(-7, -80), Vector2(7, -80), Vector2(7, 4)]
	hero.color = Color.MAGENTA
	hero.position = board.layers[0].map_to_local(Vector2i(5, 3))
	_start(TacticalMoveOverlay.new(), TacticalMoveWalker.new(), hero)
	await _sample_the_look("2D", Vector2i(6, 4), Vector2i(0, 7))
	root.use_hdr_2d = true
	await _sample_the_look("2D in HDR", Vector2i(6, 4), Vector2i(0, 7))
	root.use_hdr_2d = false

	overlay.range_color = Color.BLUE
	var image := await _picture("tiers")
	for cell: Vector2i in [Vector2i(6, 4), RAISED, Vector2i(4, 4)]:
		_expect(image, board.cell_to_global(cell), Color.BLUE, "the range on %s" % cell)
	_expect(image, board.cell_to_global(Vector2i(4, 4)) + Vector2(9, 36), EARTH, "a bare cliff")
	walker.set_process(false)
	var path := [
		Vector2i(5, 3), Vector2i(4, 3), RAISED, Vector2i(3, 4), Vector2i(3, 5), Vector2i(3, 6)
	]
	moves.confirm_move(1, moves.quote_move(1, path))
	for fifth in 25:
		walker._process(0.2 * walker.seconds_per_step + 0.0001)
		image = await _picture()
		for y: int in [2, -40, -78]:
			_expect(image, hero.global_position + Vector2(0, y), Color.MAGENTA, "step %d" % fifth)
	moves.place_unit(1, Vector2i(2, 2))
	moves.set_rules({"fog": true, "vision": 0})
	overlay.unit_id = 0
	overlay.unexplored_color = Color.ORANGE
	image = await _picture("tiers under fog")
	_expect(image, hero.global_position + Vector2(0, -78), Color.MAGENTA, "a head above the fog")
	_expect(image, hero.global_position + Vector2(0, 3), Color.ORANGE, "feet behind the tier")
	_expect(image, board.cell_to_global(Vector2i(4, 4)) + Vector2(9, 36), Color.ORANGE, "a cliff")
	await _check_the_night(hero)
	level.free()


func _check_the_night(hero: Node2D) -> void:
	var night := CanvasModulate.new()
	night.color = Color(0.05, 0.05, 0.1)
	level.add_child(night)
	moves.set_rules({"fog": false})
	moves.place_unit(1, Vector2i(7, 0))
	moves.refresh_ap(1)
	overlay.unit_id = 1
	overlay.route_color = Color.GREEN
	overlay.font_size = 40
	overlay.show_route(Vector2i(7, 3))
	var image := await _picture("night")
	var end: Vector2 = board.cell_to_global(Vector2i(7, 3))
	_expect(image, end, Color.GREEN, "the route at night")
	var is_lit := func(x): return _is_near(_pixel(image, end + Vector2(x, -62)), Color.GREEN)
	if not range(-50, 50).any(is_lit):
		faults.append("the price at night")
	night.free()
	physics_interpolation = true
	Engine.physics_ticks_per_second = 1
	await _picture()
	moves.place_unit(1, Vector2i(0, 7))
	overlay.range_material = CanvasItemMaterial.new()
	level.position.x += 40.0
	level.reset_physics_interpolation()
	image = await _picture()
	_expect(image, hero.global_position + Vector2(0, -40), Color.MAGENTA, "with interpolation")
	_expect(image, board.cell_to_global(Vector2i(1, 6)), Color.WHITE, "the game's own material")
	physics_interpolation = false
	Engine.physics_ticks_per_second = 60


## A floor of blocks, with a ramp on (2, 1) and, turned, on (2, 3), a hill on (4, 2) and a tower.
func _check_the_hills() -> void:
	level = Node3D.new()
	var grid_map := GridMap.new()
	grid_map.cell_size = Vector3.ONE
	grid_map.mesh_library = MeshLibrary.new()
	var meshes := [BoxMesh.new(), PrismMesh.new(), SphereMesh.new()]
	meshes[1].left_to_right = 1.0
	for item in 3:
		meshes[item].material = StandardMaterial3D.new()
		meshes[item].material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
		meshes[item].material.albedo_color = GRASS
		grid_map.mesh_library.create_item(item)
		grid_map.mesh_library.set_item_name(item, ["block", "ramp", "hill"][item])
		grid_map.mesh_library.set_item_mesh(item, meshes[item])
	for index in 42:
		grid_map.set_cell_item(Vector3i(index % 7, 0, floori(index / 7.0)), 0)
	var turned := grid_map.get_orthogonal_index_from_basis(Basis(Vector3.UP, PI / 2.0))
	for item: Array in [[2, 1, 1, 0], [2, 3, 1, turned], [4, 2, 2, 0], [6, 0, 0, 0]]:
		grid_map.set_cell_item(Vector3i(item[0], 1, item[1]), item[2], item[3])
	var camera := Camera3D.new()
	camera.transform = Transform3D(Basis(Vector3.RIGHT, -1.1), Vector3(3.5, 6.5, 6))
	level.add_child(camera)
	level.add_child(grid_map)
	board = TacticalMoveBoard3D.new()
	board.grid_map = grid_map
	var hero := Node3D.new()
	hero.position = Vector3(0.5, 1, 1.5)
	_start(TacticalMoveOverlay3D.new(), TacticalMoveWalker3D.new(), hero)
	await _sample_the_look("3D", Vector2i(0, 4), Vector2i(5, 5))

	overlay.show_path([Vector2i(0, 1), Vector2i(1, 1), Vector2i(2, 1), Vector2i(3, 1)])
	overlay.range_color = Color.BLUE
	overlay.route_color = Color.RED
	overlay.font_size = 4
	var image := await _picture("hills")
	for shift: float in [-0.3, 0.0, 0.3]:
		var points := {
			Vector3(2.5 + shift, 1.5 + shift, 1.5): Color.RED,
			Vector3(2.5 + shift, 1.5 + shift, 1.8): Color.BLUE,
			Vector3(2.5, 1.5 + shift, 3.5 - shift): Color.BLUE,
			Vector3(4.5 + shift, 1.5 + sqrt(0.25 - shift * shift), 2.5): Color.BLUE,
		}
		for point: Vector3 in points:
			_expect(image, camera.unproject_position(point), points[point], "a mark at %s" % point)
	moves.set_rules({"fog": true, "vision": 0})
	moves.reveal(0, [Vector2i(6, 1)])
	overlay.unit_id = 0
	overlay.unexplored_color = Color.ORANGE
	camera.set_orthogonal(9.0, 0.01, 50.0)
	camera.transform = Transform3D(Basis(Vector3.RIGHT, -0.9), Vector3(3.5, 6, 0.7))
	camera.v_offset = -3.0
	image = await _picture("orthographic")
	_expect(image, camera.unproject_position(Vector3(6.5, 1.5, 1)), Color.ORANGE, "a near cliff")
	level.free()


## A hero walks under a bridge and stands on it. The fog of each floor is on that floor alone.
func _check_the_bridge(kind: String) -> void:
	level = Yard.build(kind)
	Yard.furnish(level)
	root.add_child(level)
	board = level.get_node("Board")
	overlay = level.get_node("Overlay")
	await board.map_ready()
	var under: Variant = board.cell_to_global(Yard.UNDER)
	var deck: Variant = board.cell_to_global(Yard.DECK)
	var place := func(point):
		return root.get_camera_3d().unproject_position(point) if point is Vector3 else point
	var hero := _small_hero()
	level.add_child(hero)
	level.get_node("Walker").set_sprite(1, hero)
	board.moves_3i.add_unit(1, Yard.DECK, 5, {})
	overlay.unit_id = 1
	overlay.show_route(Vector3i(2, 1, 1))
	var image := await _picture(kind + ", on the bridge")
	_expect(image, place.call(deck), Color.MAGENTA, kind + ": a unit on the deck")
	board.moves_3i.place_unit(1, Yard.UNDER)
	overlay.show_route(Vector3i(8, 0, 3))
	image = await _picture(kind + ", under the bridge")
	_expect(image, place.call(deck), Yard.STONE, kind + ": a deck over a unit and its range")
	board.top_level = 0
	image = await _picture(kind + ", cut away")
	_expect(
		image, place.call(under), Color.MAGENTA, kind + ": a unit under a deck that is cut away"
	)

	board.moves_3i.remove_unit(1)
	overlay.unexplored_color = Color.ORANGE
	board.moves.set_rules({"fog": true})
	for seen: Vector3i in [Yard.UNDER, Yard.DECK]:
		overlay.fog_color = Color.ORANGE
		overlay.seen_cells = [seen]
		for cell: Vector3i in [Yard.UNDER, Yard.DECK]:
			board.top_level = cell.y
			image = await _picture("%s, level %d seen, %d shown" % [kind, seen.y, cell.y])
			var color := Yard.STONE if cell == seen else Color.ORANGE
			_expect(
				image, place.call(board.cell_to_global(cell)), color, "%s: fog on %s" % [kind, cell]
			)
		# From the side, both floors are in one picture.
		if level is Node3D:
			var color := Yard.STONE if seen == Yard.UNDER else Color.ORANGE
			_expect(
				image, place.call(under + Vector3.LEFT * 0.3), color, kind + ": fog under the deck"
			)
	level.free()


func _small_hero() -> Node:
	if level is Node2D:
		var square := Polygon2D.new()
		square.polygon = [Vector2(-9, 9), Vector2(-9, -30), Vector2(9, -30), Vector2(9, 9)]
		square.color = Color.MAGENTA
		return square
	var ball := MeshInstance3D.new()
	ball.mesh = SphereMesh.new()
	ball.scale = Vector3.ONE * 0.6
	ball.material_override = Yard.paint(Color.MAGENTA)
	return ball


func _start(new_overlay: Node, new_walker: Node, hero: Node) -> void:
	overlay = new_overlay
	walker = new_walker
	moves = board.moves
	board.print_warnings = false
	hero.add_child(TacticalMoveUnit.new())
	hero.get_child(0).max_ap = 7
	overlay.unit_id = 1
	for node: Node in [board, overlay, hero, walker]:
		level.add_child(node)
	root.add_child(level)


## The default range on one cell, and the default fog on another.
func _sample_the_look(title: String, near: Vector2i, far: Vector2i) -> void:
	overlay.seen_cells = moves.get_cells().filter(func(cell): return cell != far)
	var image := await _picture(title)
	for cell: Vector2i in [near, far]:
		var point: Variant = board.cell_to_global(cell)
		if point is Vector3:
			point = root.get_camera_3d().unproject_position(point)
		samples["%s, %s" % [title, "range" if cell == near else "fog"]] = _pixel(image, point)
	overlay.seen_cells = null


func _iso_layer(height: int, places: Array) -> TileMapLayer:
	var image := Image.create_empty(96, 80, false, Image.FORMAT_RGBA8)
	for x in 96:
		var half := 24 - floori(absf(x - 47.5) / 2.0)
		image.fill_rect(Rect2i(x, 24 + half, 1, 32), EARTH)
		image.fill_rect(Rect2i(x, 24 - half, 1, 2 * half), GRASS)
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(image)
	atlas.texture_region_size = image.get_size()
	atlas.create_tile(Vector2i.ZERO)
	var layer := TileMapLayer.new()
	layer.tile_set = TileSet.new()
	layer.tile_set.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
	layer.tile_set.tile_layout = TileSet.TILE_LAYOUT_DIAMOND_DOWN
	layer.tile_set.tile_size = Vector2i(96, 48)
	layer.tile_set.add_source(atlas, 0)
	atlas.get_tile_data(Vector2i.ZERO, 0).texture_origin = Vector2i(0, -16)
	layer.y_sort_enabled = true
	layer.position.y = -32 * height
	layer.y_sort_origin = 33 * height
	for x: int in places:
		for y: int in places:
			layer.set_cell(Vector2i(x, y), 0, Vector2i.ZERO)
	level.add_child(layer)
	return layer


## With a title, the picture is also saved if there is a folder for it.
func _picture(title := "") -> Image:
	for _frame in 3 if title else 2:
		await RenderingServer.frame_post_draw
	var image := root.get_texture().get_image()
	if title and _folder:
		image.save_png(_folder.path_join(title + ".png"))
	return image


func _pixel(image: Image, point: Vector2) -> Color:
	var pixel := image.get_pixelv(root.get_final_transform() * point)
	var is_linear := image.get_format() in [Image.FORMAT_RGBH, Image.FORMAT_RGBAH]
	return pixel.linear_to_srgb() if is_linear else pixel


func _expect(image: Image, point: Vector2, color: Color, subject: String) -> void:
	if not _is_near(_pixel(image, point), color):
		faults.append(
			"%s: %s is not %s" % [subject, _pixel(image, point).to_html(), color.to_html()]
		)


func _is_near(a: Color, b: Color) -> bool:
	return Vector3(a.r - b.r, a.g - b.g, a.b - b.b).length() < 0.15
