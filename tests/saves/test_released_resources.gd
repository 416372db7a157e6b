extends "res://tests/support/board_case.gd"
## Resources that released versions wrote open whole. Each folder is named after its commit.

const FOLDER := "res://tests/saves/"


func test_every_value_in_a_stored_resource_is_read() -> void:
	for commit in DirAccess.get_directories_at(FOLDER):
		for file in DirAccess.get_files_at(FOLDER + commit):
			var path := FOLDER.path_join(commit).path_join(file)
			var resource := load(path)
			var stored := ConfigFile.new()
			stored.parse(FileAccess.get_file_as_string(path).get_slice("[resource]", 1))
			for key in stored.get_section_keys(""):
				check_eq(resource.get(key), stored.get_value("", key), path + ": " + key)


func test_a_stored_profile_and_rules_reach_the_board() -> void:
	var board := Boards.with_unit([".."], 1, load(FOLDER + "version_2/profile.tres"))
	check_has(board.get_unit(1).profile, {"max_climb": 0.5, "halt_terrains": ["4", "sand"]})
	ok(board.set_rules(load(FOLDER + "version_2/rules.tres")))
	check_has(board.get_rules(), {"ambush": "adjacent", "opaque_terrains": ["forest"]})


func test_a_value_that_godot_left_out_takes_the_new_default() -> void:
	var profile: MovementProfile = load(FOLDER + "version_2/profile_with_defaults.tres")
	check_eq([profile.cost_multiplier, profile.max_climb], [2, 1])


func test_every_stored_save_opens_from_its_file() -> void:
	var folder := OS.get_environment("TACTICAL_MOVE_ROOT").path_join("rust/core/tests/golden")
	for file in DirAccess.get_files_at(folder):
		ok(ReservationTable.new().load_from_file(folder.path_join(file)))
	var board := MoveTransaction.new()
	ok(board.load_from_file(folder.path_join("v3_hex_fog.json")))
	check_eq(board.get_unit_data(1, "arms").keys(), ["Zweihänder", "axe", "sword", "épée"])
	check_eq(board.get_cell_data(at(3, 1), "loot"), ["pairs", "gold", true])
	check_eq(board.get_board_data("log"), [{"who": &"ogre", "at": at(4, 3)}])
	check_has(board.get_unit(1), {"cell": at(1), "ap": 4, "has_moved": false, "prepaid": 0})
