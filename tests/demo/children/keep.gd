extends "res://tests/support/child_script.gd"
## Plays Keep to its end, and reports how it ended.

const KeepPlayer := preload("res://tests/demo/keep_player.gd")


func _run(settings: Dictionary) -> Dictionary:
	await process_frame
	var player := KeepPlayer.new()
	root.add_child(player)
	await player.start(root)
	for turn in 30:
		if settings.folder and not player.scene.is_over():
			await RenderingServer.frame_post_draw
			root.get_texture().get_image().save_png(
				settings.folder.path_join("keep %02d.png" % turn)
			)
		await player.play(1)
	return {"banner": player.scene.hud.get_node("%Banner").text}
