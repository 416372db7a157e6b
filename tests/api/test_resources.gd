extends "res://tests/support/board_case.gd"
## Resources and boards keep what they are given, through copies, files and bytes.


func test_an_int_terrain_is_still_blocked_after_a_save_and_a_load() -> void:
	var board := MoveTransaction.new()
	board.setup({ORIGIN: {"terrain": 1}})
	var ints: Array[int] = [1]
	for list: Array in [[1], ints, [1, "swamp"], ["1"], [&"1"]]:
		for extension: String in ["tres", "res"]:
			var profile := MovementProfile.new()
			profile.blocked_terrains = list
			var path := "user://int_terrain." + extension
			ResourceSaver.save(profile, path)
			var loaded := ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
			check_eq(loaded.blocked_terrains, list)
			check_eq(board.movement_cost_for(ORIGIN, loaded), BLOCKED, str(list))


func test_the_inspector_offers_exactly_the_choices_that_the_board_takes() -> void:
	var board := MoveTransaction.new()
	var resource := MovementRules.new()
	var keys := []
	for property in ClassDB.class_get_property_list("MovementRules", true):
		keys.append(property.name)
		check_eq(resource.get(property.name) is String, property.hint == PROPERTY_HINT_ENUM)
		if property.hint == PROPERTY_HINT_ENUM:
			var taken: String = board.set_rules({property.name: "?"}).message.get_slice("[", 1)
			check_eq(
				taken.get_slice("]", 0).replace('"', "").replace(" ", ""), property.hint_string
			)
	var defaults := board.get_rules()
	check(keys.size() == defaults.size() and defaults.has_all(keys))
	ok(board.set_rules(resource))
	check_eq(board.get_rules(), defaults)


func test_an_item_that_the_inspector_adds_starts_as_an_empty_name() -> void:
	var profile := MovementProfile.new()
	profile.blocked_terrains = [null]
	check_eq(profile.blocked_terrains, [""])


func test_an_edit_to_a_duplicate_leaves_the_original_alone() -> void:
	for terrain: Variant in ["swamp", 1]:
		var profile := MovementProfile.new()
		profile.cost_overrides = {"forest": 1}
		profile.blocked_terrains = [terrain]
		var copy: MovementProfile = profile.duplicate()
		copy.cost_overrides["forest"] = 9
		copy.blocked_terrains.append("lava")
		check_eq([profile.cost_overrides, profile.blocked_terrains], [{"forest": 1}, [terrain]])
		check_eq([copy.cost_overrides, copy.blocked_terrains], [{"forest": 9}, [terrain, "lava"]])


func test_setting_any_property_emits_changed() -> void:
	for resource: Resource in [MovementProfile.new(), MovementRules.new(), TerrainMapping.new()]:
		var heard := []
		resource.changed.connect(heard.append.bind(true))
		for property in ClassDB.class_get_property_list(resource.get_class(), true):
			if not property.usage & PROPERTY_USAGE_GROUP:
				heard.clear()
				resource.set(property.name, resource.get(property.name))
				check_eq(heard.size(), 1, property.name)


func test_a_handler_of_changed_may_read_write_and_drop_the_resource() -> void:
	var holder := [MovementRules.new()]
	var gone: WeakRef = weakref(holder[0])
	var handler := func() -> void:
		holder[0].diagonal_cost = holder[0].zoc_cost
		check_eq(holder.pop_back().diagonal_cost, 2.0)
	holder[0].changed.connect(handler, CONNECT_ONE_SHOT)
	var set_cost: Callable = holder[0].set_zoc_cost
	set_cost.call(2.0)
	await get_tree().process_frame
	await get_tree().process_frame
	check_eq(gone.get_ref(), null)


func test_the_footprint_shows_every_form_of_size() -> void:
	var profile := MovementProfile.new()
	for pair: Array in [[Vector2(2, 3), at(2, 3)], [at(3, 1), at(3, 1)], [2.0, at(2, 2)]]:
		profile.size = pair[0]
		check_eq(profile.footprint, pair[1])


func test_a_board_and_a_table_come_back_whole_from_bytes_and_text() -> void:
	var board := Boards.with_unit([".f#"], 4, {}, {"diagonals": "always"})
	for original: Object in [board, board.get_reservation_table(), table_with([at(5)])]:
		original.history_limit = 7
		var from_bytes: Object = bytes_to_var_with_objects(var_to_bytes_with_objects(original))
		for copy: Object in [from_bytes, str_to_var(var_to_str(original))]:
			check_eq(copy.get_class(), original.get_class())
			check_eq([copy.save_state(), copy.history_limit], [original.save_state(), 7])


func test_storing_a_field_is_an_error() -> void:
	var field := Boards.with_unit([".."], 1).movement_range(1)
	logged(func(): var_to_bytes_with_objects(field))


func test_every_rule_and_profile_key_is_a_property_with_the_same_default() -> void:
	var board := Boards.with_unit(["."], 1)
	var plain := board.state_hash()
	for key: String in board.get_rules():
		check(key in MovementRules.new(), key)
	for key: String in board.get_unit(1).profile:
		check(key in MovementProfile.new(), key)
	ok(board.set_rules(MovementRules.new()))
	ok(board.set_profile(1, MovementProfile.new()))
	check_eq(board.state_hash(), plain)
