extends "res://tests/support/test_case.gd"
## A row of five columns of 2 x 1 x 2 blocks. The middle one is three high.

const Boards := preload("res://tests/support/boards.gd")

var board := TacticalMoveBoard3D.new()
var moves := board.moves


func _ready() -> void:
	var items := {Vector3i(2, 1, 0): "rock", Vector3i(2, 2, 0): "rock"}
	for x in 5:
		items[Vector3i(x, 0, 0)] = "grass"
	board.grid_map = Boards.grid_map(self, items)
	board.grid_map.cell_size = Vector3(2, 1, 2)
	add_child(board)


func test_cells_lie_on_their_top_block_wherever_the_grid_map_is() -> void:
	check_eq(board.cell_to_global(Vector2i(2, 0)), Vector3(5, 3, 1))
	check_eq(board.get_cell_polygon(Vector2i(2, 0))[0], Vector3(4, 3, 0))
	board.grid_map.cell_center_y = false
	board.surface_offset = 0.25
	check_eq(board.cell_to_global(Vector2i(2, 0)), Vector3(5, 2.25, 1))
	board.grid_map.transform = Transform3D(Basis(Vector3.UP, 1.0) * 3.0, Vector3(9, 8, 7))
	for cell in moves.get_cells():
		var point := board.cell_to_global(cell)
		check_eq(
			[board.global_to_cell(point), board.ray_to_cell(point + Vector3.UP * 50, Vector3.DOWN)],
			[cell, cell]
		)


func test_a_ray_stops_at_the_first_top_or_side() -> void:
	check_eq(board.ray_to_cell(Vector3(-9, 2, 1), Vector3.RIGHT), Vector2i(2, 0), "a side")
	check_eq(board.ray_to_cell(Vector3(3, 9, 1), Vector3(1, -1.4, 0)), Vector2i(4, 0), "over it")
	check_eq(board.ray_to_cell(Vector3(1, 1.5, 1), Vector3(1, 0.1, 0)), Vector2i(2, 0), "upward")
	for direction in [Vector3.UP, Vector3.LEFT, Vector3(-1, -1, 0), Vector3.ZERO, Vector3.INF]:
		check_eq(board.ray_to_cell(Vector3(1, 9, 1), direction), null, str(direction))


func test_the_walker_and_the_overlay_follow_a_move() -> void:
	var walker := TacticalMoveWalker3D.new()
	var overlay := TacticalMoveOverlay3D.new()
	var piece := Node3D.new()
	walker.board = board
	overlay.board = board
	walker.seconds_per_step = 0.01
	for node: Node in [walker, overlay, piece]:
		add_child(node)
	moves.add_unit(1, Vector2i.ZERO, 9, {"climb_cost": 1, "max_climb": 2})
	walker.set_sprite(1, piece)
	overlay.unit_id = 1
	overlay.show_route(Vector2i(2, 0))
	check_eq(overlay.get_caption(), "4 AP")
	await walker.walk(moves.confirm_move(1, overlay.get_quote()))
	check_eq(piece.global_position, Vector3(5, 3, 1))
	await walker.walk(moves.place_unit(1, Vector2i(4, 0)))
	check_eq(piece.global_position, Vector3(9, 1, 1))


func test_each_twin_has_the_members_of_the_2d_node() -> void:
	var only_2d := ["layers", "show_preview", "height_offset"]
	var twins := [
		[TacticalMoveBoard, TacticalMoveBoard3D],
		[TacticalMoveOverlay, TacticalMoveOverlay3D],
		[TacticalMoveWalker, TacticalMoveWalker3D],
	]
	for pair: Array in twins:
		var in_3d := _members(pair[1]) + only_2d
		check_eq(_members(pair[0]).filter(func(member): return member not in in_3d), [])


func test_a_board_with_no_grid_map_says_so() -> void:
	board.grid_map = null
	check("Choose a GridMap" in board.rebuild().message)
	check_eq(board.ray_to_cell(Vector3.UP, Vector3.DOWN), null)


