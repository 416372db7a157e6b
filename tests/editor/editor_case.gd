extends "res://tests/support/test_case.gd"
## The base of tests that open the real editor, in a window, on a project that it has never seen.

const GodotProcess := preload("res://tests/support/godot_process.gd")
## Where Linux and Windows keep Godot's settings and caches.
const HOME_VARIABLES := [
	"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "APPDATA", "LOCALAPPDATA"
]

var project := OS.get_user_data_dir().path_join("editor_%d" % Time.get_ticks_usec())


func write(file: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(project.path_join(file).get_base_dir())
	FileAccess.open(project.path_join(file), FileAccess.WRITE).store_string(text)


## Copies a folder of this project into the new one.
func copy(from: String, to: String) -> void:
	DirAccess.make_dir_recursive_absolute(project.path_join(to))
	for file in DirAccess.get_files_at(from):
		if not file.ends_with(".import"):
			DirAccess.copy_absolute(from.path_join(file), project.path_join(to).path_join(file))
	for folder in DirAccess.get_directories_at(from):
		copy(from.path_join(folder), to.path_join(folder))


## Runs the editor with empty caches until it quits. Returns false if the test had to be skipped.
func run_editor(arguments: Array) -> bool:
	var display: Variant = GodotProcess.display_prefix(self)
	if display == null:
		return false
	var home := "%s_home_%d" % [project, Time.get_ticks_usec()]
	var before := {}
	for variable: String in ["HOME"] if OS.get_name() == "macOS" else HOME_VARIABLES:
		before[variable] = OS.get_environment(variable)
		OS.set_environment(variable, home)
	DirAccess.make_dir_recursive_absolute(home)
	var all: Array = GodotProcess.WINDOWED + ["--editor", "--path", project] + arguments
	var editor := GodotProcess.new(all, display)
	for variable: String in before:
		OS.set_environment(variable, before[variable])
		if before[variable] == "":
			OS.unset_environment(variable)
	await editor.finish(self)
	return true
