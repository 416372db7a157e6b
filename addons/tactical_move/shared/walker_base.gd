@tool
class_name TacticalMoveWalkerBase
extends Node
## What [TacticalMoveWalker] and [TacticalMoveWalker3D] have in common. Add one of those instead.

const _CHECKS := preload("checks.gd")
const _NO_SPRITE := "unit %d moved, but has no sprite to walk; give it one with set_sprite()"

## How long one step of a move, or one tick of a plan, takes. At 0, a walk takes one frame.
@export_range(0.0, 2.0, 0.01, "or_greater", "suffix:s") var seconds_per_step := 0.15

var _calls: Array[_Call] = []
var _viewed := []
var _is_view_outdated := false

# These three are keyed by unit id.
var _sprites := {}
var _walks := {}
var _hidden_by_walker := {}


# One call's walks. Returning its signal, rather than awaiting here, leaves no suspended function
# to leak when a scene is freed midway.
class _Call:
	signal finished


class _Walk:
	var started_by: _Call
	var cells: Array[Vector2i] = []
	var speed := 1.0
	var steps_done := 0.0
	# How far from the first cell the sprite began, for a result that does not say where it was.
	var lag: Variant

	func is_over() -> bool:
		return steps_done >= cells.size() - 1


func _process(delta: float) -> void:
	var unfinished := {}
	var steps := delta / seconds_per_step if seconds_per_step > 0.0 else INF
	for unit_id: int in _walks.keys():
		var current: _Walk = _walks[unit_id]
		var sprite := _sprite_of(unit_id)
		current.steps_done += steps * current.speed
		var can_go_on: bool = (
			sprite != null and is_instance_valid(_get_board()) and _get_board()._has_grid()
		)
		if can_go_on:
			sprite.global_position = _point_of(current, unit_id)
		if not can_go_on or current.is_over():
			_walks.erase(unit_id)
		else:
			unfinished[current.started_by] = true
	_follow_hidden_units()
	var calls := _calls
	_calls = []
	_calls.assign(unfinished.keys())
	for started_by in calls:
		if not unfinished.has(started_by):
			started_by.finished.emit()


## Brings sprites to where a result put their units. A confirmed move is walked, an undone one is
## walked backwards, and the moves of a plan or a batch are walked in step. A result with no path,
## such as that of a redo or a push, is one straight step. A refusal moves nothing.
## Await or connect to the returned signal, which fires once, when all have arrived.
func walk(result: Dictionary) -> Signal:
	var started_by := _begin_call()
	for change: Dictionary in result.get("changed_units", []):
		if change.added or change.removed:
			_walks.erase(change.unit_id)
			if _has_board():
				_snap_unit(change.unit_id)
		elif change.from_cell != change.to_cell:
			_start(started_by, change.unit_id, _path_of_change(change, result), 1.0)
	if result.has("changed_units"):
		return started_by.finished
	for move: Dictionary in result.get("moves", result.get("results", [result])):
		if move.has("target_occupied") or move.has("turn_ends"):
			push_error(
				"tactical_move: walk() was given a quote; give it the result of confirm_move()"
			)
		elif move.get("ok", false):
			var unit_id: int = move.get("unit_id", move.get("agent_id", 0))
			var started := _start(started_by, unit_id, _path_of_move(move), 1.0)
			if started != null and move.has("cell"):
				started.lag = _sprite_of(unit_id).global_position - _point(move.cell, unit_id)
	return started_by.finished


## Walks a unit's sprite along any cells. A repeated cell is a wait, and [param speed], which must
## be positive, scales the pace. Like [method walk], it ends an earlier walk of the same unit and
## returns a signal to await.
func walk_path(unit_id: int, path: Array, speed := 1.0) -> Signal:
	var started_by := _begin_call()
	if not speed > 0.0:
		push_error("tactical_move: speed must be positive, not %s" % speed)
	elif _CHECKS.are_cells(path, self):
		_start(started_by, unit_id, path, speed)
	return started_by.finished


## Whether this unit's sprite is walking or, for 0, whether any is.
func is_walking(unit_id := 0) -> bool:
	return not _walks.is_empty() if unit_id == 0 else _walks.has(unit_id)


## Ends every walk and puts every sprite where its unit is. Call it after a load or a swap.
## The sprite of a unit that has left the board is hidden, until a snap finds the unit back.
func snap() -> void:
	_walks.clear()
	if not _has_board():
		return
	for unit_id: int in _sprites.keys():
		_snap_unit(unit_id)


func _begin_call() -> _Call:
	_calls.append(_Call.new())
	return _calls[-1]


