extends "res://tests/support/test_case.gd"
## The base of the helper nodes' tests: a 12x8 field of 16-pixel grass, with a board on it.

const ExampleScene := preload("res://tests/support/example_scene.gd")

var board := TacticalMoveBoard.new()
var moves := board.moves
var ground: TileMapLayer


func _init() -> void:
	ExampleScene.furnish(self)
	ground = get_node("Ground")
	board.layers = [ground]
	add_child(board)


func frames(count: int) -> void:
	for _frame in count:
		await get_tree().process_frame
