extends "res://tests/support/test_case.gd"
## What the helper nodes really draw.

const ChildGodot := preload("res://tests/support/child_godot.gd")
const GodotProcess := preload("res://tests/support/godot_process.gd")
const SCRIPT := "res://tests/nodes/children/overlay_pictures.gd"


func test_the_overlay_colours_exactly_the_cells_that_it_should() -> void:
	await _check_pictures(false)


func test_the_3d_overlay_does_too() -> void:
	await _check_pictures(true)


## Runs a script in a window for each tile shape. It reports, for each subject, what was shown and
## what should be.
func _check_pictures(is_3d: bool) -> void:
	var display: Variant = GodotProcess.display_prefix(self)
	for shape in 3 if display != null else 0:
		var settings := {"is_3d": is_3d, "shape": shape}
		var child := ChildGodot.new(SCRIPT, settings, display, GodotProcess.WINDOWED)
		var report := await child.finish(self)
		check_eq(report.size(), 23)
		for subject: String in report:
			check_eq(report[subject][0], report[subject][1], "%s on shape %d" % [subject, shape])
