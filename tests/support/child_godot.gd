extends RefCounted
## A second headless Godot, running a script that extends child_script.gd in this project.

const TestCase := preload("res://tests/support/test_case.gd")
const ChildScript := preload("res://tests/support/child_script.gd")

var _pid: int
var _files: String


## [param memory_kib] caps the child's heap and other private memory, and needs Linux.
func _init(script: String, settings := {}, memory_kib := 0) -> void:
	var project := ProjectSettings.globalize_path("res://")
	_files = project.path_join(".godot/child_%d" % absi(get_instance_id()))
	FileAccess.open(_files + ".settings", FileAccess.WRITE).store_var(settings)
	var command := [OS.get_executable_path(), "--headless", "--quiet", "--path", project]
	command += ["--log-file", _files + ".log", "--script", script, "--", _files]
	if memory_kib > 0:
		command = ["sh", "-c", 'ulimit -d %d && exec "$@"' % memory_kib, "sh"] + command
	_pid = OS.create_process(command[0], command.slice(1))


## Waits for the child and returns its report. An error, a crash or a hang fails [param test].
func finish(test: TestCase) -> Dictionary:
	var deadline := Time.get_ticks_msec() + ChildScript.SECONDS_ALLOWED * 1000
	while OS.is_process_running(_pid) and Time.get_ticks_msec() < deadline:
		await test.get_tree().create_timer(0.05).timeout
	if test.check(not OS.is_process_running(_pid), "the child ends"):
		test.check_eq(OS.get_process_exit_code(_pid), 0, "the child's exit code")
	else:
		OS.kill(_pid)
	for line in FileAccess.get_file_as_string(_files + ".log").split("\n"):
		test.check("ERROR:" not in line and "WARNING:" not in line, line)
	var report := FileAccess.open(_files + ".report", FileAccess.READ)
	return report.get_var() if test.check(report != null, "the child reports") else {}
