extends "level_case.gd"


func test_each_button_opens_its_level_and_escape_returns() -> void:
	get_tree().change_scene_to_file(DemoLevel.MENU)
	for title: String in ["Skirmish", "Hex", "Tiers", "Keep", "Fog", "Orders", "Crowd", "Chasers"]:
		await player.open(title)
		check_eq(get_tree().current_scene.name, title)
		check_eq(get_tree().current_scene.board._get_configuration_warnings(), [], title)
		await player.press(KEY_ESCAPE)
	await _close_menu()


func test_leaving_in_the_middle_of_reds_turn_is_safe() -> void:
	get_tree().change_scene_to_file(DemoLevel.MENU)
	await player.open("Skirmish")
	player.hold(KEY_SPACE, true)
	player.hold(KEY_SPACE, false)
	check(player.level.busy)
	await player.press(KEY_ESCAPE)
	await _close_menu()


func _close_menu() -> void:
	await player.until(func() -> bool: return get_tree().current_scene is Control)
	get_tree().unload_current_scene()
