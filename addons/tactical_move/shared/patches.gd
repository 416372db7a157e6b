@tool
extends RefCounted
## Cells sorted into square patches, so that those off the screen can be passed over together.

const SIDE_BITS := 3
const SIZE := Vector2i(1 << SIDE_BITS, 1 << SIDE_BITS)

## From the first cell of each patch to the cells in it.
var _by_corner := {}


func _init(cells: Array[Vector2i] = []) -> void:
	for cell in cells:
		var corner := Vector2i(cell.x >> SIDE_BITS, cell.y >> SIDE_BITS) * SIZE
		if not _by_corner.has(corner):
			_by_corner[corner] = []
		_by_corner[corner].append(cell)


## The patches that [param overlay] may show, each as an Array of cells.
func on_screen(overlay: Node) -> Array:
	if overlay.draw_off_screen:
		return _by_corner.values()
	var may_show: Callable = overlay._screen_test()
	var shown := []
	for corner: Vector2i in _by_corner:
		# A cell more on each side holds the whole of the outer tiles.
		if may_show.call(Rect2i(corner, SIZE - Vector2i.ONE).grow(1)):
			shown.append(_by_corner[corner])
	return shown