# The new walk, or null if there is nothing to show.
func _start(started_by: _Call, unit_id: int, path: Array, speed: float) -> _Walk:
	if path.is_empty():
		return null
	if not _sprites.has(unit_id) and path[0] != path[-1] and is_instance_valid(_get_board()):
		_get_board()._hint(&"no sprite", _NO_SPRITE % unit_id)
	if _sprite_of(unit_id) == null or not _has_board():
		return null
	if _is_hidden(unit_id):
		# Even the time that it took would give something away.
		_walks.erase(unit_id)
		_snap_unit(unit_id)
		return null
	var started := _Walk.new()
	started.started_by = started_by
	started.speed = speed
	for cell: Vector2i in path:
		started.cells.append(cell)
	_walks[unit_id] = started
	return started


# The cells that a successful result took its unit along, or none if it is not about a move.
func _path_of_move(move: Dictionary) -> Array:
	if move.has("path"):
		var path: Array = move.path.duplicate()
		if move.has("restored_cell"):
			path.reverse()
		return path
	if move.has("from_cell"):
		return [move.from_cell, move.to_cell]
	return [move.cell, move.cell] if move.has("cell") else []


# The undone move's own path if that is the whole of the change, and otherwise a straight step.
func _path_of_change(change: Dictionary, result: Dictionary) -> Array:
	var straight := [change.from_cell, change.to_cell]
	if result.get("unit_id") != change.unit_id:
		return straight
	var path := _path_of_move(result)
	return path if [path.front(), path.back()] == straight else straight


# Positions are worked out on every frame, since the level may move during a walk.
func _point_of(current: _Walk, unit_id: int) -> Variant:
	if current.is_over():
		return _point(current.cells[-1], unit_id)
	var step := int(current.steps_done)
	var from: Variant = _point(current.cells[step], unit_id)
	if current.lag != null:
		from += current.lag
	return _between(from, _point(current.cells[step + 1], unit_id), current.steps_done - step)


# A Vector2 or a Vector3, as the board gives it.
func _point(cell: Vector2i, unit_id: int) -> Variant:
	return _get_board().cell_to_global(cell, unit_id)


func _between(from: Variant, to: Variant, share: float) -> Variant:
	return lerp(from, to, share)


# The twin's own `board`, which may have been freed.
func _get_board() -> Variant:
	return null


func _has_board() -> bool:
	return _CHECKS.is_chosen(_get_board(), self)


func _tie(unit_id: int, sprite: Node) -> void:
	if sprite == null or sprite != _sprite_of(unit_id):
		_hidden_by_walker.erase(unit_id)
	if sprite == null:
		_sprites.erase(unit_id)
		return
	_sprites[unit_id] = sprite
	if _has_board() and _get_board().moves.get_unit(unit_id).ok:
		_snap_unit(unit_id)


func _sprite_of(unit_id: int) -> Node:
	var sprite: Variant = _sprites.get(unit_id)
	return sprite if is_instance_valid(sprite) else null


func _snap_unit(unit_id: int) -> void:
	var sprite := _sprite_of(unit_id)
	var unit: Dictionary = _get_board().moves.get_unit(unit_id)
	if sprite == null:
		_tie(unit_id, null)
		return
	if unit.ok:
		sprite.global_position = _point(unit.cell, unit_id)
	_set_shown(unit_id, unit.ok and not _is_hidden(unit_id))


# A sprite that the game itself has hidden stays so.
func _set_shown(unit_id: int, is_shown: bool) -> void:
	var sprite := _sprite_of(unit_id)
	if is_shown and _hidden_by_walker.erase(unit_id):
		sprite.show()
	elif not is_shown and sprite.visible:
		_hidden_by_walker[unit_id] = true
		sprite.hide()


func _is_hidden(unit_id: int) -> bool:
	var moves: MoveTransaction = _get_board().moves
	return (
		not _get_board().sees_all
		and moves.get_unit(unit_id).ok
		and moves.is_hidden(unit_id, _get_board().view_as_team)
	)


# The board is polled, because its signals fire on whichever thread writes to it.
func _follow_hidden_units() -> void:
	if not is_instance_valid(_get_board()):
		return
	var moves: MoveTransaction = _get_board().moves
	var view := [moves.get_board_revision(), _get_board().view_as_team, _get_board().sees_all]
	if view == _viewed and not _is_view_outdated:
		return
	_viewed = view
	_is_view_outdated = is_walking()
	for unit_id: int in _sprites:
		if _sprite_of(unit_id) == null or not moves.get_unit(unit_id).ok:
			continue
		if _is_hidden(unit_id) or is_walking(unit_id) or not is_walking():
			_set_shown(unit_id, not _is_hidden(unit_id))
