extends "res://tests/support/board_case.gd"
## Input as people write it: typed or not, packed, in Resources, and misspelt.

var board := Boards.with_unit([".fs.", "...."], 9)


func test_every_kind_of_path_is_taken_at_typed_and_untyped_call_sites() -> void:
	var typed: Array[Vector2i] = [ORIGIN, at(1)]
	var floats: Array[Vector2] = [Vector2(0, 0), Vector2(1, 0)]
	var untyped: Variant = board
	for path: Variant in [typed, floats, PackedVector2Array(floats), [ORIGIN, Vector2(1, 0)]]:
		ok(board.quote_move(1, path), {"cost": 2 * ONE, "path": typed})
		ok(untyped.quote_move(1, path), {"cost": 2 * ONE})
		check_eq(board.call("path_cost", path, null), 2 * ONE)
	ok(board.quote_move(1, typed))
	ok(board.quote_move(1, typed + [at(2)]))
	ok(untyped.spend_ap(1.0, 2.0), {"remaining_ap": 7})


func test_optional_arguments_default_at_untyped_call_sites() -> void:
	var untyped: Variant = board
	ok(untyped.add_unit(2, at(3), 1, null))
	check_eq(untyped.get_unit(2).team, 0)
	check_eq(untyped.find_path(ORIGIN, at(1)), [ORIGIN, at(1)])
	var table: Variant = untyped.get_reservation_table()
	ok(table.reserve_start(3, at(3, 1)))
	ok(table.reserve_route(3, [at(3, 1), at(2, 1), at(1, 1)]))
	ok(table.advance())
	check_eq(table.get_reserved_cells(), [ORIGIN, at(3), at(2, 1)])


func test_a_bad_path_element_is_named_by_its_index() -> void:
	for element: Variant in [Vector2(0.5, 0), Vector2(NAN, 0), Vector2(1e20, 0), "(1, 0)", null]:
		invalid(board, board.quote_move.bind(1, [ORIGIN, at(1), element]), "path[2]")


func test_plain_values_log_bad_input_and_are_never_null() -> void:
	check_eq(logged(board.path_cost.bind("north", {})), BLOCKED)
	check_eq(logged(board.movement_cost_for.bind(ORIGIN, 7)), BLOCKED)
	check_eq(logged(board.find_path.bind(ORIGIN, at(1), 99)), [])
	check_eq(logged(board.movement_range.bind(99)).get_cells(), [])
	check_eq(logged(board.distance_field.bind([1], {})).get_cells(), [])


func test_cell_records_take_string_names_and_drop_the_games_own_keys() -> void:
	var expected := Boards.ascii([".f"]).state_hash()
	var cells := {
		Vector2(0, 0): {&"terrain": &"grass", "move_cost": 1.0, "loot": [self]},
		at(1): {"terrain": "forest", "move_cost": 2, 7: "seven"},
	}
	ok(board.setup(cells), {"cell_count": 2})
	check_eq(board.state_hash(), expected)


func test_bad_cell_records_are_refused() -> void:
	for cells: Variant in [[], {"0,0": {}}, {ORIGIN: 1}, {Vector2(0.5, 0): {}}]:
		invalid(board, board.setup.bind(cells), "cells")
	invalid(board, board.setup.bind({ORIGIN: {"terrain": []}}), "terrain")
	for key: String in ["Terrain", "move_costs", "movecost", "MOVE_COST"]:
		invalid(
			board, board.setup.bind({ORIGIN: {key: 1}}), "terrain" if key[0] == "T" else "move_cost"
		)


func test_typed_dictionaries_are_taken() -> void:
	if Engine.get_version_info().hex < 0x040400:
		skip("this engine has no typed dictionaries")
		return
	var overrides: Variant = str_to_var('Dictionary[StringName, float]({&"forest": 0.5})')
	check_eq(board.movement_cost_for(at(1), {"cost_overrides": overrides}), 512)
	var resource := MovementProfile.new()
	resource.cost_overrides = overrides
	check_eq(board.movement_cost_for(at(1), resource), 512)
	ok(board.set_rules(str_to_var('Dictionary[String, String]({"diagonals": "always"})')))
	ok(board.setup(str_to_var("Dictionary[Vector2i, Dictionary]({Vector2i(0, 0): {}})")))


func test_every_kind_of_terrain_list_blocks() -> void:
	var strings: Array[String] = ["forest"]
	var names: Array[StringName] = [&"forest"]
	for list: Variant in [["forest"], [&"forest"], strings, names, PackedStringArray(strings)]:
		check_eq(board.movement_cost_for(at(1), {"blocked_terrains": list}), BLOCKED)
		var resource := MovementProfile.new()
		resource.blocked_terrains = list
		check_eq(board.movement_cost_for(at(1), resource), BLOCKED)


func test_a_near_miss_in_a_profile_gives_the_right_spelling() -> void:
	var misses := {
		"blocked_terrain": "blocked_terrains",
		"cost_override": "cost_overrides",
		"cost_multipler": "cost_multiplier",
		"pass_alliez": "pass_allies",
		"ignore_zoc": "ignores_zoc",
		"Size": "size",
		"EXERTS_ZOC": "exerts_zoc",
	}
	for miss: String in misses:
		invalid(board, board.set_profile.bind(1, {miss: 1}), misses[miss])


