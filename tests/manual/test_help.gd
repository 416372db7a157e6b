extends "res://tests/support/test_case.gd"
## The editor's help (F1): its examples compile, and its links lead somewhere.
##
## The engine does not hand an extension's help to scripts, so it is read from the source.

const NATIVE := "rust/godot/src"
const ADDON := "addons/tactical_move"
## What examples take for granted, by type.
const GIVEN := {
	"MoveTransaction": "moves",
	"ReservationTable": "table",
	"MovementField": "reach field",
	"TacticalMoveThreats": "threats",
	"TacticalMoveJob": "job",
	"TacticalMoveFeed": "feed",
	"MovementProfile": "profile",
	"AStarGrid2D": "astar",
	"InputEvent": "event",
	"Button": "undo_button redo_button",
	"Label": "label",
	"Sprite2D": "sprite spinner marker",
	"TacticalMoveCursor": "cursor",
	"Camera3D": "camera",
	"Dictionary": "quote plan push cells",
	"Array": "orders route",
	"String": "hash_from_peer",
	"bool": "door_open",
	"int": "id archer_id spy_id enemy_id fallen_id recruit_id victim_id selected delay ENEMY_TEAM",
	"Vector2i":
	(
		"cell hovered clicked here there from to near far far_away door ladder_foot ladder_top"
		+ " hero_cell spy_cell archer_cell target_cell enemy_cell chaser_cell victim_cell"
		+ " lift_cell portal_exit my_cell door_cell"
	),
}
const GIVEN_CALLS := "snap play_turn roll_dice highlight show_route flash attack draw_marker slide"
const NATIVE_CLASSES := [
	"MoveTransaction",
	"ReservationTable",
	"MovementField",
	"TacticalMoveThreats",
	"TacticalMoveJob",
	"TacticalMoveFeed"
]


func test_the_examples_of_the_classes_compile() -> void:
	var count := 0
	for help: String in _comments(NATIVE, "rs", "///").values():
		var examples := _matches("(?s)```gdscript\n(.*?)```", help)
		examples += _matches("Example:\\s+`([^`]+)`", help).map(
			func(text): return text.replace("\n", " ")
		)
		for example: String in examples:
			_compile(example, {})
			count += 1
	check(count > 120)


func test_the_examples_of_the_helper_nodes_compile() -> void:
	var comments := _comments(ADDON, "gd", "##")
	var count := 0
	for file: String in comments:
		var given := {}
		for node: String in ["Board", "Overlay", "Walker"]:
			given[node.to_lower()] = "TacticalMove" + node + ("3D" if "_3d" in file else "")
		for example: String in _matches("(?s)\\[codeblock\\]\n(.*?)\\[/code", comments[file]):
			_compile(example, given)
			count += 1
	check(count > 6)


func test_the_links_of_the_classes_lead_somewhere() -> void:
	var help := "".join(_comments(NATIVE, "rs", "///").values())
	var links := _matches("\\[(?:method|signal|member|constant)\\s+([\\w.]+)\\]", help)
	for link: String in links:
		var owners := [link.get_slice(".", 0)] if "." in link else NATIVE_CLASSES
		check(owners.any(_has_member.bind(link.split(".")[-1])), link)
	check(links.size() > 30)


## Godot lists a private member in the help as soon as it has a doc comment.
func test_the_help_lists_no_private_member() -> void:
	for entry in ProjectSettings.get_global_class_list():
		if ADDON in entry.path:
			var source := FileAccess.get_file_as_string(entry.path)
			check_eq(_matches("##.*\\n(?:static )?(?:func|var|const|class) (_\\w+)", source), [])


## GDScript lets a script name a member that its type lacks, so those are looked up here.
func _compile(example: String, own_types: Dictionary) -> void:
	var types := own_types.duplicate()
	for type: String in GIVEN:
		for variable: String in GIVEN[type].split(" "):
			types[variable] = type
	var source := "extends Node2D\n"
	for variable: String in types:
		if not "var %s:" % variable in example or not "func _ready" in example:
			source += "var %s: %s\n" % [variable, types[variable]]
		for member: String in _matches("(?<![\\w/.])%s\\.(\\w+)" % variable, example):
			check(_has_member(types[variable], member), "%s in %s" % [member, example])
	for function in GIVEN_CALLS.split(" "):
		source += "func %s(_a = 0, _b = 0): pass\n" % function
	var body := example.replace("    ", "\t") + "\n"
	var script := GDScript.new()
	script.source_code = (
		source + (body if "func _ready" in body else "func run():\n" + body.indent("\t"))
	)
	check_eq(script.reload(), OK, example)


func _has_member(type: String, member: String) -> bool:
	var subject: Object = (
		ClassDB.instantiate(type)
		if ClassDB.class_exists(type) and ClassDB.can_instantiate(type)
		else null
	)
	for global: Dictionary in ProjectSettings.get_global_class_list():
		if global["class"] == type:
			subject = load(global.path).new()
	# The compiler checks the members of built-in types.
	if subject == null:
		return not ClassDB.class_exists(type) or ClassDB.class_has_method(type, member)
	var has_it := (
		member in subject or ClassDB.class_has_integer_constant(subject.get_class(), member)
	)
	if subject is Node:
		subject.free()
	return has_it


## From each file under a folder to the text of its documentation comments.
func _comments(folder: String, extension: String, mark: String) -> Dictionary:
	var path := OS.get_environment("TACTICAL_MOVE_ROOT").path_join(folder)
	var comments := {}
	for file in DirAccess.get_files_at(path):
		if file.get_extension() == extension:
			var text := FileAccess.get_file_as_string(path.path_join(file)).replace("\r", "")
			comments[folder.path_join(file)] = "\n".join(
				_matches("(?m)^\\s*%s ?(.*)$" % mark, text)
			)
	for child in DirAccess.get_directories_at(path):
		comments.merge(_comments(folder.path_join(child), extension, mark))
	return comments


func _matches(pattern: String, text: String) -> Array:
	var found := RegEx.create_from_string(pattern).search_all(text)
	return found.map(func(one): return one.get_string(1))
