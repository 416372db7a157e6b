extends "editor_case.gd"
## What TacticalMoveBoard draws in the real editor, judged by the pixels. The tiles are black.

const SCENE := """[gd_scene format=3]
[ext_resource type="Script" path="res://%s" id="1"]
[node name="Level" type="%s"]
script = ExtResource("1")
"""


func test_the_preview_shows_the_board_and_follows_edits() -> void:
	var report := await _drive("preview_driver.gd", "Node2D")
	if report.is_empty():
		return
	var unmapped := {"floor": "green", "swamp": "orange", "water": "red", "rock outline": "yellow"}
	for shape: int in [0, 1, 3]:
		check_has(_named(report["shape %d" % shape]), unmapped.merged({"warnings": 1}), str(shape))
	check_has(_named(report.clicked), {"floor": "green", "rock": "red", "warnings": 0})
	check_has(_named(report.opened), {"rock": "red", "water": "green"})
	check_eq(report.costs, {"Walls/0:0,0": -1, "0:2,0": 1})
	check_eq(_named(report.undone), _named(report["shape 0"]))
	check_has(_named(report.suggested), {"floor": "green", "rock": "red", "warnings": 0})
	check_has(_named(report.painted), {"floor": "red"})
	check_has(_named(report.unpriced), {"swamp": "green"}, "it is charged as 1, and not as 0")
	check_has(_named(report.off), {"floor": "black", "swamp": "black", "water": "black"})


func test_the_preview_shows_a_level_of_collision_shapes() -> void:
	var report := await _drive("shapes_driver.gd", "Node3D")
	if report.is_empty():
		return
	check_eq(report.rows, ["Lawn", "Pond"])
	check_eq(_named(report.read), {"lawn": "green", "pond": "green", "fence": "red"})
	check_eq(_named(report.clicked), {"lawn": "green", "pond": "red", "fence": "red"})


## Opens a scene whose root has a driver's script, and returns the driver's report. The report is
## empty if the test had to be skipped.
func _drive(driver: String, root_type: String) -> Dictionary:
	copy("res://addons/tactical_move", "addons/tactical_move")
	for file: String in ["support/boards.gd", "editor/hands.gd", "editor/" + driver]:
		write(file.get_file(), FileAccess.get_file_as_string("res://tests/" + file))
	write("project.godot", "config_version=5\n")
	write("level.tscn", SCENE % [driver, root_type])
	if not await run_editor(["res://level.tscn", "--maximized", "--resolution", "1600x1000"]):
		return {}
	return FileAccess.open(project + "/report", FileAccess.READ).get_var()


## The step with each colour replaced by its name.
func _named(step: Dictionary) -> Dictionary:
	var named := {}
	for key: String in step:
		named[key] = _name_of(step[key]) if step[key] is Color else step[key]
	return named


func _name_of(color: Color) -> String:
	if color.v < 0.05:
		return "black"
	var hues := {"red": 0.0, "orange": 0.1, "yellow": 0.16, "green": 0.38}
	for title: String in hues:
		if absf(wrapf(color.h - hues[title], -0.5, 0.5)) < 0.03:
			return title
	return color.to_html()
