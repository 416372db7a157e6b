extends "res://tests/support/test_case.gd"
## Every level can be loaded behind a loading screen, and then played.

const ChildGodot := preload("res://tests/support/child_godot.gd")


func test_every_level_loads_on_threads_and_then_plays_the_tour() -> void:
	# Only a fresh process has none of the levels' Resources in its cache.
	var report := await ChildGodot.new("res://tests/demo/children/loading_screen.gd").finish(self)
	check(report.get("levels", 0) >= 5, "the levels were found")
