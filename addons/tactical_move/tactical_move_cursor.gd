@icon("icons/tactical_move_cursor.svg")
class_name TacticalMoveCursor
extends Node
## Turns the mouse, touch, keys and a gamepad into cells, on either kind of board.
##
## A click, Enter or a gamepad's A accepts a cell, and a right click, Escape or B cancels. A first
## tap moves the cursor and a second accepts. A drag is never a click. The [code]ui_*[/code] actions
## move the cursor in the screen's directions on every grid. It sees only the input that no Control
## has taken.
## [codeblock]
## cursor.moved.connect(overlay.show_route)
## cursor.cancelled.connect(board.moves.undo_last_move)
## [/codeblock]

## The cursor has come to another cell of the map. The cell is a Vector2i or, on a board with
## levels, a Vector3i.
signal moved(cell: Variant)
## The player has chosen the cursor's cell.
signal accepted(cell: Variant)
## The player wants to go back.
signal cancelled
## The pointer has left the map. The overlay then hides its route.
signal left

const _CELLS := preload("board/cells.gd")
const _CHECKS := preload("board/checks.gd")
const _DIRECTIONS := preload("cursor/directions.gd")
const _PRESSES := preload("cursor/presses.gd")
# The widest gap in the map that a step crosses, in cells.
const _WIDEST_GAP := 32

## The board to point at, in 2D or 3D. If it is unset, the scene's only board is used.
@export var board: TacticalMoveBoardBase

## An action of the Input Map that accepts, in place of the left button, Enter and A.
@export var accept_action := &""

## An action of the Input Map that cancels, in place of the right button, Escape and B.
@export var cancel_action := &""

## The cell that the cursor is on. Setting it moves the cursor. On a board with levels it is the
## column, and the cursor goes to the highest cell that is drawn there.
var cell: Vector2i:
	get:
		return _CELLS.column_of(cell_3i)
	set(value):
		var drawn: Array[Vector3i] = _drawn_cells(value)
		cell_3i = drawn[0] if not drawn.is_empty() else _CELLS.with_level(value)

## [member cell] with its level.
var cell_3i := Vector3i.ZERO:
	set(value):
		_drift = Vector2.ZERO
		var has_moved := value != cell_3i or _has_left
		cell_3i = value
		_has_left = false
		if is_instance_valid(board) and not is_same(board.hub.cursor_cell, cell_3i):
			board.hub.cursor_cell = cell_3i
			board.hub.cursor_moved.emit()
		if has_moved:
			moved.emit(_cell_for_game())

var _directions := _DIRECTIONS.new()
var _presses := _PRESSES.new()
var _has_left := false
# Where the mouse is, or null while it is over a Control or another device has the cursor.
var _mouse: Variant
var _point_of_view: Variant
# How far the last steps have strayed sideways on the screen. The next one makes up for it, so that
# a column of hexes or isometric tiles is followed in a zigzag.
var _drift := Vector2.ZERO
var _tapped: Variant
var _has_warned := false
var _top_level := _CELLS.ALL_LEVELS


func _notification(what: int) -> void:
	if what == NOTIFICATION_POST_ENTER_TREE:
		_CHECKS.adopt_board(self)
		_require_board.call_deferred()
	elif what == NOTIFICATION_WM_MOUSE_EXIT and _mouse != null and _has_map():
		_mouse = null
		_leave()


func _process(_delta: float) -> void:
	if not _has_map():
		return
	_directions.repeats().map(_step)
	if _mouse != null and _point_of_view != board.layout.point_of_view(board.layout.get_viewport()):
		_follow_mouse()
	elif _mouse == null and _top_level != board.top_level and board.hub.cursor_cell != null:
		# The keys reach another floor by way of the top level.
		cell = _CELLS.column_of(cell_3i)
	_top_level = board.top_level


func _input(event: InputEvent) -> void:
	if not _is_emulated(event):
		_presses.follow(event)
		_directions.release(event)
		if event is InputEventMouseMotion or event is InputEventScreenTouch:
			_mouse = null


