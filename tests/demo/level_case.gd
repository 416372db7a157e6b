extends "res://tests/support/test_case.gd"
## The base of the demo's tests, which play a real level with real input events.

const Player := preload("res://tour/player.gd")

var player := Player.new()
var level: Node
var moves: MoveTransaction


func _init() -> void:
	add_child(player)


## Opens a level in which every walk takes one frame.
func start(scene_path: String) -> void:
	level = load(scene_path).instantiate()
	add_child(level)
	level.get_node("Walker").seconds_per_step = 0.0
	player.take_over(level)
	moves = level.moves


func status() -> String:
	return level.hud.status.text


## Checks that the pieces shown are the units on the board, each in its place.
func check_sprites() -> void:
	for piece: DemoPiece in level.get_node("Units").get_children():
		var id := piece.unit.unit_id
		check_eq(piece.visible, moves.has_unit(id), piece.name)
		if piece.visible:
			var cell: Vector2i = level.get_node("Board").global_to_cell(piece.global_position)
			check_eq(cell, moves.get_unit_cell(id), piece.name)
