extends RefCounted
## A second Godot, running a script that extends child_script.gd in this project.

const GodotProcess := preload("res://tests/support/godot_process.gd")
const TestCase := preload("res://tests/support/test_case.gd")

var _process: GodotProcess
var _files: String


## [param prefix] is a program to start it through, and [param mode] says whether it has a window.
func _init(script: String, settings := {}, prefix := [], mode := ["--headless"]) -> void:
	var project := ProjectSettings.globalize_path("res://")
	_files = project.path_join(".godot/child_%d" % absi(get_instance_id()))
	FileAccess.open(_files + ".settings", FileAccess.WRITE).store_var(settings)
	var arguments := mode + ["--path", project, "--script", script, "--", _files]
	_process = GodotProcess.new(arguments, prefix)


## Waits for the child and returns its report. An error, a crash or a hang fails [param test].
func finish(test: TestCase) -> Dictionary:
	await _process.finish(test)
	var report := FileAccess.open(_files + ".report", FileAccess.READ)
	return report.get_var() if test.check(report != null, "the child reports") else {}
