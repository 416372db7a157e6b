extends "board_case.gd"
## The game's own animations of events and of steps.

var walker := TacticalMoveWalker.new()
var hero := Node2D.new()
var heard := []


func _ready() -> void:
	walker.seconds_per_step = 1.0
	add_child(walker)
	add_child(hero)
	walker.set_process(false)
	moves.add_unit(1, Vector2i.ZERO, 9, {})
	walker.set_sprite(1, hero)


func test_a_kind_can_have_several_handlers_and_lose_one() -> void:
	var first := func(_event): heard.append(1)
	walker.on_event("bell", first)
	walker.on_event("bell", func(_event): heard.append(2))
	for round_number in 2:
		moves.post_event({"kind": "bell"})
		walker._process(0.0)
		walker.remove_handler(first)
	check_eq(heard, [1, 2, 2])


func test_a_near_miss_of_a_built_in_kind_is_an_error() -> void:
	for kind: String in [
		"move", "Moved", "mvoed", "remove", "removd", "dataChanged", "add", "show"
	]:
		logged(walker.on_event.bind(kind, heard.append))
	for kind: String in ["burn", "shot", "rest", "return", "strike", "hit", "thrown", "died"]:
		walker.on_event(kind, heard.append)


func test_a_step_is_awaited_and_may_move_the_sprite_itself() -> void:
	moves.set_edge_cost(Vector2i(1, 0), Vector2i(2, 0), "river", 1)
	var wade := func(step: Dictionary) -> bool:
		heard.append(step)
		if step.terrain == "river":
			await renamed
			hero.position = board.cell_to_global(step.to_cell)
		return step.terrain == "river"
	walker.on_step(wade)
	moves.confirm_move(1, moves.quote_move(1, [0, 1, 2, 3].map(func(x): return Vector2i(x, 0))))
	walker._process(3.0)
	check_eq([hero.position.x, heard.size()], [24, 2])
	renamed.emit()
	walker._process(0.5)
	check_eq(hero.position.x, 48)
	var step := {"unit_id": 1, "from_cell": Vector2i(1, 0), "to_cell": Vector2i(2, 0)}
	check_eq(heard[1], step.merged({"terrain": "river", "undone": false}))
	moves.undo()
	walker._process(1.0)
	check_has(heard[3], {"from_cell": Vector2i(3, 0), "terrain": "", "undone": true})


func test_a_sprite_for_a_unit_that_is_yet_to_come_waits_hidden_and_with_no_hint() -> void:
	var late := Node2D.new()
	add_child(late)
	walker.set_sprite(7, late)
	await frames(2)
	check_eq([late.visible, board._hinted], [false, {}])
	check_eq(late.physics_interpolation_mode, PHYSICS_INTERPOLATION_MODE_OFF)


func test_with_two_boards_a_node_takes_the_nearest_or_none() -> void:
	var branch := Node.new()
	var other := TacticalMoveBoard.new()
	var overlays := [TacticalMoveOverlay.new(), TacticalMoveOverlay.new()]
	other.layers = [ground]
	branch.add_child(overlays[0])
	branch.add_child(other)
	add_child(branch)
	add_child(overlays[1])
	await frames(1)
	check_eq([walker.board, overlays[0].board, overlays[1].board], [board, other, null])
