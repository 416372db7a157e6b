@tool
extends RefCounted
## One move, or the moves of a batch, as sprites walk it.
##
## A unit is drawn only on the cells where the viewer saw it. It appears on the first of those and
## vanishes from the last, so nothing shows where it came from or went. A tick on which nobody is
## seen takes no time, since even a pause would give something away.

## A sprite has begun a step.
signal stepped(unit_id: int, from_cell: Vector2i, to_cell: Vector2i)
## Everybody has finished a tick.
signal ticked(walk: RefCounted, tick: int)

const Sprites := preload("sprites.gd")

## From a unit's id to its cell on each tick.
var paths := {}
## From a unit's id to whether it is seen on each tick.
var seen := {}
var speed := 1.0

var _sprites: Sprites
## The ticks that take time.
var _ticks: Array[int] = []
## How many of those have passed, and how many have begun.
var _progress := 0.0
var _begun := 0


func _init(sprites: Sprites = null) -> void:
	_sprites = sprites


func add(unit_id: int, path: Array, is_seen: Array) -> void:
	paths[unit_id] = path
	seen[unit_id] = is_seen


## Call it once, when all the paths have been added.
func start() -> void:
	var length := 0
	for path: Array in paths.values():
		length = maxi(length, path.size())
	for tick in range(1, length):
		if paths.keys().any(_is_drawn.bind(tick)):
			_ticks.append(tick)


func is_over() -> bool:
	return _progress >= _ticks.size() or not paths.keys().any(_has_sprite)


func advance(steps: float) -> void:
	_progress = minf(_progress + steps * speed, _ticks.size())
	while _begun < mini(int(_progress) + 1, _ticks.size()):
		if _begun > 0:
			ticked.emit(self, _ticks[_begun - 1])
		_begun += 1
		_begin(_ticks[_begun - 1])
	if not is_over():
		_draw(_ticks[_begun - 1], _progress - (_begun - 1))


## Ends it at once, and leaves the sprites alone.
func abandon() -> void:
	paths = {}
	_ticks = []


func cell_on(unit_id: int, tick: int) -> Vector2i:
	return paths[unit_id][mini(tick, paths[unit_id].size() - 1)]


func _begin(tick: int) -> void:
	for unit_id: int in paths.keys():
		# A listener may have abandoned the walk.
		if paths.has(unit_id) and _is_drawn(unit_id, tick):
			var from := _step_start(unit_id, tick)
			if from != cell_on(unit_id, tick):
				stepped.emit(unit_id, from, cell_on(unit_id, tick))


func _draw(tick: int, share: float) -> void:
	for unit_id: int in paths:
		var last := mini(tick, paths[unit_id].size() - 1)
		_sprites.set_visible(unit_id, seen[unit_id][last])
		_sprites.slide(unit_id, _step_start(unit_id, tick), cell_on(unit_id, tick), share)


## A unit that was not seen on the cell before does not come from there.
func _step_start(unit_id: int, tick: int) -> Vector2i:
	var was_seen: bool = tick < paths[unit_id].size() and seen[unit_id][tick - 1]
	return cell_on(unit_id, tick - 1 if was_seen else tick)


func _is_drawn(unit_id: int, tick: int) -> bool:
	return tick < paths[unit_id].size() and seen[unit_id][tick] and _has_sprite(unit_id)


func _has_sprite(unit_id: int) -> bool:
	return _sprites.node_of(unit_id) != null
