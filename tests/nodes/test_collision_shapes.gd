extends "res://tests/support/test_case.gd"
## Levels that are read by ray casts, against the same level as a GridMap.

const Yard := preload("res://tests/support/yard.gd")
const SHAPES := ["boxes", "triangles", "csg"]
const PROFILES := [{}, {"max_climb": 0.5, "max_drop": 0.5}, {"headroom": 1.5}, {"size": 2}]

var level: Node
var board: TacticalMoveBoard3D


func test_meshes_and_csg_give_the_ranges_of_the_grid_map_wherever_the_level_is() -> void:
	await _open("grid_map")
	var expected := _answers()
	check_eq(board.moves_3i.get_column(Yard.UNDER), [Yard.UNDER, Yard.DECK])
	check_eq(_closed_rows(), [0, 1, 2, 4, 5])
	var turned := Transform3D(Basis(Vector3.UP, 0.7).scaled(Vector3.ONE * 2.0), Vector3(31, -7, 12))
	for kind: String in SHAPES:
		for placing: Transform3D in [Transform3D.IDENTITY, turned]:
			await _open(kind, func(): level.transform = placing)
			check_eq(_answers(), expected, kind)
			check_eq(board.rebuild().warnings, [], kind)
			var deck := placing * Vector3(4.5, 2, 2.5)
			check(board.cell_to_global(Yard.DECK).is_equal_approx(deck), kind)
			check_eq(board.global_to_cell_3i(deck), Yard.DECK)
			check_eq(board.global_to_cell_3i(placing * Vector3(4.5, 0.9, 2.5)), Yard.UNDER)


func test_the_grid_follows_the_board_nodes_own_transform() -> void:
	await _open("boxes")
	var expected := _answers()
	var placing := Transform3D(Basis(Vector3.UP, 2.0), Vector3(3.3, 1.7, -4))
	var move_all := func():
		for child in level.get_children():
			child.transform = placing * child.transform
	await _open("boxes", move_all)
	check_eq(_answers(), expected)


func test_one_mesh_for_the_whole_level_and_single_sheets() -> void:
	await _open("triangles")
	var expected := _heights()
	var merge := func():
		var faces := PackedVector3Array()
		for part in level.find_children("*", "MeshInstance3D", false, false):
			faces.append_array(
				part.transform * part.mesh.get_faces() if part.name != "Step" else []
			)
			part.free()
		_add_body(BoxShape3D.new(), Vector3(2.5, 0.5, 1.5))
		_add_body(BoxShape3D.new(), Vector3(3.5, 0.5, 1.5))
		_add_body(ConcavePolygonShape3D.new(), Vector3.ZERO).get_child(0).shape.set_faces(faces)
		_add_body(PlaneMesh.new().create_trimesh_shape(), Vector3(1, 2, 5))
	await _open("triangles", merge)
	for cell: Vector3i in [
		Vector3i(0, 2, 4), Vector3i(1, 2, 4), Vector3i(0, 2, 5), Vector3i(1, 2, 5)
	]:
		expected[cell] = 2.0
	check_eq(_heights(), expected)


func test_two_surfaces_are_a_doubt_and_the_mapping_keeps_either() -> void:
	await _open("boxes")
	board.mapping = TerrainMapping.new()
	check_has(board.rebuild(), {"reason": MoveReason.AMBIGUOUS_MAP, "mapping": {"surface": "all"}})
	board.mapping.terrain_costs = {"mud": -1}
	for surface: String in ["top", "bottom"]:
		board.mapping.surface = surface
		check(board.rebuild().ok and not board.moves.has_levels())
		check_eq(board.moves.get_cell(Vector2i(4, 2)).height, 2.0 if surface == "top" else 0.0)
		check_eq(board.moves.get_cell(Vector2i(0, 4)).move_cost, -1)
		check_eq(_closed_rows(), [0, 1, 2, 4, 5])


