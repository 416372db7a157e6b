class_name DemoTurnLevel
extends DemoLevel
## A level played by turns: select a blue unit, hover for a quote, click to confirm, undo.

## The unit that takes orders, or 0.
var selected := 0


func _ready() -> void:
	super()
	var cursor := TacticalMoveCursor.new()
	cursor.board = board
	cursor.moved.connect(_hover)
	cursor.accepted.connect(_choose)
	add_child(cursor)
	moves.board_changed.connect(_refresh.unbind(1))
	select(moves.get_team_units(DemoUnit.Team.BLUE)[0])


func select(unit_id: int) -> void:
	selected = unit_id
	overlay.hide_route()
	_refresh()


## Ignores orders and hides the range until [param action], which may await, is over.
func play(action: Callable) -> void:
	busy = true
	_refresh()
	await action.call()
	busy = false
	_refresh()


func _set_up() -> void:
	add_command("End turn", KEY_SPACE, play.bind(_end_turn))
	add_command("Undo", KEY_Z, func() -> void: report(moves.undo(), "Undone."))
	add_command("Redo", KEY_Y, func() -> void: report(moves.redo(), "Redone."))


func _hover(cell: Vector2i) -> void:
	if selected != 0 and cell != moves.get_unit_cell(selected):
		overlay.show_route(cell)
	else:
		overlay.hide_route()


func _choose(cell: Vector2i) -> void:
	var clicked := moves.unit_at(cell)
	if busy:
		return
	if clicked != selected and clicked in moves.get_team_units(DemoUnit.Team.BLUE):
		select(clicked)
	elif selected != 0:
		_order(cell)


## What a click on [param cell] tells the selected unit to do.
func _order(cell: Vector2i) -> void:
	if cell == moves.get_unit_cell(selected):
		return
	var result := moves.confirm_move(selected, moves.quote_move_to(selected, cell))
	if report(result):
		say("Spent %d AP; %d left." % [result.spent_ap, result.remaining_ap])
		overlay.hide_route()
		play(walker.settled)


## The other teams only stand guard, so their turns pass at once.
func _end_turn() -> void:
	moves.begin_group()
	while moves.next_turn().team != DemoUnit.Team.BLUE:
		pass
	report(moves.end_group(), "A new turn.")


## Brings everything that is drawn from the board up to date.
func _refresh() -> void:
	if not moves.has_unit(selected):
		selected = 0
	overlay.unit_id = 0 if busy else selected
	for unit: DemoUnit in $Units.get_children():
		unit.shown_ap = moves.get_unit(unit.id).get("ap", 0)
		unit.selected = unit.id == selected