func test_pieces_stand_on_the_mesh() -> void:
	var library: MeshLibrary = board.grid_map.mesh_library
	var block := BoxMesh.new()
	block.size = Vector3(2, 1, 2)
	library.set_item_mesh(library.find_item_by_name("grass"), PlaneMesh.new())
	library.set_item_mesh(library.find_item_by_name("rock"), block)
	library.set_item_mesh_transform(
		library.find_item_by_name("rock"), Transform3D(Basis(), Vector3.UP)
	)
	board.rebuild()
	for point: Vector3 in [Vector3(1, 0.5, 1), Vector3(5, 4, 1)]:
		var cell := board.global_to_cell(point)
		check(board.cell_to_global(cell).is_equal_approx(point), str(board.cell_to_global(cell)))
		check_eq(board.ray_to_cell(point + Vector3(0, 1, 3), Vector3(0, -1, -3)), cell)


func test_pieces_stand_on_the_middle_of_either_kind_of_mesh_with_center_x_and_z_off() -> void:
	board.grid_map.cell_center_x = false
	board.grid_map.cell_center_z = false
	for middle: Vector3 in [Vector3.ZERO, Vector3(1, 0, 1)]:
		var tile := PlaneMesh.new()
		tile.center_offset = middle
		board.grid_map.mesh_library.set_item_mesh(1, tile)
		board.rebuild()
		check(board.cell_to_global(Vector2i.ZERO).is_equal_approx(middle + Vector3.UP / 2))
		for corner in board.get_cell_polygon(Vector2i.ZERO):
			check_eq(board.global_to_cell(middle.lerp(corner, 0.9)), Vector2i.ZERO)


func test_a_board_works_from_a_cell_size_alone() -> void:
	var bare := TacticalMoveBoard3D.new()
	bare.cell_size = Vector3(2, 0.5, 2)
	add_child(bare)
	bare.moves.setup({Vector2i(1, 0): {"height": 4}})
	check_eq(bare.cell_to_global(Vector2i(1, 0)), Vector3(3, 2, 1))
	check_eq(bare.ray_to_cell(Vector3(3, 9, 1), Vector3.DOWN), Vector2i(1, 0))


func test_a_doubt_is_settled_by_the_suggestion_and_a_change_is_read_again() -> void:
	moves.add_unit(1, Vector2i.ZERO, 5, {})
	board.grid_map.set_cell_item(Vector3i(1, 4, 0), 0)
	check_eq(board.reread().reason, MoveReason.AMBIGUOUS_MAP)
	check_has(board.apply_suggested_mapping().mapping, {"surface": "all"})
	check("rebuild" in board.reread().message)
	board.mapping.surface = "bottom"
	board.grid_map.set_cell_item(Vector3i(1, 1, 0), 0)
	check(board.reread().ok)
	check_eq([moves.get_cell(Vector2i(1, 0)).height, moves.get_unit_ids()], [1, [1]])


func test_some_cells_are_read_again_as_the_whole_map_would_be() -> void:
	var rng := Boards.seeded(3)
	for turn in 60:
		var place := Vector3i(rng.randi() % 20, rng.randi() % 2, rng.randi() % 20)
		board.grid_map.set_cell_item(place, rng.randi_range(-1, 1))
		check(board.reread([Vector2i(place.x, place.z)]).ok)
		var whole := MoveTransaction.new()
		whole.setup_from_gridmap(board.grid_map, {})
		check_eq(moves.get_cells().map(moves.get_cell), whole.get_cells().map(whole.get_cell))
	board.grid_map.set_cell_item(Vector3i(1, 5, 0), 0)
	check_eq(board.reread([Vector2i(1, 0)]).reason, MoveReason.AMBIGUOUS_MAP)


func _members(script: Script) -> Array:
	var all := script.get_script_method_list() + script.get_script_property_list()
	var names := all.map(func(member): return member.name)
	return names.filter(func(member): return member[0] not in "_@" and not member.ends_with(".gd"))


