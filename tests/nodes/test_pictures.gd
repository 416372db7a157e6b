extends "res://tests/support/test_case.gd"
## What the helper nodes really draw.

const ChildGodot := preload("res://tests/support/child_godot.gd")
const GodotProcess := preload("res://tests/support/godot_process.gd")


func test_the_overlay_colours_exactly_the_cells_that_it_should() -> void:
	await _check_pictures("res://tests/nodes/children/overlay_pictures.gd", 21)


func test_the_3d_overlay_does_too() -> void:
	await _check_pictures("res://tests/nodes/children/overlay_3d_pictures.gd", 6)


## Runs a script in a window. It reports, for each subject, what was shown and what should be.
func _check_pictures(script: String, subjects: int) -> void:
	var display: Variant = GodotProcess.display_prefix(self)
	if display == null:
		return
	var report := await ChildGodot.new(script, {}, display, GodotProcess.WINDOWED).finish(self)
	check_eq(report.size(), subjects)
	for subject: String in report:
		check_eq(report[subject][0], report[subject][1], subject)
