class_name DemoTurnLevel
extends DemoLevel
## A level played with the mouse: select a blue unit, hover for a quote, click to confirm, undo.

## The unit that takes orders, or 0.
var selected := 0


func _ready() -> void:
	super()
	moves.board_changed.connect(_refresh.unbind(1))
	select(members(DemoUnit.Team.BLUE)[0])


func _unhandled_input(event: InputEvent) -> void:
	if event is not InputEventMouse:
		return
	var cell := board.global_to_cell(get_canvas_transform().affine_inverse() * event.position)
	if not moves.get_cell(cell).ok:
		overlay.hide_route()
		return
	_hover(cell)
	if busy or event is not InputEventMouseButton or not event.is_pressed():
		return
	var clicked := moves.unit_at(cell)
	var is_friend := clicked != selected and clicked in members(DemoUnit.Team.BLUE)
	if event.button_index == MOUSE_BUTTON_LEFT and is_friend:
		select(clicked)
	elif event.button_index in [MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT] and selected != 0:
		_order(cell)


func select(unit_id: int) -> void:
	selected = unit_id
	overlay.hide_route()
	_refresh()


## Makes the sprites follow an undo, a redo or a load, and reports it.
func show_restored(result: Dictionary, success: String) -> void:
	report(result, success)
	walker.snap()


## Ignores orders and hides the range until [param action], which may await, is over.
func play(action: Callable) -> void:
	busy = true
	_refresh()
	await action.call()
	busy = false
	_refresh()


func _set_up() -> void:
	add_command("End turn", KEY_SPACE, play.bind(_end_turn))
	add_command("Undo", KEY_Z, func() -> void: show_restored(moves.undo(), "Undone."))
	add_command("Redo", KEY_Y, func() -> void: show_restored(moves.redo(), "Redone."))


func _hover(cell: Vector2i) -> void:
	if selected != 0 and cell != cell_of(selected):
		overlay.show_route(cell)
	else:
		overlay.hide_route()


## What a click on [param cell] tells the selected unit to do.
func _order(cell: Vector2i) -> void:
	if cell == cell_of(selected):
		return
	var result := moves.confirm_move(selected, moves.quote_move_to(selected, cell))
	if report(result):
		say("Spent %d AP; %d left." % [result.spent_ap, result.remaining_ap])
		overlay.hide_route()
		play(walker.walk.bind(result))


func _end_turn() -> void:
	moves.begin_group()
	refresh_all_ap()
	report(moves.end_group(), "A new turn.")


## Brings everything that is drawn from the board up to date.
func _refresh() -> void:
	if not moves.get_unit(selected).ok:
		selected = 0
	overlay.unit_id = 0 if busy else selected
	for unit: DemoUnit in $Units.get_children():
		unit.shown_ap = moves.get_unit(unit.id).get("ap", 0)
		unit.selected = unit.id == selected
