extends "res://tests/support/test_case.gd"

const ChildGodot := preload("res://tests/support/child_godot.gd")
const GodotProcess := preload("res://tests/support/godot_process.gd")
const SkirmishPlayer := preload("skirmish_player.gd")
const CHILD := "res://tests/demo/children/skirmish.gd"
const KNIGHT := 1
const WARDEN := 3
const RAIDER := 4

var player := SkirmishPlayer.new()


func _init() -> void:
	add_child(player)


func test_it_is_won_in_a_window_with_the_mouse_and_with_actions_alone() -> void:
	var display: Variant = GodotProcess.display_prefix(self)
	for uses_actions: bool in [false, true] if display != null else []:
		var child := ChildGodot.new(
			CHILD, {"uses_actions": uses_actions}, display, GodotProcess.WINDOWED
		)
		check_has(await child.finish(self), {"banner": "Victory"})


func test_a_save_from_the_middle_of_the_fight_plays_on_alike_in_a_new_process() -> void:
	await player.start(self)
	var game := player.scene
	game.save_path = ProjectSettings.globalize_path("res://.godot/skirmish_save.json")
	await player.play(9)
	check(game.moves.get_unit_ids().size() < 8 and not player.is_over())
	await player.press(KEY_S)
	await player.play(200)
	var report := await ChildGodot.new(CHILD, {"save": game.save_path}).finish(self)
	check_eq(report, {"banner": "Victory", "hash": game.moves.state_hash()})


func test_a_player_who_does_nothing_loses_and_can_start_again() -> void:
	await player.start(self)
	var start: String = player.scene.moves.state_hash()
	for turn in 20:
		await player.press(KEY_SPACE)
	check_eq(player.scene.hud.get_node("%Banner").text, "Defeat")
	await player.press(KEY_R)
	check_eq(
		[player.scene.moves.state_hash(), player.scene.walker.get_sprite(KNIGHT).hp], [start, 12]
	)


func test_the_warden_drowns_a_raider_and_one_undo_brings_it_back() -> void:
	await player.start(self)
	var game := player.scene
	game.moves.place_unit(WARDEN, Vector2i(4, 8))
	game.moves.place_unit(RAIDER, Vector2i(5, 8))
	await game.walker.settled()
	await player.click(Vector2i(4, 8))
	await player.hover(Vector2i(5, 8))
	check_eq(
		[game.overlay.get_caption(), game.walker.get_sprite(RAIDER).coming_damage], ["Attack", 6]
	)
	await player.click(Vector2i(5, 8))
	check(not game.moves.has_unit(RAIDER) and not game.walker.get_sprite(RAIDER).visible)
	await player.act(&"ui_cancel")
	check_eq(
		[game.moves.get_unit_cell(RAIDER), game.walker.get_sprite(RAIDER).hp], [Vector2i(5, 8), 6]
	)


func test_a_raider_that_was_hurt_out_of_sight_shows_its_wound_when_seen() -> void:
	await player.start(self)
	var game := player.scene
	check(game.moves.is_hidden(RAIDER, 0))
	game.moves.set_unit_data(RAIDER, "hp", 1)
	game.moves.set_vision(KNIGHT, 30)
	await game.walker.settled()
	check_eq([game.walker.get_sprite(RAIDER).visible, game.walker.get_sprite(RAIDER).hp], [true, 1])


func test_two_play_over_the_network_and_each_watches_a_replay() -> void:
	var socket := PacketPeerUDP.new()
	check_eq(socket.bind(0, "127.0.0.1"), OK)
	var port := socket.get_local_port()
	socket.close()
	var script := "res://tests/demo/children/skirmish_online.gd"
	var peers := [true, false].map(
		func(is_host): return ChildGodot.new(script, {"is_host": is_host, "port": port})
	)
	var reports := [await peers[0].finish(self), await peers[1].finish(self)]
	var banners := reports.map(func(report): return report.get("banner"))
	check("Victory" in banners and "Defeat" in banners, str(banners))
	check_has(reports[1], {"known": [4, 5, 6, 7, 8]}, "the guest starts with no word of the heroes")
	for report: Dictionary in reports:
		check(report.get("ends_alike", false) and report.steps.size() > 20, str(report))


func test_a_replay_shows_the_same_steps_and_the_game_goes_on() -> void:
	await player.start(self)
	var steps := []
	player.scene.walker.stepped.connect(func(id, _from, to): steps.append([id, to]))
	var played := []
	for part in 2:
		await player.play(6)
		played += steps
		steps.clear()
		var state: String = player.scene.moves.state_hash()
		await player.press(KEY_P)
		check(played.size() > 5)
		check_eq([steps, player.scene.moves.state_hash()], [played, state])
		steps.clear()


func test_a_refusal_is_explained() -> void:
	await player.start(self)
	await player.click(Vector2i(9, 2))
	check_eq(player.scene.hud.status.text, "Needs 6 AP; 5 available")
