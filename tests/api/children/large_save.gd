extends "res://tests/support/child_script.gd"
## Saves a megabyte to the given path, and reports the result.


func _run(settings: Dictionary) -> Dictionary:
	var board := Boards.with_unit([".."], 1)
	board.set_board_data("log", "x".repeat(1_000_000))
	return board.save_to_file(settings.path)
