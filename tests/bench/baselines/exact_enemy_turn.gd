extends RefCounted
## An enemy turn in typed GDScript on packed arrays, by the board's own rule. Each enemy takes the
## way of fewest turns, passes allies but cannot stop on them, and halts in a zone of control. The
## danger zone follows the same rule.
##
## It still checks no move a second time, and keeps no history.

enum { FREE, ALLY, HERO }

const VISIT_BITS := 20
const VISIT_MASK := (1 << VISIT_BITS) - 1
const UNVISITED := 1 << 30

var enemies: Array[Vector2i] = []
## The turns that the latest search took to arrive.
var turns := 0

var _heroes: Array[Vector2i]
var _ap: int
var _stride: int
var _offsets: PackedInt32Array
var _costs := PackedInt32Array()
var _owners := PackedByteArray()
var _zones := PackedByteArray()
var _nobody := PackedByteArray()
## The fewest AP with which the present search has come to each cell, or -1 once the cell is done.
var _least_used := PackedInt32Array()
var _heap := PackedInt64Array()
## For each visit: its cell, its time and the visit before it.
var _cells := PackedInt32Array()
var _times := PackedInt32Array()
var _previous := PackedInt32Array()


## [param heroes] are those that the enemies know of.
func _init(cells: Dictionary, side: int, heroes: Array[Vector2i], ap: int) -> void:
	_heroes = heroes
	_ap = ap
	_stride = side + 2
	_offsets = [1, -1, _stride, -_stride]
	_costs.resize(_stride * _stride)
	_nobody.resize(_costs.size())
	_least_used.resize(_costs.size())
	_least_used.fill(UNVISITED)
	_heap.resize(8 * _costs.size())
	_zones = _nobody.duplicate()
	for cell: Vector2i in cells:
		_costs[_index(cell)] = maxi(cells[cell].move_cost, 0)
	for hero in heroes:
		for offset in _offsets:
			_zones[_index(hero) + offset] = 1


func place(cells: Array[Vector2i]) -> void:
	enemies = cells.duplicate()
	_owners = _nobody.duplicate()
	for hero in _heroes:
		_owners[_index(hero)] = HERO
	for enemy in enemies:
		_owners[_index(enemy)] = ALLY


## Moves each enemy toward its hero. Returns how many of the first [param known] threaten each cell.
func play(known: int) -> Dictionary:
	for number in enemies.size():
		approach(number)
	var counts := {}
	for number in known:
		var start := _index(enemies[number])
		_search(start, -1, _owners, _zones)
		var struck := {}
		for stop in _cells:
			if stop == start or _owners[stop] == FREE:
				for offset in _offsets:
					struck[stop + offset] = true
		for cell: int in struck:
			counts[cell] = counts.get(cell, 0) + 1
	return counts


## A surrounded hero is approached as if the other units were not there.
func approach(number: int) -> void:
	var start := _index(enemies[number])
	var hero := _index(_heroes[number % _heroes.size()])
	_owners[start] = FREE
	var has_room := false
	for offset in _offsets:
		has_room = has_room or (_costs[hero + offset] > 0 and _owners[hero + offset] == FREE)
	var visit := _search(start, hero, _owners, _zones) if has_room else -1
	@warning_ignore("integer_division")
	turns = 0 if visit < 0 else _times[visit] / (_ap + 1) + 1
	if visit < 0:
		visit = maxi(_search(start, hero, _nobody, _nobody), 0)
	var end := -1
	while visit > 0:
		var cell := _cells[visit]
		if _times[visit] <= _ap and _owners[cell] == FREE and (end < 0 or _zones[cell] == 1):
			end = cell
		visit = _previous[visit]
	end = start if end < 0 else end
	_owners[end] = ALLY
	@warning_ignore("integer_division")
	enemies[number] = Vector2i(end % _stride - 1, end / _stride - 1)


func _index(cell: Vector2i) -> int:
	return (cell.y + 1) * _stride + cell.x + 1


## A* over cells and turns, which returns the visit that arrives beside [param hero], or -1. With no
## hero, it visits every cell that one turn reaches.
@warning_ignore("integer_division")
func _search(start: int, hero: int, owners: PackedByteArray, zones: PackedByteArray) -> int:
	var least_used := _least_used
	for cell in _cells:
		least_used[cell] = UNVISITED
	_cells = [start]
	_times = [0]
	_previous = [0]
	var heap := _heap
	heap[0] = 0
	var size := 1
	while size > 0:
		var visit := VISIT_MASK - (heap[0] & VISIT_MASK) if heap[0] > 0 else 0
		size -= 1
		_sink(heap[size], size)
		var here := _cells[visit]
		var used := _times[visit] % (_ap + 1)
		if used >= least_used[here]:
			continue
		var may_stop := here == start or owners[here] == FREE
		least_used[here] = -1 if may_stop else used
		if may_stop and hero >= 0 and here - hero in _offsets:
			return visit
		var left := _ap - used if here == start or zones[here] == 0 else 0
		for offset in _offsets:
			var next := here + offset
			var cost := _costs[next]
			if cost == 0 or least_used[next] < 0 or owners[next] == HERO:
				continue
			var rest := 0
			if hero >= 0:
				rest = absi(next % _stride - hero % _stride) + absi(next / _stride - hero / _stride)
			if cost <= left:
				size = _offer(next, _times[visit] + cost, rest, visit, size)
			if may_stop and hero >= 0 and (cost > left or owners[next] == ALLY):
				size = _offer(next, _times[visit] - used + _ap + 1 + cost, rest, visit, size)
	return -1


## Among equal keys the latest visit comes first. Returns the heap's new size.
func _offer(cell: int, time: int, rest: int, previous: int, size: int) -> int:
	var heap := _heap
	var entry := (time + rest) << VISIT_BITS | (VISIT_MASK - _cells.size())
	_cells.append(cell)
	_times.append(time)
	_previous.append(previous)
	var hole := size
	while hole > 0 and heap[(hole - 1) >> 1] > entry:
		heap[hole] = heap[(hole - 1) >> 1]
		hole = (hole - 1) >> 1
	heap[hole] = entry
	return size + 1


func _sink(entry: int, size: int) -> void:
	var heap := _heap
	var hole := 0
	var child := 1
	while child < size:
		if child + 1 < size and heap[child + 1] < heap[child]:
			child += 1
		if entry <= heap[child]:
			break
		heap[hole] = heap[child]
		hole = child
		child = 2 * hole + 1
	heap[hole] = entry
