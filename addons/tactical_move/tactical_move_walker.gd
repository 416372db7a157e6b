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
## board.moves.undo()
## walker.snap()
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
	var points := PackedVector2Array()
	var speed := 1.0
	var steps_done := 0.0

	func is_over() -> bool:
		return steps_done >= points.size() - 1

	func current_point() -> Vector2:
		if is_over():
			return points[-1]
		var step := int(steps_done)
		return points[step].lerp(points[step + 1], steps_done - step)


func _process(delta: float) -> void:
	var unfinished := {}
	var steps := delta / seconds_per_step if seconds_per_step > 0.0 else INF
	for unit_id: int in _walks.keys():
		var current: _Walk = _walks[unit_id]
		var sprite := get_sprite(unit_id)
		current.steps_done += steps * current.speed
		if sprite != null:
			sprite.global_position = current.current_point()
		if sprite == null or current.is_over():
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


## Walks the result of [method MoveTransaction.confirm_move], or every move of a plan from
## [method MoveTransaction.resolve_moves] or [method MoveTransaction.plan_moves] in step. A refusal
## moves nothing. Await or connect to the returned signal, which fires once, when all have arrived.
func walk(result: Dictionary) -> Signal:
	var trip := _begin_trip()
	for move: Dictionary in result.get("moves", [result]):
		if move.has("target_occupied"):
			push_error(
				"tactical_move: walk() was given a quote; give it the result of confirm_move()"
			)
		elif move.get("ok", false) and move.has("path"):
			_start(trip, move.unit_id, move.path, 1.0)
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


## Ends every walk and puts every sprite where its unit is. Call it after an undo, a redo or a load.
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
		started.points.append(board.cell_to_global(cell, unit_id))
	_walks[unit_id] = started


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
