extends "res://tests/support/child_script.gd"
## Reports the cells of a 3D board that show what the overlay draws, and those that should.


func _run(_settings: Dictionary) -> Dictionary:
	await process_frame
	var items := {}
	for x in 6:
		items[Vector3i(x, x % 2, 0)] = "grass"
	var board := TacticalMoveBoard3D.new()
	var overlay := TacticalMoveOverlay3D.new()
	var camera := Camera3D.new()
	board.grid_map = Boards.grid_map(root, items)
	overlay.board = board
	overlay.unit_id = 1
	overlay.font_size = 4
	overlay.range_color = Color.BLUE
	overlay.route_color = Color.GREEN
	for node: Node in [board, overlay, camera]:
		root.add_child(node)
	camera.look_at_from_position(Vector3(6, 12, 5), Vector3(6, 0, 1))
	board.moves.add_unit(1, Vector2i.ZERO, 3, {})
	var report := {"range": [await _cells_in(board, Color.BLUE), Boards.along([0, 1, 2, 3])]}
	overlay.show_route(Vector2i(2, 0))
	report.route = [(await _cells_in(board, Color.GREEN)).slice(-2), Boards.along([1, 2])]
	overlay.unit_id = 0
	overlay.fog_color = Color.CYAN
	overlay.seen_cells = Boards.along([0, 1])
	report.fog = [await _cells_in(board, Color.CYAN), Boards.along([2, 3, 4, 5])]
	var on_cliffs := await _cells_in(board, Color.CYAN, Vector3(0, -1, 1))
	report["fog on cliffs"] = [on_cliffs, Boards.along([3, 5])]
	root.remove_child(overlay)
	overlay.seen_cells = Boards.along([0, 1, 2])
	await process_frame
	await process_frame
	root.add_child(overlay)
	report["back in the tree"] = [await _cells_in(board, Color.CYAN), Boards.along([3, 4, 5])]
	overlay.seen_cells = null
	report["no fog"] = [await _cells_in(board, Color.CYAN), []]
	return report


func _cells_in(board: TacticalMoveBoard3D, color: Color, offset := Vector3.ZERO) -> Array[Vector2i]:
	for _frame in 3:
		await RenderingServer.frame_post_draw
	var image := root.get_texture().get_image()
	var has_color := func(cell: Vector2i) -> bool:
		var point := root.get_camera_3d().unproject_position(board.cell_to_global(cell) + offset)
		var pixel := image.get_pixelv(root.get_final_transform() * point)
		return Vector3(pixel.r - color.r, pixel.g - color.g, pixel.b - color.b).length() < 0.1
	return board.moves.get_cells().filter(has_color)
