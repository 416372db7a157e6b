extends "editor_case.gd"
## What TacticalMoveBoard draws in the real editor, judged by the pixels. The tiles are black.

const SCENE := """[gd_scene format=3]
[ext_resource type="Script" path="res://preview_driver.gd" id="1"]
[node name="Level" type="Node2D"]
script = ExtResource("1")
"""


func test_the_preview_shows_the_board_and_follows_edits() -> void:
	copy("res://addons/tactical_move", "addons/tactical_move")
	write("boards.gd", FileAccess.get_file_as_string("res://tests/support/boards.gd"))
	write(
		"preview_driver.gd", FileAccess.get_file_as_string("res://tests/editor/preview_driver.gd")
	)
	write("project.godot", "config_version=5\n")
	write("level.tscn", SCENE)
	if not await run_editor(["res://level.tscn", "--maximized", "--resolution", "1600x1000"]):
		return
	var report: Dictionary = FileAccess.open(project + "/report", FileAccess.READ).get_var()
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
	copy("res://addons/tactical_move", "addons/tactical_move")
	write("preview_driver.gd", FileAccess.get_file_as_string("res://tests/editor/shapes_driver.gd"))
	write("project.godot", "config_version=5\n")
	write("level.tscn", SCENE.replace("Node2D", "Node3D"))
	if not await run_editor(["res://level.tscn", "--maximized", "--resolution", "1600x1000"]):
		return
	var report: Dictionary = FileAccess.open(project + "/report", FileAccess.READ).get_var()
	check_eq(report.rows, ["Lawn", "Pond"])
	check_eq(_named(report.read), {"lawn": "green", "pond": "green", "fence": "red"})
	check_eq(_named(report.clicked), {"lawn": "green", "pond": "red", "fence": "red"})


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