func _unhandled_input(event: InputEvent) -> void:
	if not _has_map() or _is_emulated(event):
		return
	if event is InputEventScreenTouch:
		if _presses.completes(event):
			_on_tap(_cell_at(event.position))
		return
	var is_on_map := true
	var is_complete := event.is_pressed() and not event.is_echo()
	if event is InputEventMouse:
		_mouse = event.position
		is_on_map = _follow_mouse()
		is_complete = event is InputEventMouseButton and _presses.completes(event)
	if is_complete and _is(event, accept_action, &"ui_accept", MOUSE_BUTTON_LEFT, JOY_BUTTON_A):
		if is_on_map and cell_3i in _drawn_cells(cell):
			accepted.emit(_cell_for_game())
	elif is_complete and _is(event, cancel_action, &"ui_cancel", MOUSE_BUTTON_RIGHT, JOY_BUTTON_B):
		cancelled.emit()
	else:
		_directions.press(event).map(_step)


func _require_board() -> void:
	if is_inside_tree():
		_CHECKS.has_board(self)


# Godot repeats a touch as a click, or a click as a touch, and only the real event counts.
static func _is_emulated(event: InputEvent) -> bool:
	var is_pointer := (
		event is InputEventMouse or event is InputEventScreenTouch or event is InputEventScreenDrag
	)
	return is_pointer and event.device == InputEvent.DEVICE_ID_EMULATION


# Whether an event is the game's own action or, if that is unset, one of the usual buttons.
static func _is(
	event: InputEvent, own: StringName, usual: StringName, mouse: int, pad: int
) -> bool:
	if not own.is_empty():
		return event.is_action(own)
	if event is InputEventMouseButton:
		return event.button_index == mouse
	return event.is_action(usual) or (event is InputEventJoypadButton and event.button_index == pad)


# Returns whether the mouse is on the map.
func _follow_mouse() -> bool:
	_point_of_view = board.layout.point_of_view(board.layout.get_viewport())
	var pointed: Variant = _cell_at(_mouse)
	if pointed != null:
		cell_3i = pointed
	else:
		_leave()
	return pointed != null


func _leave() -> void:
	if not _has_left:
		_has_left = true
		board.hub.cursor_cell = null
		board.hub.cursor_left.emit()
		left.emit()


func _cell_at(position: Vector2) -> Variant:
	var on_map: Variant = board.layout.to_map_viewport(self, position)
	if on_map == null and not _has_warned:
		_has_warned = true
		push_warning("tactical_move: %s: put this node into the viewport that has the map" % name)
	return board.layout.cell_on_screen(on_map) if on_map != null else null


func _on_tap(pointed: Variant) -> void:
	if pointed != null and pointed == cell_3i and pointed == _tapped and not _has_left:
		accepted.emit(_cell_for_game())
	elif pointed != null:
		# A first tap is told even on the cell that the cursor is on already.
		_has_left = true
		cell_3i = pointed
	_tapped = pointed


func _step(direction: Vector2) -> void:
	_mouse = null
	if _drawn_cells(cell).is_empty() and not board.shown_3i.get_cell(cell_3i).ok:
		var cells := board.shown_3i.get_cells()
		cell = _CELLS.column_of(cells.front()) if not cells.is_empty() else cell
		return
	var next := cell
	var drift := _drift.slide(direction)
	for _gap in _WIDEST_GAP:
		var options := _neighbors_toward(next, direction, drift)
		var on_map := options.filter(
			func(option: Vector2i) -> bool: return not _drawn_cells(option).is_empty()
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
	for beside in board.shown_3i.get_neighbors(_CELLS.with_level(from)):
		var neighbor := _CELLS.column_of(beside)
		var offset: Vector2 = board.layout.screen_offset(from, neighbor)
		if offset.normalized().dot(direction) > 0.3:
			stray[neighbor] = absf(direction.cross(drift + offset) - 0.01 * offset.length())
	var neighbors := stray.keys()
	neighbors.sort_custom(func(a: Vector2i, b: Vector2i) -> bool: return stray[a] < stray[b])
	return neighbors


func _drawn_cells(column: Vector2i) -> Array[Vector3i]:
	if not is_instance_valid(board):
		return []
	return board.layout.drawn_cells(board.shown_3i, column)


func _cell_for_game() -> Variant:
	return _CELLS.for_game(board.shown_3i, cell_3i) if is_instance_valid(board) else cell


func _has_map() -> bool:
	return is_instance_valid(board) and board.layout.has_grid()
