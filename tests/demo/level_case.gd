extends "res://tests/support/test_case.gd"
## The base of the demo's tests, which play a real level with real input events.

const Player := preload("res://tour/player.gd")

var player := Player.new()
var level: DemoLevel
var moves: MoveTransaction


func _init() -> void:
	add_child(player)


## Opens a level in which every walk takes one frame.
func start(scene_path: String) -> void:
	level = load(scene_path).instantiate()
	add_child(level)
	level.walker.seconds_per_step = 0.0
	player.take_over(level)
	moves = level.moves


func status() -> String:
	return level.hud.status.text


## Checks that the pieces shown are the units on the board, each in its place.
func check_sprites() -> void:
	for unit: DemoUnit in level.get_node("Units").get_children():
		check_eq(unit.visible, moves.get_unit(unit.id).ok, unit.name)
		if unit.visible:
			check_eq(
				level.board.global_to_cell(unit.get_anchor()),
				moves.get_unit_cell(unit.id),
				unit.name
			)
