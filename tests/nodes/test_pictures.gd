extends "res://tests/support/test_case.gd"
## What the helper nodes really draw, in each of Godot's renderers.

const ChildGodot := preload("res://tests/support/child_godot.gd")
const GodotProcess := preload("res://tests/support/godot_process.gd")
const MARKS := "res://tests/nodes/children/overlay_pictures.gd"
const SCENES := "res://tests/nodes/children/scene_pictures.gd"
const RENDERERS := ["gl_compatibility", "forward_plus", "mobile"]
## How far a channel of the default look may be from Compatibility's, out of 255.
const TOLERANCE := 12


func test_the_overlay_colours_exactly_the_cells_that_it_should() -> void:
	for shape in 3:
		await _check_marks(false, shape, RENDERERS[0])


func test_the_3d_overlay_does_too() -> void:
	for shape in 3:
		await _check_marks(true, shape, RENDERERS[0])


func test_forward_plus_draws_the_same_marks() -> void:
	await _check_marks(false, 1, RENDERERS[1])
	await _check_marks(true, 0, RENDERERS[1])


func test_mobile_draws_the_same_marks() -> void:
	await _check_marks(false, 2, RENDERERS[2])
	await _check_marks(true, 0, RENDERERS[2])


## Set TACTICAL_MOVE_PICTURES to a folder, to look at the pictures.
func test_real_scenes_look_right_and_alike_in_every_renderer() -> void:
	var first := {}
	for renderer: String in RENDERERS:
		var folder := OS.get_environment("TACTICAL_MOVE_PICTURES")
		if folder:
			folder = folder.path_join(renderer)
			DirAccess.make_dir_recursive_absolute(folder)
		var report := await _run(SCENES, {"folder": folder}, renderer)
		if report.is_empty():
			return
		check_eq(report.is_vulkan, renderer != RENDERERS[0], "Godot has not fallen back to OpenGL")
		check_eq(report.faults, [], renderer)
		first.merge(report.samples)
		for subject: String in first:
			var colors := [report.samples[subject], first[subject]]
			var gaps := range(3).map(func(part): return absf(colors[0][part] - colors[1][part]))
			check(gaps.max() * 255.0 <= TOLERANCE, "%s in %s: %s" % [subject, renderer, colors])


## The script reports, for each subject, what was shown and what should be.
func _check_marks(is_3d: bool, shape: int, renderer: String) -> void:
	var report := await _run(MARKS, {"is_3d": is_3d, "shape": shape}, renderer)
	for subject: String in report:
		check_eq(report[subject][0], report[subject][1], "%s on shape %d" % [subject, shape])
	check(report.size() in [0, 26])


func _run(script: String, settings: Dictionary, renderer: String) -> Dictionary:
	var display: Variant = GodotProcess.display_prefix(self)
	if display == null:
		return {}
	var mode := ["--audio-driver", "Dummy", "--rendering-method", renderer]
	if renderer != RENDERERS[0]:
		mode += ["--rendering-driver", "vulkan"]
	return await ChildGodot.new(script, settings, display, mode).finish(self)