func test_slips_move_nothing() -> void:
	var walker := TacticalMoveWalker3D.new()
	var piece := Node3D.new()
	walker.board = board
	for node: Node in [walker, piece]:
		add_child(node)
	moves.add_unit(1, Vector2i.ZERO, 1, {"max_climb": 2, "max_drop": 2})
	walker.set_sprite(1, piece)
	await logged(walker.walk.bind(moves.quote_trip(1, Vector2i(4, 0))))
	await logged(walker.walk_path.bind(1, [Vector2i.ZERO, piece.transform]))
	var arrival := walker.walk_path(1, [Vector2i.ZERO, Vector2i(1, 0)])
	board.grid_map.free()
	await arrival
	check_eq([piece.position, board.screen_to_cell(null, Vector2.ZERO)], [Vector3(1, 1, 1), null])


func test_an_overlay_that_starts_hidden_hides_its_text_too() -> void:
	var hidden_overlay := TacticalMoveOverlay3D.new()
	hidden_overlay.visible = false
	hidden_overlay.board = board
	add_child(hidden_overlay)
	await get_tree().process_frame
	check(not hidden_overlay._view.visible)


func test_a_level_may_leave_the_tree_or_shrink_to_nothing_in_the_middle_of_a_walk() -> void:
	var walker := TacticalMoveWalker3D.new()
	var overlay := TacticalMoveOverlay3D.new()
	var level := Node3D.new()
	var piece := Node3D.new()
	walker.board = board
	overlay.board = board
	overlay.unit_id = 1
	for node: Node in [level, walker]:
		add_child(node)
	for node: Node in [overlay, piece]:
		level.add_child(node)
	moves.add_unit(1, Vector2i.ZERO, 9, {})
	walker.set_sprite(1, piece)
	var mishaps := [
		[level.remove_child.bind(piece), level.add_child.bind(piece)],
		[remove_child.bind(board.grid_map), add_child.bind(board.grid_map)],
		[level.set_basis.bind(Basis.from_scale(Vector3.ZERO)), level.set_basis.bind(Basis())],
	]
	for mishap: Array in mishaps:
		var target := Vector2i(1 - moves.get_unit_cell(1).x, 0)
		moves.confirm_move(1, moves.quote_move_to(1, target))
		await get_tree().process_frame
		mishap[0].call()
		await walker.settled()
		mishap[1].call()
		await walker.settled()
		check_eq(piece.global_position, board.cell_to_global(target))
	# A GridMap logs an error of its own if it is still this small when the frame ends.
	board.grid_map.basis = Basis.from_scale(Vector3.ZERO)
	walker.snap()
	overlay._view._refresh()
	check_eq(board.ray_to_cell(Vector3.UP, Vector3.DOWN), null)
	board.grid_map.basis = Basis()


func test_the_caption_follows_the_cameras_offset_and_the_windows_size() -> void:
	var viewport := SubViewport.new()
	var overlay := TacticalMoveOverlay3D.new()
	var camera := Camera3D.new()
	overlay.board = board
	add_child(viewport)
	viewport.add_child(overlay)
	viewport.add_child(camera)
	var draws := [0]
	overlay._view.draw.connect(func(): draws[0] += 1)
	for change: Callable in [
		func(): pass, camera.set_h_offset.bind(1.0), viewport.set_size.bind(viewport.size * 2)
	]:
		draws[0] = 0
		change.call()
		for frame in 3:
			await get_tree().process_frame
		check(draws[0] > 0)


func test_a_board_with_no_grid_map_takes_any_tile_shape() -> void:
	var bare := TacticalMoveBoard3D.new()
	bare.cell_size = Vector3(2, 0.5, 2)
	add_child(bare)
	for number in 48:
		var grid := {
			"tile_shape": number % 4,
			"tile_layout": number >> 3,
			"tile_offset_axis": (number >> 2) % 2
		}
		bare.moves.setup_with(Boards.cells(Boards.grass(3, 3)), grid)
		bare.moves.set_height(Vector2i.ZERO, -9)
		bare.moves.set_height(Vector2i.ONE, 1)
		var center := bare.cell_to_global(Vector2i.ONE)
		for corner in bare.get_cell_polygon(Vector2i.ONE):
			var point := center.lerp(corner, 0.9)
			check_eq(bare.global_to_cell(point), Vector2i.ONE, str(grid))
			check_eq(
				bare.ray_to_cell(point + Vector3(9, -0.2, 4), Vector3(-9, 0, -4)), Vector2i.ONE
			)
