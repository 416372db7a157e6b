extends SceneTree
## Makes the manual's pictures. Start it with `cargo xtask pictures`.

const EditorCase := preload("res://tests/editor/editor_case.gd")
const ChildGodot := preload("res://tests/support/child_godot.gd")
const GodotProcess := preload("res://tests/support/godot_process.gd")

var _folder := OS.get_environment("TACTICAL_MOVE_ROOT").path_join("docs/images")
var _case := EditorCase.new()


func _initialize() -> void:
	await process_frame
	root.add_child(_case)
	var display: Variant = GodotProcess.display_prefix(_case)
	if display == null:
		push_error("Pictures need a display, or Xvfb")
	else:
		for script: String in ["levels", "diagrams"]:
			var path := "res://tests/pictures/%s.gd" % script
			await ChildGodot.new(path, {"to": _folder}, display, GodotProcess.WINDOWED).finish(
				_case
			)
		await _picture_the_editor()
	print("Pictures complete")
	quit()


func _picture_the_editor() -> void:
	_case.copy("res://addons/tactical_move", "addons/tactical_move")
	_case.copy("res://first_move", "first_move")
	_case.write("pose/plugin.gd", FileAccess.get_file_as_string("res://tests/pictures/editor.gd"))
	var plugin := ConfigFile.new()
	for key: String in ["name", "description", "author", "version", "script"]:
		plugin.set_value("plugin", key, "plugin.gd")
	plugin.save(_case.project.path_join("pose/plugin.cfg"))
	var settings := '[editor_plugins]\nenabled=PackedStringArray("res://pose/plugin.cfg")\n'
	_case.write("project.godot", "config_version=5\n" + settings)
	await _case.run_editor(["--maximized", "--resolution", "1600x1000"])
