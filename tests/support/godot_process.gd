extends RefCounted
## A second Godot process, with or without a window.

const TestCase := preload("res://tests/support/test_case.gd")
const SECONDS_ALLOWED := 100
## The arguments for a window that needs no graphics card or sound.
const WINDOWED := ["--audio-driver", "Dummy", "--rendering-method", "gl_compatibility"]
## Where the engine complains that there is no graphics card, or meets godotengine/godot#86806.
const HARMLESS := [
	"at: set_use_vsync", "(drivers/vulkan/", "mesh_get_surface_count (servers/rendering/dummy/"
]
## A prefix that leaves the log file as the only output.
const SILENCED := ["sh", "-c", 'exec "$@" >/dev/null 2>&1', "sh"]

var _pid: int
var _log_path: String


## Runs Godot with [param arguments], through the program and arguments in [param prefix] if any.
func _init(arguments: Array, prefix := []) -> void:
	_log_path = ProjectSettings.globalize_path(
		"res://.godot/child_%d.log" % absi(get_instance_id())
	)
	var command := prefix + [OS.get_executable_path(), "--quiet", "--log-file", _log_path]
	_pid = OS.create_process(command[0], command.slice(1) + arguments)


## The prefix that gives a process a display. With none to be had, it skips [param test].
static func display_prefix(test: TestCase) -> Variant:
	if OS.get_name() == "Linux" and OS.execute("sh", ["-c", "command -v xvfb-run >/dev/null"]) == 0:
		return SILENCED + ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1600x1000x24"]
	if OS.has_environment("DISPLAY") or (OS.get_name() != "Linux" and not OS.has_environment("CI")):
		return []
	test.skip("it needs a display with OpenGL, or Xvfb")
	return null


## Waits for the process. An error, a warning, a crash or a hang fails [param test].
func finish(test: TestCase) -> void:
	var deadline := Time.get_ticks_msec() + SECONDS_ALLOWED * 1000
	while OS.is_process_running(_pid) and Time.get_ticks_msec() < deadline:
		await test.get_tree().create_timer(0.05).timeout
	if test.check(not OS.is_process_running(_pid), "the child ends"):
		test.check_eq(OS.get_process_exit_code(_pid), 0, "the child's exit code")
	else:
		OS.kill(_pid)
	var lines := FileAccess.get_file_as_string(_log_path).split("\n")
	for index in lines.size() - 1:
		if "ERROR:" in lines[index] or "WARNING:" in lines[index]:
			var place := lines[index + 1]
			test.check(HARMLESS.any(func(text): return text in place), lines[index] + place)
