extends "res://tests/support/child_script.gd"
## One of two players of Skirmish on loopback. It plays to the end, and then watches the replay.

const SkirmishPlayer := preload("res://tests/demo/skirmish_player.gd")
const LOOPBACK := "127.0.0.1"


func _run(settings: Dictionary) -> Dictionary:
	await process_frame
	var player := SkirmishPlayer.new()
	root.add_child(player)
	await player.start(root)
	var game := player.scene
	if settings.is_host:
		game.referee.host(settings.port, LOOPBACK)
		await player.until(func(): return not game.multiplayer.get_peers().is_empty())
	else:
		game.referee.join(LOOPBACK, settings.port)
		await player.until(func(): return game.board.view_as_team == 1)
	var known := Array(game.moves.get_unit_ids())
	await player.play(400)
	await player.until(func(): return game.hud.get_node("%Banner").visible)
	var report := {"banner": game.hud.get_node("%Banner").text, "known": known, "steps": []}
	var end: String = game.moves.state_hash()
	game.walker.stepped.connect(func(id, _from, _to): report.steps.append(id))
	await player.press(KEY_P)
	report.ends_alike = game.moves.state_hash() == end
	if settings.is_host:
		await player.until(func(): return game.multiplayer.get_peers().is_empty())
	game.free()
	return report