func test_units_and_moving_bodies_are_no_part_of_the_map_and_wait_for_it() -> void:
	var unit := TacticalMoveUnit.new()
	var add_bodies := func():
		_add_body(BoxShape3D.new(), Vector3(4.5, 0.5, 2.5)).add_child(unit)
		_add_body(BoxShape3D.new(), Vector3(8.5, 0.5, 0.5), CharacterBody3D.new())
		_add_body(BoxShape3D.new(), Vector3(8.5, 0.5, 1.5)).collision_layer = 2
	await _open("csg")
	var expected := _heights()
	await _open("csg", add_bodies)
	check_eq(_heights(), expected)
	check_eq(board.moves_3i.get_unit_cell(unit.unit_id), Yard.UNDER)


func test_a_part_is_read_again_as_the_whole_level_would_be() -> void:
	await _open("boxes")
	var before := _answers()
	level.get_node("Fence").free()
	level.get_node("Bridge").free()
	check(board.reread([Vector2i(7, 4), Yard.DECK]).ok)
	check_eq(_closed_rows(), [0, 1, 2, 5])
	check_eq(board.moves_3i.get_column(Yard.DECK), [Yard.UNDER])
	check(board.moves.undo().ok)
	check_eq(_answers(), before)
	check(board.moves.redo().ok and board.reread().ok)
	var patched := _answers()
	check(board.rebuild().ok)
	check_eq(patched, _answers())


func test_a_wall_on_the_edge_of_a_higher_cell_is_read_again_from_below() -> void:
	await _open("boxes")
	var rail := _add_body(BoxShape3D.new(), Vector3(5, 2.5, 2.5))
	rail.get_child(0).shape.size = Vector3(0.1, 1, 1)
	var below := Yard.UNDER + Vector3i.RIGHT
	check(board.reread([below]).ok)
	check_eq(
		[Yard.DECK, Yard.UNDER].map(
			func(cell): return board.moves_3i.get_edge(cell, below).blocked
		),
		[true, false]
	)


func test_slips_are_explained() -> void:
	await _open("boxes")
	level.get_node("Mud").get_child(0).set_meta("move_cost", "dear")
	check("move_cost" in board.rebuild().message)
	board.collision_mask = 4
	check("no collision shape" in board.rebuild().get("message", ""))
	board.bounds.size = Vector3(1e6, 1, 1e6)
	check_eq(board.rebuild().reason, MoveReason.LIMIT_EXCEEDED)
	check(board.moves_3i.get_cell(Yard.DECK).ok)


func _open(kind: String, prepare := Callable()) -> void:
	if level != null:
		level.free()
	level = Yard.build(kind)
	board = level.get_node("Board")
	if prepare.is_valid():
		prepare.call()
	add_child(level)
	await board.map_ready()


func _add_body(shape: Shape3D, at: Vector3, body: Node3D = null) -> Node3D:
	body = body if body != null else StaticBody3D.new()
	body.add_child(CollisionShape3D.new())
	body.get_child(0).shape = shape
	body.position = at
	level.add_child(body)
	return body


func _heights() -> Dictionary:
	var heights := {}
	for cell in board.moves_3i.get_cells():
		heights[cell] = board.moves_3i.get_cell(cell).height
	return heights


func _closed_rows() -> Array:
	var is_closed := func(z):
		return board.moves_3i.get_edge(Vector3i(6, 0, z), Vector3i(7, 0, z)).blocked
	return range(Yard.SIZE.y).filter(is_closed)


## The price of every cell in the range of each kind of unit, from each cell, and what is seen.
func _answers() -> Array:
	var answers := [_heights()]
	var moves := board.moves_3i.duplicate_board()
	for cell in moves.get_cells():
		answers.append(moves.get_cells().filter(func(other): return moves.has_sight(cell, other)))
		for profile: Dictionary in PROFILES:
			if moves.add_unit(9, cell, 6, profile).ok:
				var reach := moves.movement_range(9)
				answers.append([cell, reach.get_cells(), reach.get_cells().map(reach.get_cost)])
				moves.remove_unit(9)
	return answers
