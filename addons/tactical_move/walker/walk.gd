@tool
extends RefCounted
## One move, or the moves of a batch, as sprites walk it.
##
## A unit appears on the first cell where the viewer saw it and vanishes from the last, so nothing
## shows where the unit came from or went. A tick on which no sprite is seen takes no time.

const Sprites := preload("sprites.gd")

## From a unit's id to its Vector3i on each tick, or null while the unit is out of sight.
var paths := {}
var speed := 1.0
## How many steps' worth of time the walk may still use in this frame.
var allowance := 0.0
var tick := 0
var is_over := false

var _sprites: Sprites
var _tick_count := 0
## From the id of each sprite that slides during this tick to the two ends of its step.
var _steps := {}
var _share := 0.0


func _init(sprites: Sprites = null, all_paths := {}) -> void:
	_sprites = sprites
	paths = all_paths
	for path: Array in paths.values():
		_tick_count = maxi(_tick_count, path.size())


## Uses the allowance as far as the end of this tick. Returns whether the tick has ended.
func advance() -> bool:
	var needed := (1.0 - _share) / speed if _steps.keys().any(_sprites.node_of) else 0.0
	var has_ended := allowance >= needed
	_share = 1.0 if has_ended else _share + allowance * speed
	allowance = maxf(allowance - needed, 0.0)
	for unit_id: int in _steps:
		_sprites.slide(unit_id, _steps[unit_id][0], _steps[unit_id][1], _share)
	if has_ended:
		_steps = {}
		_share = 0.0
		tick += 1
		is_over = tick >= _tick_count
	return has_ended


## The game has moved this sprite itself, so its step takes no more time.
func skip_step(unit_id: int) -> void:
	_steps.erase(unit_id)


## Returns the steps of this tick, each as a unit's id and two cells. Waits are left out.
func begin_tick() -> Array[Array]:
	var steps: Array[Array] = []
	for unit_id: int in paths:
		var path: Array = paths[unit_id]
		if tick < path.size() and path[tick] != null and _sprites.node_of(unit_id) != null:
			# A unit that was not seen on the cell before does not come from there.
			var from: Vector3i = path[tick - 1] if path[tick - 1] != null else path[tick]
			_steps[unit_id] = [from, path[tick]]
			if from != path[tick]:
				steps.append([unit_id, from, path[tick]])
	return steps
