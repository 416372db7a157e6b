extends "res://tests/support/test_case.gd"
## The nodes on boards with levels, in 2D and 3D.

const Boards := preload("res://tests/support/boards.gd")
const Player := preload("res://tour/player.gd")
const Yard := preload("res://tests/support/yard.gd")

var player := Player.new()
var level: Node
var board: Node
var moves: MoveTransaction3i
var walker: Node
var cursor: TacticalMoveCursor


func _init() -> void:
	add_child(player)


func test_in_random_play_every_sprite_is_on_its_cell_and_shows_up_to_the_top_level() -> void:
	for kind: String in Yard.KINDS:
		await _open(kind)
		var rng := Boards.seeded(43)
		var cells := moves.get_cells()
		var steps := []
		walker.stepped.connect(func(_id, from, to): steps.append_array([from, to]))
		moves.set_rules({"fog": true, "vision": 3})
		moves.add_link(Yard.UNDER, Yard.DECK, 1)
		for turn in 80:
			var id := rng.randi_range(1, 5)
			var cell := cells[rng.randi() % cells.size()]
			match rng.randi() % 8 if moves.has_unit(id) else -1:
				-1:
					moves.add_unit(id, cell, 999, {"size": 2 if id == 5 else 1}, id % 2)
				0:
					moves.undo()
				1:
					moves.remove_unit(id)
				2:
					board.top_level = rng.randi_range(0, 2)
				3:
					moves.push_unit(id, cell, 2)
				_:
					moves.confirm_move(id, moves.quote_move_toward(id, cell))
			await walker.settled()
			_check_sprites(kind)
		check(steps.size() > 40 and steps.all(func(step): return step in cells), kind)


func test_every_cell_is_picked_where_it_is_drawn_at_each_top_level() -> void:
	for kind: String in Yard.KINDS:
		await _open(kind)
		if level is Node3D:
			level.get_node("Camera").look_at_from_position(
				Vector3(4.5, 40, 3.1), Vector3(4.5, 0, 3)
			)
			level.get_node("Camera").fov = 12.0
		var cells := moves.get_cells()
		for top_level in 3:
			board.top_level = top_level
			var drawn := cells.filter(func(cell): return cell.y <= top_level)
			for cell: Vector3i in drawn:
				await player.hover_at(_on_screen(cell))
				check_eq(
					cursor.cell_3i,
					_in_front_of(cell, drawn, kind),
					"%s up to %d" % [kind, top_level]
				)


func test_a_slanting_ray_passes_under_the_bridge() -> void:
	for kind: String in ["boxes", "grid_map"]:
		await _open(kind)
		var way := Vector3(1, -0.5, 0)
		for cell: Vector3i in [Yard.UNDER, Yard.DECK, Yard.UNDER + Vector3i.RIGHT]:
			var expected := Yard.UNDER + Vector3i.RIGHT if cell.x == 5 else cell
			check_eq(board.ray_to_cell(board.cell_to_global(cell) - way * 3.0, way), expected, kind)
		check_eq(board.ray_to_cell(Vector3(0, 1.5, 2.5), Vector3.RIGHT), Yard.DECK)
		check_eq(board.ray_to_cell(Vector3(0, 0.5, 2.5), Vector3.RIGHT), null)


func test_a_click_under_the_bridge_gives_a_quote_that_can_be_confirmed() -> void:
	for kind: String in Yard.KINDS:
		await _open(kind)
		var overlay: Node = level.get_node("Overlay")
		moves.add_unit(1, Vector3i(0, 0, 2), 9, {})
		overlay.unit_id = 1
		overlay.attack = {"max_range": 2}
		overlay.threats = moves.get_threats({}, 1)
		overlay.show_costs = true
		cursor.moved.connect(overlay.show_route)
		cursor.accepted.connect(func(_cell: Vector3i): moves.confirm_move(1, overlay.get_quote()))
		board.top_level = 0
		await player.click(Yard.UNDER)
		check_eq([moves.get_unit_cell(1), cursor.cell], [Yard.UNDER, Vector2i(4, 2)], kind)
		overlay.show_waypoints([Vector2i(5, 2), Vector3i(5, 0, 3)])
		check_eq(overlay.get_caption(), "2 AP")


func test_the_keys_stay_on_the_highest_floor_that_is_drawn() -> void:
	await _open("layers")
	cursor.cell = Vector2i(3, 2)
	await player.press(KEY_RIGHT)
	check_eq(cursor.cell_3i, Yard.DECK)
	board.top_level = 0
	await player.press(KEY_SHIFT)
	check_eq(cursor.cell_3i, Yard.UNDER)
	await player.press(KEY_UP)
	check_eq(cursor.cell_3i, Vector3i(4, 0, 0), "the tower is above the top level")


