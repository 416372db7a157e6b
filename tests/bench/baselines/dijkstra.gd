extends RefCounted
## Dijkstra on packed arrays with a binary heap, as fast as GDScript allows.
##
## A border of walls spares bounds tests, a heap entry is one int, and only the cells that a search
## touched are reset.

const UNREACHED := 1 << 30
const INDEX_BITS := 24
const INDEX_MASK := (1 << INDEX_BITS) - 1

var _stride: int
var _offsets: PackedInt32Array
var _costs := PackedInt32Array()
var _distances := PackedInt32Array()
var _previous := PackedInt32Array()
var _heap := PackedInt64Array()
var _settled := PackedInt32Array()


func _init(cells: Dictionary, side: int) -> void:
	_stride = side + 2
	_offsets = [1, -1, _stride, -_stride]
	_costs.resize(_stride * _stride)
	_previous.resize(_costs.size())
	_heap.resize(_costs.size())
	_distances.resize(_costs.size())
	_distances.fill(UNREACHED)
	for cell: Vector2i in cells:
		_costs[_index(cell)] = maxi(cells[cell].move_cost, 0)


## The cells within [param budget] of [param start].
func reach(start: Vector2i, budget: int) -> Array[Vector2i]:
	for index in _settled:
		_distances[index] = UNREACHED
	_search(start, budget, false)
	var cells: Array[Vector2i] = []
	for index in _settled:
		@warning_ignore("integer_division")
		cells.append(Vector2i(index % _stride - 1, index / _stride - 1))
	return cells


## Finds the cost from every cell to [param goal].
func flood(goal: Vector2i) -> void:
	_distances.fill(UNREACHED)
	_search(goal, UNREACHED - 1, true)


func distance(cell: Vector2i) -> int:
	return _distances[_index(cell)]


func _index(cell: Vector2i) -> int:
	return (cell.y + 1) * _stride + cell.x + 1


func _search(start: Vector2i, budget: int, inward: bool) -> void:
	var heap := _heap
	var costs := _costs
	var distances := _distances
	_settled.clear()
	distances[_index(start)] = 0
	heap[0] = _index(start)
	var size := 1
	while size > 0:
		var here := heap[0] & INDEX_MASK
		size -= 1
		var last := heap[size]
		var hole := 0
		var child := 1
		while child < size:
			if child + 1 < size and heap[child + 1] < heap[child]:
				child += 1
			if last <= heap[child]:
				break
			heap[hole] = heap[child]
			hole = child
			child = 2 * hole + 1
		heap[hole] = last
		_settled.append(here)

		# With costs on cells, the first offer that a cell gets is its best, so none is queued twice.
		# An inward search has that property if a cell's key includes its own cost.
		var so_far := distances[here] + costs[here] if inward else distances[here]
		for offset in _offsets:
			var next := here + offset
			if distances[next] != UNREACHED or costs[next] == 0:
				continue
			var total := so_far + costs[next]
			if total > budget:
				continue
			distances[next] = so_far if inward else total
			_previous[next] = here
			var entry := total << INDEX_BITS | next
			hole = size
			size += 1
			while hole > 0 and heap[(hole - 1) >> 1] > entry:
				heap[hole] = heap[(hole - 1) >> 1]
				hole = (hole - 1) >> 1
			heap[hole] = entry
