@tool
@icon("icons/tactical_move_walker.svg")
class_name TacticalMoveWalker
extends Node
## Walks sprites along confirmed moves and timed plans. It never changes the board.
##
## A sprite is any [Node2D]. It may be freed at any time, which ends its walk.
## [codeblock]
## walker.set_sprite(1, $Hero)
## await walker.walk(board.moves.confirm_move(1, quote))
## await walker.walk(board.moves.undo_last_move())
## [/codeblock]

## The board that gives the cells their positions.
@export var board: TacticalMoveBoard:
	set(value):
		board = value
		update_configuration_warnings()

## How long one step of a move, or one tick of a plan, takes. At 0, a walk takes one frame.
@export_range(0.0, 2.0, 0.01, "or_greater", "suffix:s") var seconds_per_step := 0.15

var _trips: Array[_Trip] = []

# These three are keyed by unit id.
var _sprites := {}
var _walks := {}
var _hidden_by_snap := {}


# One call's walks. Returning its signal, rather than awaiting here, leaves no suspended function
# to leak when a scene is freed midway.
class _Trip:
	signal finished


class _Walk:
	var trip: _Trip
	var cells: Array[Vector2i] = []
	var speed := 1.0
	var steps_done := 0.0

	func is_over() -> bool:
		return steps_done >= cells.size() - 1


func _process(delta: float) -> void:
	var unfinished := {}
	var steps := delta / seconds_per_step if seconds_per_step > 0.0 else INF
	for unit_id: int in _walks.keys():
		var current: _Walk = _walks[unit_id]
		var sprite := get_sprite(unit_id)
		current.steps_done += steps * current.speed
		var can_go_on := sprite != null and is_instance_valid(board)
		if can_go_on:
			sprite.global_position = _point_of(current, unit_id)
		if not can_go_on or current.is_over():
			_walks.erase(unit_id)
		else:
			unfinished[current.trip] = true
	var trips := _trips
	_trips = []
	_trips.assign(unfinished.keys())
	for trip in trips:
		if not unfinished.has(trip):
			trip.finished.emit()


func _get_configuration_warnings() -> PackedStringArray:
	return PackedStringArray([TacticalMoveBoard._NOT_CHOSEN] if board == null else [])


## Makes [param sprite] stand for a unit and, if the unit is on the board, puts it there.
## [code]null[/code] forgets the unit's sprite.
func set_sprite(unit_id: int, sprite: Node2D) -> void:
	_hidden_by_snap.erase(unit_id)
	if sprite == null:
		_sprites.erase(unit_id)
		return
	_sprites[unit_id] = sprite
	if TacticalMoveBoard._is_chosen(board, self) and board.moves.get_unit(unit_id).ok:
		_snap_unit(unit_id)


## The unit's sprite, or [code]null[/code] if it has none or it was freed.
func get_sprite(unit_id: int) -> Node2D:
	var sprite: Variant = _sprites.get(unit_id)
	return sprite if is_instance_valid(sprite) else null


## Brings sprites to where a result put their units. A confirmed move is walked, an undone one is
## walked backwards, and the moves of a plan or a batch are walked in step. A result with no path,
## such as that of a redo or a push, is one straight step. A refusal moves nothing.
## Await or connect to the returned signal, which fires once, when all have arrived.
func walk(result: Dictionary) -> Signal:
	var trip := _begin_trip()
	for change: Dictionary in result.get("changed_units", []):
		if change.added or change.removed:
			_walks.erase(change.unit_id)
			if TacticalMoveBoard._is_chosen(board, self):
				_snap_unit(change.unit_id)
		elif change.from_cell != change.to_cell:
			_start(trip, change.unit_id, _path_of_change(change, result), 1.0)
	if result.has("changed_units"):
		return trip.finished
	for move: Dictionary in result.get("moves", result.get("results", [result])):
		if move.has("target_occupied"):
			push_error(
				"tactical_move: walk() was given a quote; give it the result of confirm_move()"
			)
		elif move.get("ok", false):
			var unit_id: int = move.get("unit_id", move.get("agent_id", 0))
			_start(trip, unit_id, _path_of_move(move, unit_id), 1.0)
	return trip.finished


## Walks a unit's sprite along any cells. A repeated cell is a wait, and [param speed], which must
## be positive, scales the pace. Like [method walk], it ends an earlier walk of the same unit and
## returns a signal to await.
func walk_path(unit_id: int, path: Array, speed := 1.0) -> Signal:
	var trip := _begin_trip()
	if speed > 0.0:
		_start(trip, unit_id, path, speed)
	else:
		push_error("tactical_move: speed must be positive, not %s" % speed)
	return trip.finished


## Whether this unit's sprite is walking or, for 0, whether any is.
func is_walking(unit_id := 0) -> bool:
	return not _walks.is_empty() if unit_id == 0 else _walks.has(unit_id)


## Ends every walk and puts every sprite where its unit is. Call it after a load or a swap.
## The sprite of a unit that has left the board is hidden, until a snap finds the unit back.
func snap() -> void:
	_walks.clear()
	if not TacticalMoveBoard._is_chosen(board, self):
		return
	for unit_id: int in _sprites.keys():
		_snap_unit(unit_id)


func _begin_trip() -> _Trip:
	_trips.append(_Trip.new())
	return _trips[-1]


func _start(trip: _Trip, unit_id: int, path: Array, speed: float) -> void:
	if path.is_empty() or get_sprite(unit_id) == null:
		return
	if not TacticalMoveBoard._is_chosen(board, self):
		return
	var started := _Walk.new()
	started.trip = trip
	started.speed = speed
	for cell: Vector2i in path:
		started.cells.append(cell)
	_walks[unit_id] = started


## The cells that a successful result took its unit along, or none if it is not about a move.
func _path_of_move(move: Dictionary, unit_id: int) -> Array:
	if move.has("path"):
		var path: Array = move.path.duplicate()
		if move.has("restored_cell"):
			path.reverse()
		return path
	if move.has("from_cell"):
		return [move.from_cell, move.to_cell]
	var sprite := get_sprite(unit_id)
	if move.has("cell") and sprite != null and is_instance_valid(board):
		var offset := board.cell_to_global(move.cell, unit_id) - board.cell_to_global(move.cell)
		return [board.global_to_cell(sprite.global_position - offset), move.cell]
	return []


## The undone move's own path if that is the whole of the change, and otherwise a straight step.
func _path_of_change(change: Dictionary, result: Dictionary) -> Array:
	var straight := [change.from_cell, change.to_cell]
	if result.get("unit_id") != change.unit_id:
		return straight
	var path := _path_of_move(result, change.unit_id)
	return path if [path.front(), path.back()] == straight else straight


## Positions are worked out on every frame, since the level may move during a walk.
func _point_of(current: _Walk, unit_id: int) -> Vector2:
	if current.is_over():
		return board.cell_to_global(current.cells[-1], unit_id)
	var step := int(current.steps_done)
	var from := board.cell_to_global(current.cells[step], unit_id)
	var to := board.cell_to_global(current.cells[step + 1], unit_id)
	return from.lerp(to, current.steps_done - step)


func _snap_unit(unit_id: int) -> void:
	var sprite := get_sprite(unit_id)
	var unit := board.moves.get_unit(unit_id)
	if sprite == null:
		set_sprite(unit_id, null)
	elif unit.ok:
		sprite.global_position = board.cell_to_global(unit.cell, unit_id)
		if _hidden_by_snap.erase(unit_id):
			sprite.show()
	elif sprite.visible:
		_hidden_by_snap[unit_id] = true
		sprite.hide()