func test_a_unit_node_in_2d_starts_on_the_deck_unless_it_is_told_otherwise() -> void:
	await _open("layers")
	for cell: Vector3i in [Yard.DECK, Yard.UNDER]:
		var sprite := Node2D.new()
		var unit := TacticalMoveUnit.new()
		unit.top_level = 0 if cell == Yard.UNDER else unit.top_level
		sprite.position = level.to_local(board.cell_to_global(cell))
		sprite.add_child(unit)
		level.add_child(sprite)
		check_eq(moves.get_unit_cell(unit.unit_id), cell)


func test_a_deck_that_would_not_hide_a_unit_is_warned_of() -> void:
	for kind: String in ["layers", "sorted_layers"]:
		await _open(kind)
		var about_the_deck := func(text): return "does not hide" in text
		check_eq(board.rebuild().warnings.filter(about_the_deck), [])
		board.layers[2].z_index = 0
		board.layers[2].y_sort_origin = 80
		check_eq(board.rebuild().warnings.filter(about_the_deck).size(), 1, kind)


func test_a_grid_map_that_is_cut_is_still_read_whole() -> void:
	await _open("grid_map")
	var library: Resource = board.grid_map.mesh_library
	var whole := moves.state_hash()
	board.top_level = 0
	check(board.reread().ok and board.rebuild().ok and moves.state_hash() == whole)
	board.grid_map.set_cell_item(Vector3i(6, 1, 0), -1)
	check(board.reread([Vector2i(7, 0)]).ok)
	check_has(moves.get_edge(Vector3i(6, 0, 0), Vector3i(7, 0, 0)), {"blocked": false})
	board.top_level = 2
	check(board.grid_map.mesh_library == library and board.grid_map.get_child_count(true) == 0)


func test_a_flat_board_takes_either_type_of_cell_and_gives_vector2i() -> void:
	level = preload("res://tests/support/stage.gd").new()
	add_child(level)
	level.board.moves.add_unit(1, Vector2i.ZERO, 5, {})
	level.overlay.unit_id = 1
	level.overlay.show_route(Vector3i(2, 0, 1))
	check_eq(level.overlay.get_quote().target_cell, Vector2i(2, 1))
	level.overlay.show_route(Vector3i(2, 1, 1))
	check_eq(level.overlay.get_quote().reason, MoveReason.NO_PATH)
	var told := []
	level.cursor.moved.connect(told.append)
	level.cursor.cell_3i = level.board.global_to_cell_3i(
		level.board.cell_to_global(Vector3i(3, 0, 2))
	)
	check_eq(told, [Vector2i(3, 2)])


func _open(kind: String) -> void:
	if level != null:
		level.free()
	level = Yard.build(kind)
	Yard.furnish(level)
	add_child(level)
	board = level.get_node("Board")
	walker = level.get_node("Walker")
	cursor = level.get_node("Cursor")
	moves = board.moves_3i
	walker.seconds_per_step = 0.0
	walker.make_sprite = func(_id): return Node2D.new() if level is Node2D else Node3D.new()
	player.take_over(level)
	await board.map_ready()


func _check_sprites(kind: String) -> void:
	for id in moves.get_unit_ids():
		var sprite: Node = walker.get_sprite(id)
		var cell := moves.get_unit_cell(id)
		var is_drawn: bool = not moves.is_hidden(id, 0) and cell.y <= board.top_level
		check_eq(sprite != null and sprite.visible, is_drawn, "%s: unit %d" % [kind, id])
		if is_drawn:
			check(sprite.global_position.is_equal_approx(board.cell_to_global(cell, id)), kind)


func _on_screen(cell: Vector3i) -> Vector2:
	if level is Node2D:
		# The very middle of an isometric cell is in line with the corners of its neighbours.
		return board.cell_to_global(cell) + Vector2(5, 1)
	return level.get_node("Camera").unproject_position(board.cell_to_global(cell))


## The cell that is drawn over the middle of a cell, which is the same cell if nothing is.
func _in_front_of(cell: Vector3i, drawn: Array, kind: String) -> Vector3i:
	var front := cell
	for other: Vector3i in drawn:
		var covers := Vector2i(other.x, other.z) == Vector2i(cell.x, cell.z)
		if kind == "sorted_layers":
			var top: PackedVector2Array = board.get_cell_polygon(other)
			var drop := Vector2.DOWN * 40.0 * (other.y - maxf(moves.get_cell(other).base, 0.0))
			var outline := Geometry2D.convex_hull(top + Transform2D(0.0, drop) * top)
			covers = Geometry2D.is_point_in_polygon(_on_screen(cell), outline)
		if covers and other.x + other.y * 0.01 + other.z > front.x + front.y * 0.01 + front.z:
			front = other
	return front
