extends Node2D
## Tints some cells, such as zones of control.

const INSET := 7.0

@export var board: TacticalMoveBoard
@export var color := Color(0.85, 0.1, 0.15)

var cells := []:
	set(value):
		cells = value
		queue_redraw()


func _draw() -> void:
	draw_set_transform_matrix(global_transform.affine_inverse())
	for cell: Vector2i in cells:
		var inset := Geometry2D.offset_polygon(board.get_cell_polygon(cell), -INSET)[0]
		draw_colored_polygon(inset, Color(color, 0.3))
		draw_polyline(inset + inset.slice(0, 1), color, 1.5, true)
