extends "res://tests/support/test_case.gd"
## What the helper nodes really draw.

const ChildGodot := preload("res://tests/support/child_godot.gd")
const GodotProcess := preload("res://tests/support/godot_process.gd")


func test_the_overlay_colours_exactly_the_cells_that_it_should() -> void:
	var report: Variant = await _report_from_window(
		"res://tests/nodes/children/overlay_pictures.gd"
	)
	if report == null:
		return
	check_eq(report.size(), 9)
	for subject: String in report:
		check_eq(report[subject][0], report[subject][1], subject)


## The report of a child script that runs in a window, or null if the test had to be skipped.
func _report_from_window(script: String) -> Variant:
	var display: Variant = GodotProcess.display_prefix(self)
	if display == null:
		return null
	var child := ChildGodot.new(script, {}, display, GodotProcess.WINDOWED)
	return await child.finish(self)
