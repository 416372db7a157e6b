extends SceneTree
## The base of a script that child_godot.gd runs in a process of its own.

const Boards := preload("res://tests/support/boards.gd")
const SECONDS_ALLOWED := 60


func _initialize() -> void:
	create_timer(SECONDS_ALLOWED, true, false, true).timeout.connect(quit.bind(1))
	var files := OS.get_cmdline_user_args()[0]
	var settings: Dictionary = FileAccess.open(files + ".settings", FileAccess.READ).get_var()
	var report: Variant = await call("_run", settings)
	if report is Dictionary:
		FileAccess.open(files + ".report", FileAccess.WRITE).store_var(report)
	quit()


## Does the child's work and returns its report. It may await.
func _run(_settings: Dictionary) -> Dictionary:
	return {}


## A figure of this process's memory on Linux: VmRSS for now, or VmHWM for the most so far.
func memory_kib(figure: String) -> int:
	var status := FileAccess.open("/proc/self/status", FileAccess.READ)
	while not status.eof_reached():
		var line := status.get_line()
		if line.begins_with(figure):
			return line.to_int()
	return 0
