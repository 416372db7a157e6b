extends "camera.gd"
## Pictures of the demo's levels, played with real input.

const Player := preload("res://tour/player.gd")

var player := Player.new()


func _pose() -> void:
	root.add_child(player)
	await _picture("first-move", "first_move/first_move", [], Vector2i(7, 4))
	await _picture(
		"first-move-refusal", "first_move/first_move", [Vector2i(10, 4)], Vector2i(10, 4)
	)
	await _picture_the_skirmish()
	await _picture("hex", "hex/hex", [], Vector2i(13, 9))
	await _picture("tiers", "tiers/tiers", [], Vector2i(4, 6))
	await _picture_the_keep()

	_open("crowd/crowd")
	player.hold(KEY_SPACE, true)
	player.hold(KEY_SPACE, false)
	await player.until(player.scene.get_node("Walker").is_walking)
	await create_timer(3.0).timeout
	save("crowd", await capture())
	player.scene.get_node("Walker").seconds_per_step = 0.0


func _picture_the_keep() -> void:
	_open("keep/keep")
	await player.scene.board.map_ready()
	player.scene.moves.place_unit(1, Vector3i(11, 0, 5))
	await player.press(KEY_F)
	await player.hover(Vector3i(8, 2, 3))
	save("keep", await capture())
	player.scene.free()


func _picture_the_skirmish() -> void:
	_open("skirmish/skirmish")
	var moves: MoveTransaction = player.scene.moves
	player.scene.get_node("Walker").seconds_per_step = 0.0
	await capture()
	await player.click(Vector2i(4, 2))
	await player.press(KEY_SPACE)
	await player.hover(moves.get_unit_cell(moves.get_known_enemies(0)[0]))
	save("skirmish", await capture())
	player.scene.free()


func _picture(title: String, scene: String, clicks: Array, hovered: Vector2i) -> void:
	_open(scene)
	for cell: Vector2i in clicks:
		await player.click(cell)
	await player.hover(hovered)
	save(title, await capture())
	player.scene.free()


func _open(scene: String) -> void:
	var level: Node = load("res://%s.tscn" % scene).instantiate()
	root.add_child(level)
	player.take_over(level)
