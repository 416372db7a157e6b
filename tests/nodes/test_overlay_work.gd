extends "res://tests/support/test_case.gd"
## How much the overlays search and draw on a map far larger than the screen.

const Boards := preload("res://tests/support/boards.gd")
const SIDE := 100

var viewport := SubViewport.new()


class Recorder:
	extends TacticalMoveOverlay
	var filled := []

	func _fill_cell(cell: Vector2i, fill: Color, edge: Color) -> void:
		filled.append(cell)
		super(cell, fill, edge)


class Recorder3D:
	extends TacticalMoveOverlay3D
	var filled := []

	func _fill_cell(cell: Vector2i, fill: Color, edge: Color) -> void:
		filled.append(cell)
		super(cell, fill, edge)


func _init() -> void:
	viewport.size = Vector2i(160, 160)
	add_child(viewport)


func test_a_hover_searches_only_for_its_route_and_a_pan_not_at_all() -> void:
	var overlay := _flat_overlay(TileSet.TILE_SHAPE_SQUARE)
	overlay.attack = {}
	await _frames()
	var areas: Dictionary = overlay._view._areas.by_color
	overlay.show_route(Vector2i(4, 4))
	await _frames()
	var answer: Dictionary = overlay._view._route._answer
	check(answer.ok and is_same(overlay._view._areas.by_color, areas))
	for step in 4:
		viewport.canvas_transform.origin -= Vector2(150, 90)
		await _frames()
	check(
		(
			is_same(overlay._view._route._answer, answer)
			and is_same(overlay._view._areas.by_color, areas)
		)
	)


func test_fog_covers_little_beyond_the_screen_and_is_kept_through_a_hover() -> void:
	var overlay := _flat_overlay(TileSet.TILE_SHAPE_SQUARE)
	overlay.seen_cells = []
	await _frames()
	var triangles: Array = overlay._view._fog._triangles
	var patches: RefCounted = overlay._view._map_patches
	check(not triangles.is_empty() and triangles.size() < SIDE * SIDE)
	overlay.show_route(Vector2i(4, 4))
	await _frames()
	check(is_same(overlay._view._fog._triangles, triangles))
	check(overlay.board.moves.confirm_move(1, overlay.get_quote()).ok)
	viewport.canvas_transform.origin -= Vector2(800, 800)
	await _frames()
	check(Vector2(880, 880) in overlay._view._fog._triangles)
	check(is_same(overlay._view._map_patches, patches))


func test_fog_follows_a_new_height_offset() -> void:
	var overlay := _flat_overlay(TileSet.TILE_SHAPE_SQUARE)
	overlay.board.moves.set_height(Vector2i(3, 3), 1.0)
	overlay.seen_cells = []
	await _frames()
	overlay.board.height_offset = Vector2(0, -5)
	overlay.queue_redraw()
	await _frames()
	check(Vector2(48, 43) in overlay._view._fog._triangles)


func test_it_draws_every_cell_on_the_screen_and_few_others() -> void:
	for shape in 4:
		var overlay := _flat_overlay(shape)
		overlay.board.height_offset = Vector2(0, -16)
		overlay.board.moves.set_height(Vector2i(40, 85), 40.0)
		await _frames()
		for cell: Vector2i in [Vector2i(70, 30), Vector2i(40, 85)]:
			overlay.filled.clear()
			viewport.canvas_transform.origin = Vector2(80, 80) - overlay.board.cell_to_global(cell)
			await _frames()
			_check_filled(overlay)
		overlay.free()


func test_the_3d_overlay_does_too() -> void:
	var grid_map := GridMap.new()
	grid_map.mesh_library = MeshLibrary.new()
	grid_map.mesh_library.create_item(0)
	for index in SIDE * SIDE:
		grid_map.set_cell_item(Vector3i(index % SIDE, 0, floori(index / float(SIDE))), 0)
	var camera := Camera3D.new()
	camera.rotation_degrees = Vector3(-80, 20, 0)
	var overlay := Recorder3D.new()
	overlay.board = TacticalMoveBoard3D.new()
	overlay.board.grid_map = grid_map
	for node: Node in [grid_map, camera, overlay.board, overlay]:
		viewport.add_child(node)
	_give_whole_map_in_range(overlay)
	for place: Vector3 in [Vector3(50, 14, 50), Vector3(150, 14, 90)]:
		overlay.filled.clear()
		camera.position = place
		await _frames()
		_check_filled(overlay)


func test_it_can_be_told_to_draw_everything() -> void:
	var overlay := _flat_overlay(TileSet.TILE_SHAPE_SQUARE)
	await _frames()
	overlay.filled.clear()
	overlay.draw_off_screen = true
	await _frames()
	check_eq(overlay.filled.size(), SIDE * SIDE)


func _flat_overlay(shape: int) -> Recorder:
	var rows := range(SIDE).map(func(_y): return "0".repeat(SIDE))
	var tile_set := Boards.tile_set({}, [{}])
	tile_set.tile_shape = shape as TileSet.TileShape
	var overlay := Recorder.new()
	overlay.board = TacticalMoveBoard.new()
	overlay.board.layers = [Boards.paint(viewport, tile_set, rows)]
	viewport.add_child(overlay.board)
	viewport.add_child(overlay)
	_give_whole_map_in_range(overlay)
	return overlay


func _give_whole_map_in_range(overlay: Node) -> void:
	check(
		overlay.board.moves.add_unit(1, Vector2i.ZERO, 1000, {"max_climb": -1, "max_drop": -1}).ok
	)
	overlay.unit_id = 1


func _check_filled(overlay: Node) -> void:
	var screen := viewport.get_visible_rect()
	var is_seen := func(cell): return screen.has_point(overlay._to_screen(cell))
	var seen: Array = overlay.board.moves.get_cells().filter(is_seen)
	check(not seen.is_empty() and seen.all(func(cell): return cell in overlay.filled))
	check(overlay.filled.size() < SIDE * SIDE / 3.0, str(overlay.filled.size()))


func _frames() -> void:
	for frame in 3:
		await get_tree().process_frame
