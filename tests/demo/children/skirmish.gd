extends "res://tests/support/child_script.gd"
## Plays Skirmish to its end, from its start or from a save, and reports how it ended.

const SkirmishPlayer := preload("res://tests/demo/skirmish_player.gd")


func _run(settings: Dictionary) -> Dictionary:
	await process_frame
	var player := SkirmishPlayer.new()
	player.uses_actions = settings.get("uses_actions", false)
	root.add_child(player)
	await player.start(root)
	if settings.has("save"):
		player.scene.save_path = settings.save
		await player.press(KEY_L)
	await player.play(200)
	return {
		"banner": player.scene.hud.get_node("%Banner").text, "hash": player.scene.moves.state_hash()
	}
