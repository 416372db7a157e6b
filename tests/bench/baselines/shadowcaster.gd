extends RefCounted
## Symmetric shadowcasting in typed GDScript, on a packed array with a border of walls.

var _stride: int
var _opaque := PackedByteArray()
var _seen_in := PackedInt32Array()
var _look := 0
var _radius: int
var _origin: Vector2i
var _cells: Array[Vector2i]


func _init(cells: Dictionary, side: int) -> void:
	_stride = side + 2
	_opaque.resize(_stride * _stride)
	_opaque.fill(2)
	_seen_in.resize(_stride * _stride)
	for cell: Vector2i in cells:
		_opaque[(cell.y + 1) * _stride + cell.x + 1] = int(cells[cell].move_cost < 0)


## The cells in sight within a radius in which diagonals count as one step.
func visible_cells(origin: Vector2i, radius: int) -> Array[Vector2i]:
	_look += 1
	_origin = origin
	_radius = radius
	_cells = [origin]
	for out: Vector2i in [Vector2i.RIGHT, Vector2i.LEFT, Vector2i.UP, Vector2i.DOWN]:
		_scan(out, Vector2i(out.y, out.x), 1, -1.0, 1.0)
	return _cells


func _scan(out: Vector2i, across: Vector2i, depth: int, start: float, end: float) -> void:
	if depth > _radius:
		return
	var before := -1
	var row := _origin + out * depth
	for column in range(floori(depth * start + 0.500001), ceili(depth * end - 0.500001) + 1):
		var cell := row + across * column
		var index := (cell.y + 1) * _stride + cell.x + 1
		var kind := _opaque[index] if index >= 0 and index < _opaque.size() else 2
		var has_centre := column >= depth * start - 0.000001 and column <= depth * end + 0.000001
		if (kind == 1 or (kind == 0 and has_centre)) and _seen_in[index] != _look:
			_seen_in[index] = _look
			_cells.append(cell)
		if before > 0 and kind == 0:
			start = (column - 0.5) / depth
		elif before == 0 and kind > 0:
			_scan(out, across, depth + 1, start, (column - 0.5) / depth)
		before = kind
	if before == 0:
		_scan(out, across, depth + 1, start, end)
