extends "res://tests/support/test_case.gd"
## What the nodes say when a property was forgotten or the wrong Dictionary is given.

const Boards := preload("res://tests/support/boards.gd")


func test_a_node_without_a_board_says_to_set_one() -> void:
	var overlay := TacticalMoveOverlay.new()
	var walker := TacticalMoveWalker.new()
	var sprite := Node2D.new()
	for node: Node in [overlay, walker, sprite]:
		add_child(node)
	logged(overlay.show_route.bind(Vector2i.ONE))
	logged(walker.set_sprite.bind(1, sprite))
	logged(walker.walk_path.bind(1, [Vector2i.ZERO, Vector2i.RIGHT]))
	logged(walker.snap)
	for node: Node in [overlay, walker]:
		check_eq(node._get_configuration_warnings(), ["Set Board to a TacticalMoveBoard."])
	_board()
	for node: Node in [overlay, walker]:
		check_eq(node._get_configuration_warnings(), [])


func test_a_quote_is_not_walked() -> void:
	var walker := TacticalMoveWalker.new()
	walker.board = _board()
	add_child(walker)
	walker.board.moves.add_unit(1, Vector2i.ZERO, 5, {})
	walker.add_child(Node2D.new())
	walker.set_sprite(1, walker.get_child(0))
	logged(walker.walk.bind(walker.board.moves.quote_move_to(1, Vector2i.RIGHT)))
	check(not walker.is_walking())


func test_a_missing_sprite_gets_a_hint() -> void:
	var walker := TacticalMoveWalker.new()
	walker.board = _board({"terrain": TYPE_STRING}, ["000"])
	add_child(walker)
	walker.add_child(Node2D.new())
	var moves := walker.board.moves
	moves.add_unit(1, Vector2i.ZERO, 5, {})
	moves.add_unit(2, Vector2i(2, 0), 5, {})
	walker.set_sprite(1, walker.get_child(0))
	walker.walk_path(1, Boards.along([0, 1]))
	moves.refresh_ap(2)
	await walker.settled()
	check(&"no sprite" not in walker.board._hinted)
	await walker.walk_path(2, Boards.along([2, 1]))
	check(&"no sprite" in walker.board._hinted)


func test_seen_cells_that_are_not_cells_leave_the_fog_as_it_was() -> void:
	for overlay: Node in [TacticalMoveOverlay.new(), TacticalMoveOverlay3D.new()]:
		add_child(overlay)
		overlay.seen_cells = [Vector2i.ONE]
		for slip: Variant in [Vector2i.ONE, {Vector2i.ONE: true}, [[Vector2i.ONE]]]:
			logged(overlay.set.bind("seen_cells", slip))
			check_eq(overlay.seen_cells, [Vector2i.ONE])


func test_a_board_without_layers_reports_that_once() -> void:
	var board := TacticalMoveBoard.new()
	logged(add_child.bind(board))
	check_eq(board.global_to_cell(Vector2(40, 40)), Vector2i.ZERO)
	check_eq(board.cell_to_global(Vector2i.ONE), Vector2.ZERO)
	check_eq(board.get_cell_polygon(Vector2i.ONE), [])


func test_a_misnamed_layer_or_an_empty_map_is_a_warning() -> void:
	var cases := [
		[{"terrain": TYPE_STRING, "move_cots": TYPE_INT}, ["00"], '"move_cots" is not read'],
		[{"terain": TYPE_STRING, "move_cost": TYPE_INT}, ["00"], '"terain" is not read'],
		[{"terrain": TYPE_STRING, "move_cost": TYPE_INT}, [], "No tiles are painted"],
	]
	for case: Array in cases:
		var warnings := _board(case[0], case[1])._get_configuration_warnings()
		check(case[2] in "\n".join(warnings), str(warnings))


func _board(layers := {"terrain": TYPE_STRING}, rows := ["00"]) -> TacticalMoveBoard:
	var values := {}
	for field: String in layers:
		values[field] = type_convert(2, layers[field])
	var board := TacticalMoveBoard.new()
	board.layers = [Boards.paint(self, Boards.tile_set(layers, [values]), rows)]
	add_child(board)
	return board
