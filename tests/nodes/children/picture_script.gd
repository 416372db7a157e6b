extends "res://tests/support/child_script.gd"
## The base of scripts that draw over a black 12x8 field, and report which cells show something.

const ExampleScene := preload("res://tests/support/example_scene.gd")

var board := TacticalMoveBoard.new()
var overlay := TacticalMoveOverlay.new()
var moves := board.moves
var ground: TileMapLayer


func _init() -> void:
	RenderingServer.set_default_clear_color(Color.BLACK)
	var level := Node2D.new()
	level.transform = Transform2D(0.0, Vector2(3, 3), 0.0, Vector2(200, 120))
	ExampleScene.furnish(level)
	ground = level.get_node("Ground")
	board.layers = [ground]
	overlay.board = board
	overlay.unit_id = 1
	overlay.font_size = 4
	overlay.range_color = Color.BLUE
	overlay.route_color = Color.GREEN
	overlay.refusal_color = Color.RED
	level.add_child(board)
	level.add_child(overlay)
	root.add_child(level)


func picture() -> Image:
	for _frame in 3:
		await process_frame
	await RenderingServer.frame_post_draw
	return root.get_texture().get_image()


## The cells that have exactly this colour at their centre, or [param offset] from it.
func cells_in(image: Image, color: Color, offset := Vector2.ZERO) -> Array[Vector2i]:
	var has_color := func(cell: Vector2i) -> bool:
		var point := root.get_final_transform() * (board.cell_to_global(cell) + offset)
		return image.get_pixelv(point).is_equal_approx(color)
	return moves.get_cells().filter(has_color)
