extends "level_case.gd"

const LEVELS := ["FirstMove", "Tiers", "Keep", "Skirmish", "Hex", "Crowd", "Chasers"]
const SHARED := ["addons", "art", "common", "profiles", "tiles"]


func test_each_button_opens_its_level_and_m_returns() -> void:
	get_tree().change_scene_to_file(DemoHud.MENU)
	for title: String in LEVELS:
		await player.open(title)
		check_eq(get_tree().current_scene.name, title)
		check_eq(
			get_tree().current_scene.get_node("Board")._get_configuration_warnings(), [], title
		)
		await player.press(KEY_M)
	await _close_menu()


func test_leaving_in_any_of_a_levels_first_frames_is_safe() -> void:
	var menu: Node = load(DemoHud.MENU).instantiate()
	var paths := menu.get_node("%Levels").get_children().map(func(b): return b.get_meta("scene"))
	menu.free()
	for path: String in paths:
		for waits in 5:
			level = load(path).instantiate()
			add_child(level)
			for wait in waits:
				await (get_tree().process_frame if wait % 2 else get_tree().physics_frame)
			# A change of scene takes the level out of the tree at once, and frees the level later.
			remove_child(level)
			await get_tree().physics_frame
			await get_tree().process_frame
			check(not level.get_node("Walker").is_walking(), path)
			level.free()


func test_leaving_while_the_crowd_plans_is_safe() -> void:
	get_tree().change_scene_to_file(DemoHud.MENU)
	await player.open("Crowd")
	player.hold(KEY_SPACE, true)
	player.hold(KEY_SPACE, false)
	check(player.scene.job != null)
	await player.press(KEY_M)
	await _close_menu()


func test_leaving_in_the_middle_of_the_enemys_turn_is_safe() -> void:
	get_tree().change_scene_to_file(DemoHud.MENU)
	await player.open("Skirmish")
	player.hold(KEY_SPACE, true)
	player.hold(KEY_SPACE, false)
	check(player.scene.get_node("Walker").is_walking())
	await get_tree().create_timer(0.3).timeout
	await player.press(KEY_M)
	await _close_menu()


func test_a_level_needs_only_its_own_folder_and_the_shared_ones() -> void:
	var menu: Node = load(DemoHud.MENU).instantiate()
	for button in menu.get_node("%Levels").get_children():
		var folder: String = button.get_meta("scene").get_base_dir()
		var allowed := [folder.get_file()] + (["addons"] if button.name == "FirstMove" else SHARED)
		for used: String in _folders_named_in(folder):
			check(used in allowed, "%s uses %s" % [folder, used])
	menu.free()


func _folders_named_in(folder: String) -> Array:
	var named := []
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() in ["gd", "tscn", "tres"]:
			var text := FileAccess.get_file_as_string(folder.path_join(file))
			for found in RegEx.create_from_string("res://(\\w+)").search_all(text):
				named.append(found.get_string(1))
	return named


func _close_menu() -> void:
	await player.until(func() -> bool: return get_tree().current_scene is Control)
	get_tree().unload_current_scene()
