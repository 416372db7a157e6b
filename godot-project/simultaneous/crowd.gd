extends DemoLevel
## Two crowds change rooms through one doorway, on routes planned so that nobody collides.


func _set_up() -> void:
	add_command("Cross", KEY_SPACE, _cross)
	say("Press Space to send everyone to the other room.")


## The cell that mirrors [param cell] in the other room.
func opposite(cell: Vector2i) -> Vector2i:
	return Vector2i(board.layers[0].get_used_rect().end.x - 1 - cell.x, cell.y)


func _cross() -> void:
	var orders := []
	for id in moves.get_unit_ids():
		orders.append({"unit_id": id, "target_cell": opposite(cell_of(id))})
	busy = true
	var plan: Dictionary = await moves.plan_moves_async(orders).completed
	busy = false
	if not await play_plan(plan):
		return
	var ticks := 0
	var arrived := 0
	for move: Dictionary in plan.moves:
		ticks = maxi(ticks, move.path.size() - 1)
		arrived += int(move.ok)
	say("%d of %d crossed in %d ticks, with no collision." % [arrived, orders.size(), ticks])
