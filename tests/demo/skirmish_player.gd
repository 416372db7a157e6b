extends "res://tour/player.gd"
## Plays Skirmish for the player, from what the player can see, with the mouse or with actions
## alone.

const Kinds := preload("res://skirmish/kinds.gd")
const Rules := preload("res://skirmish/rules.gd")
const HOME := Vector2i(3, 4)

var uses_actions := false


func start(parent: Node) -> void:
	take_over(load("res://skirmish/skirmish.tscn").instantiate())
	parent.add_child(scene)
	scene.walker.seconds_per_step = 0.0
	await scene.walker.settled()


## Gives up to some orders, and stops if the game ends.
func play(orders: int) -> void:
	for order in orders:
		await until(func(): return is_over() or _ready_units())
		await _settle()
		if not is_over():
			var revision: int = scene.moves.get_board_revision()
			await _give_order(_ready_units()[0])
			await until(func(): return scene.moves.get_board_revision() != revision)


func is_over() -> bool:
	return Rules.is_over(scene.moves)


func _ready_units() -> Array:
	return Rules.ready_units(scene.moves, scene.board.view_as_team)


## It strikes the weakest enemy that it can, or else closes in. With nobody in sight it waits.
func _give_order(id: int) -> void:
	var moves: MoveTransaction = scene.moves
	if id != scene.selected:
		await _choose(moves.get_unit_cell(id))
	var strikes := moves.get_strikes(id, Kinds.of(moves, id).attack)
	if not strikes.is_empty():
		var health := strikes.map(func(one): return moves.get_unit_data(one.target_id, "hp"))
		await _choose(moves.get_unit_cell(strikes[health.find(health.min())].target_id))
		return
	var goal := moves.get_unit_cell(id)
	if (
		moves.get_turn().round > 6
		or not moves.get_known_enemies(scene.board.view_as_team).is_empty()
	):
		var approach := moves.quote_approach(
			id, moves.get_known_enemies(scene.board.view_as_team), Kinds.of(moves, id).attack
		)
		goal = (approach if approach.ok else moves.quote_move_toward(id, HOME)).target_cell
	await _choose(goal)


func _choose(cell: Vector2i) -> void:
	if not uses_actions:
		await click(cell)
		return
	while scene.cursor.cell != cell:
		var way: Vector2i = cell - scene.cursor.cell
		var horizontal := &"ui_right" if way.x > 0 else &"ui_left"
		await act(horizontal if way.x != 0 else (&"ui_down" if way.y > 0 else &"ui_up"))
	await act(&"ui_accept")
