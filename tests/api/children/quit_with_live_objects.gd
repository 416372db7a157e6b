extends "res://tests/support/child_script.gd"
## Quits while every place that can outlive the scene holds one object of each class.

static var kept: Array


class Holder:
	var kept: Dictionary


func _run(_settings: Dictionary) -> Dictionary:
	kept = _one_of_each()
	root.set_meta("kept", _one_of_each())
	ProjectSettings.set_setting("kept", _one_of_each())
	for title in Engine.get_singleton_list():
		var singleton := Engine.get_singleton(title)
		if singleton != null:
			singleton.set_meta("kept", _one_of_each())
	var holder := Holder.new()
	holder.kept = {"nested": _one_of_each()}
	Time.set_meta("in_a_script", holder)
	var thread := Thread.new()
	thread.start(_one_of_each)
	Engine.set_meta("made_on_a_thread", thread.wait_to_finish())
	return {"kept": kept.size()}


static func _one_of_each() -> Array:
	var board := Boards.with_unit(["..."], 2)
	board.get_reservation_table().claim(1, Vector2i(1, 0))
	var profile := MovementProfile.new()
	profile.blocked_terrains = ["water"]
	var table := ReservationTable.new()
	return [
		board, table, board.movement_range(1), profile, MovementRules.new(), TerrainMapping.new()
	]
