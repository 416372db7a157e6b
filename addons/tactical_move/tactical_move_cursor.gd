@icon("icons/tactical_move_cursor.svg")
class_name TacticalMoveCursor
extends Node
## Turns the mouse, touch, keys and a gamepad into cells, on either kind of board.
##
## A click accepts a cell and a right click cancels. A first tap moves the cursor and a second
## accepts. The [code]ui_*[/code] actions move it in the screen's directions on every grid. It draws
## nothing, and sees only the input that no Control has taken.
## [codeblock]
## cursor.moved.connect(overlay.show_route)
## cursor.cancelled.connect(board.moves.undo_last_move)
## [/codeblock]

## The cursor has come to another cell of the map.
signal moved(cell: Vector2i)
## The player has chosen the cursor's cell.
signal accepted(cell: Vector2i)
## The player wants to go back.
signal cancelled

const _DIRECTIONS := {
	&"ui_left": Vector2.LEFT,
	&"ui_right": Vector2.RIGHT,
	&"ui_up": Vector2.UP,
	&"ui_down": Vector2.DOWN,
}
# The seconds before a held direction repeats, and between repeats.
const _REPEAT_DELAY := 0.35
const _REPEAT_INTERVAL := 0.08
# A finger that moves further than this many pixels is dragging, not tapping.
const _TAP_SLACK := 24.0
# The widest gap in the map that a step crosses, in cells.
const _WIDEST_GAP := 32

## The board to point at, in 2D or 3D.
@export var board: TacticalMoveBoardBase

## The cell that the cursor is on. Setting it moves the cursor.
var cell := Vector2i.ZERO:
	set(value):
		_drift = Vector2.ZERO
		if value != cell:
			cell = value
			moved.emit(cell)

var _held := &""
var _seconds_to_repeat := 0.0
# How far the last steps have strayed sideways on the screen. The next one makes up for it, so that
# a column of hexes or isometric tiles is followed in a zigzag.
var _drift := Vector2.ZERO
var _touched_at := Vector2.ZERO
var _tapped: Variant


func _ready() -> void:
	if board == null:
		push_error(
			"tactical_move: %s: Set Board to a TacticalMoveBoard or a TacticalMoveBoard3D." % name
		)


func _process(delta: float) -> void:
	if _held.is_empty() or not Input.is_action_pressed(_held) or not _has_map():
		_held = &""
		return
	_seconds_to_repeat -= delta
	if _seconds_to_repeat <= 0.0:
		_seconds_to_repeat = _REPEAT_INTERVAL
		_step(_DIRECTIONS[_held])


func _unhandled_input(event: InputEvent) -> void:
	# Godot repeats a touch as a click, or a click as a touch, and only the real one counts.
	var is_pointer := event is InputEventMouse or event is InputEventScreenTouch
	if not _has_map() or (is_pointer and event.device == InputEvent.DEVICE_ID_EMULATION):
		return
	if event is InputEventMouse:
		_on_mouse(event)
	elif event is InputEventScreenTouch:
		_on_touch(event)
	elif event.is_action_pressed(&"ui_accept") and board.moves.get_cell(cell).ok:
		accepted.emit(cell)
	elif event.is_action_pressed(&"ui_cancel"):
		cancelled.emit()
	else:
		_on_direction(event)


func _on_mouse(event: InputEventMouse) -> void:
	var pointed: Variant = board.layout.cell_on_screen(event.position)
	var button: int = event.button_index if event.is_pressed() else MOUSE_BUTTON_NONE
	if pointed != null:
		cell = pointed
	if button == MOUSE_BUTTON_LEFT and pointed != null:
		accepted.emit(cell)
	elif button == MOUSE_BUTTON_RIGHT:
		cancelled.emit()


func _on_touch(event: InputEventScreenTouch) -> void:
	if event.index != 0 or event.canceled:
		return
	if event.pressed:
		_touched_at = event.position
		return
	var pointed: Variant = board.layout.cell_on_screen(event.position)
	if pointed == null or event.position.distance_to(_touched_at) > _TAP_SLACK:
		return
	if pointed != cell:
		cell = pointed
	elif pointed == _tapped:
		accepted.emit(cell)
	else:
		moved.emit(cell)
	_tapped = pointed


# A stick sends many events while it is held, so only the first of them is a step.
func _on_direction(event: InputEvent) -> void:
	for action: StringName in _DIRECTIONS:
		if event.is_action_pressed(action) and action != _held:
			_held = action
			_seconds_to_repeat = _REPEAT_DELAY
			_step(_DIRECTIONS[action])
		elif event.is_action_released(action) and action == _held:
			_held = &""


func _step(direction: Vector2) -> void:
	var moves := board.moves
	if not moves.get_cell(cell).ok:
		var cells := moves.get_cells()
		cell = cells.front() if not cells.is_empty() else cell
		return
	var next := cell
	var drift := _drift.slide(direction)
	for _gap in _WIDEST_GAP:
		var options := _neighbors_toward(next, direction, drift)
		var on_map := options.filter(
			func(option: Vector2i) -> bool: return moves.get_cell(option).ok
		)
		if options.is_empty():
			return
		var best: Vector2i = (on_map + options)[0]
		drift += board.layout.screen_offset(next, best).slide(direction)
		next = best
		if not on_map.is_empty():
			cell = next
			_drift = drift
			return


# The neighbours that lie in a direction on the screen, with the straightest first. A tie goes
# clockwise, so that on isometric tiles each of the four directions leads to another neighbour.
func _neighbors_toward(from: Vector2i, direction: Vector2, drift: Vector2) -> Array:
	var stray := {}
	for neighbor in board.moves.get_neighbors(from):
		var offset: Vector2 = board.layout.screen_offset(from, neighbor)
		if offset.normalized().dot(direction) > 0.3:
			stray[neighbor] = absf(direction.cross(drift + offset) - 0.01 * offset.length())
	var neighbors := stray.keys()
	neighbors.sort_custom(func(a: Vector2i, b: Vector2i) -> bool: return stray[a] < stray[b])
	return neighbors


func _has_map() -> bool:
	return is_instance_valid(board) and board.layout.has_grid()
