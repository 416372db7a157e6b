extends "res://tour/player.gd"
## Plays Keep with the mouse and the keys, from what the player can see.

## Where the squad looks for guards, in order, and the cells from which a door is opened.
const ROUND := [
	Vector3i(4, 0, 6),
	Vector3i(5, 0, 3),
	Vector3i(6, 0, 1),
	Vector3i(8, 0, 0),
	Vector3i(6, 2, 3),
	Vector3i(3, 4, 3)
]
const DOORS := {Vector3i(4, 0, 6): Vector3i(4, 0, 5), Vector3i(6, 0, 1): Vector3i(6, 0, 0)}

var moves: MoveTransaction3i
var _stage := 0


func start(parent: Node) -> void:
	take_over(load("res://keep/keep.tscn").instantiate())
	parent.add_child(scene)
	scene.walker.seconds_per_step = 0.0
	moves = scene.moves
	await scene.board.map_ready()
	await scene.walker.settled()


func play(turns: int) -> void:
	for turn in turns:
		for id in moves.get_team_units(0):
			if not scene.is_over():
				await _give_order(id)
		if scene.is_over():
			return
		await press(KEY_SPACE)


## Shows the cell's floor, and turns the camera until nothing hides the cell.
func choose(cell: Vector3i) -> void:
	var cut: int = [1, 3, 5][cell.y >> 1]
	while scene.board.top_level != cut:
		await press(KEY_R if scene.board.top_level < cut else KEY_F)
	for attempt in 12:
		await hover(cell)
		if scene.get_node("Cursor").cell_3i == cell:
			break
		await drag(Vector2(70, 0))
	await click(cell)


func drag(by: Vector2) -> void:
	var event := InputEventMouseMotion.new()
	event.button_mask = MOUSE_BUTTON_MASK_MIDDLE
	event.relative = get_viewport().get_final_transform().basis_xform(by)
	_send_mouse(event, Vector2(400, 300))
	await _settle()


func _give_order(id: int) -> void:
	await choose(moves.get_unit_cell(id))
	if not await _shoot(id):
		var goal: Vector3i = ROUND[_stage % ROUND.size()]
		var quote := moves.quote_move_toward(id, goal)
		if quote.ok and quote.path.size() > 1:
			await choose(quote.target_cell)
		if not moves.has_unit(id):
			return
		var is_shut: bool = goal in DOORS and moves.get_edge(goal, DOORS[goal]).blocked
		if moves.get_unit_cell(id) == goal and is_shut:
			await press(KEY_O)
		if (
			moves.get_unit_cell(id) == goal
			and not (goal in DOORS and moves.get_edge(goal, DOORS[goal]).blocked)
		):
			_stage += 1
		if not await _shoot(id):
			await press(KEY_W)


func _shoot(id: int) -> bool:
	var strikes := moves.get_strikes(id, scene.SHOT)
	if not strikes.is_empty():
		await choose(moves.get_unit_cell(strikes[0].target_id))
	return not strikes.is_empty()
