extends Node2D
## Draws queued paths as arrows.

const WIDTH := 5.0
const HEAD: Array[Vector2] = [Vector2(10, 0), Vector2(-10, 11), Vector2(-10, -11)]

@export var board: TacticalMoveBoard

var paths := []:
	set(value):
		paths = value
		queue_redraw()


func _draw() -> void:
	for path: Array in paths:
		var points := PackedVector2Array(path.map(board.cell_to_global).map(to_local))
		if points.size() < 2:
			continue
		var tip := Transform2D(points[-2].angle_to_point(points[-1]), points[-1])
		draw_polyline(points, Color.WHITE, WIDTH)
		draw_colored_polygon(tip * PackedVector2Array(HEAD), Color.WHITE)