func test_a_profiles_own_keys_are_dropped() -> void:
	var before := board.state_hash()
	ok(board.set_profile(1, {"hp": 9, "side": 1, "sizes": 2, "portrait": self, 3: 4}))
	check_eq(board.state_hash(), before)
	check(not board.get_unit(1).profile.has("hp"))


func test_bad_profile_values_name_their_key() -> void:
	var values := {
		"size": [0, -1, 1.5, "2", Vector2i(1, 0)],
		"cost_multiplier": [-1, "fast"],
		"pass_allies": ["yes", []],
		"blocked_terrains": ["forest", [[]]],
		"cost_overrides": [["forest"], {"forest": []}],
	}
	for key: String in values:
		for value: Variant in values[key]:
			invalid(board, board.set_profile.bind(1, {key: value}), key)


func test_rules_and_mappings_refuse_every_unknown_key() -> void:
	invalid(board, board.set_rules.bind({"diagonals": "always", "weather": 1}), "weather")
	invalid(board, board.set_rules.bind({"diagonal": "always"}), "diagonals")
	invalid(board, board.set_rules.bind({"diagonals": "sometimes"}), "no_corner_cutting")
	invalid(board, board.set_rules.bind({"zoc_cost": -1}), "zoc_cost")
	var layer := Boards.paint(self, Boards.tile_set({"terrain": TYPE_STRING}, [{}]), ["0"])
	invalid(board, board.setup_from_tilemap_with.bind(layer, {"height": "h"}), "height")
	invalid(board, board.setup_from_tilemap_with.bind(layer, {"stacking": "low"}), "stacking")


func test_a_profile_resource_equals_its_dictionary() -> void:
	var fields := {
		"blocked_terrains": ["swamp"],
		"cost_overrides": {"forest": 1.5},
		"cost_multiplier": 0.5,
		"size": Vector2i(2, 1),
		"pass_allies": false,
		"pass_enemies": true,
		"exerts_zoc": false,
		"ignores_zoc": true,
	}
	var plain := board.state_hash()
	var resource := MovementProfile.new()
	ok(board.set_profile(1, resource))
	check_eq(board.state_hash(), plain)
	for key: String in fields:
		resource.set(key, fields[key])
	ok(board.set_profile(1, fields))
	var expected := board.state_hash()
	check_has(board.get_unit(1).profile, fields)
	for form: Variant in [resource, _reloaded(resource), board.get_unit(1).profile]:
		ok(board.set_profile(1, null))
		ok(board.set_profile(1, form))
		check_eq(board.state_hash(), expected)


func test_a_profile_is_copied_when_given_and_when_returned() -> void:
	var profile := {"cost_overrides": {"forest": 1}}
	board.set_profile(1, profile)
	profile.cost_overrides.forest = 5
	board.get_unit(1).profile.cost_overrides.forest = 6
	ok(board.quote_move_to(1, at(1)), {"cost": ONE})


func test_new_profile_resources_share_nothing() -> void:
	var first := MovementProfile.new()
	first.blocked_terrains.append("forest")
	first.cost_overrides["swamp"] = 1
	check_eq(board.movement_cost_for(at(1), first), BLOCKED)
	check_eq(board.movement_cost_for(at(2), first), ONE)
	check_eq(board.path_cost(Boards.along([0, 1, 2]), MovementProfile.new()), 5 * ONE)


func test_the_inspectors_footprint_edits_the_size() -> void:
	var profile := MovementProfile.new()
	profile.footprint = Vector2i(2, 2)
	check_eq(profile.size, 2)
	profile.size = Vector2i(3, 1)
	check_eq(profile.footprint, Vector2i(3, 1))


func test_a_rules_resource_equals_its_dictionary() -> void:
	var defaults := board.get_rules()
	var resource := MovementRules.new()
	ok(board.set_rules(resource))
	check_eq(board.get_rules(), defaults)
	var fields := {
		"diagonals": "always",
		"diagonal_cost": 1.5,
		"free_zero_cost": true,
		"zone_of_control": "exhaust",
		"zoc_cost": 0.25,
	}
	for key: String in fields:
		resource.set(key, fields[key])
	ok(board.set_rules(_reloaded(resource)))
	check_has(board.get_rules(), fields)
	ok(board.set_rules({"diagonals": &"never"}))
	check_has(board.get_rules(), fields.merged({"diagonals": "never"}, true))


func test_a_resource_of_the_wrong_class_is_refused() -> void:
	invalid(board, board.set_profile.bind(1, MovementRules.new()), "profile")
	invalid(board, board.set_rules.bind(MovementProfile.new()), "rules")


func test_each_reason_constant_holds_its_own_name() -> void:
	var constants := (MoveReason as Script).get_script_constant_map()
	for key: String in constants:
		check_eq(constants[key], key)


func _reloaded(resource: Resource) -> Resource:
	var path := "res://reloaded_%s.tres" % resource.get_class()
	check_eq(ResourceSaver.save(resource, path), OK)
	var copy := ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
	DirAccess.remove_absolute(path)
	return copy
