extends DemoTurnLevel
## Both teams give their orders first, and then everyone walks at once.

## The path that each blue unit has been ordered to walk, by unit id.
var paths := {}

@onready var _flag_cell := board.global_to_cell($Flag.global_position)


func _set_up() -> void:
	super()
	# An undo or a redo may move a unit off the start of its path.
	moves.board_changed.connect(_clear_orders.unbind(1))
	say("Give each blue unit an order, then end the turn.")


func _order(cell: Vector2i) -> void:
	var quote := moves.quote_move_to(selected, cell)
	if report(quote, "Order queued. Nobody moves until the turn ends."):
		paths[selected] = quote.path
		overlay.hide_route()
		_show_orders()


func _end_turn() -> void:
	for id in moves.get_team_units(DemoUnit.Team.RED):
		paths[id] = moves.quote_move_toward(id, _flag_cell).get("path", [moves.get_unit_cell(id)])
	var orders := []
	for id: int in paths:
		orders.append({"unit_id": id, "path": paths[id], "initiative": moves.get_unit(id).max_ap})
	var plan := moves.resolve_moves(orders)
	if await play_plan(plan):
		var stopped: Array = plan.moves.filter(func(move: Dictionary) -> bool: return move.partial)
		say("%d of %d orders were cut short." % [stopped.size(), orders.size()])


func _clear_orders() -> void:
	paths.clear()
	_show_orders()


func _show_orders() -> void:
	$Arrows.paths = paths.values()
