extends "player.gd"
## A short scripted visit to every level. Start the demo with `-- --tour` to play it.

const SAVE_PATH := "user://tour.json"
const SECONDS_PER_STEP := 0.8
const HEADLESS_TIME_SCALE := 40.0

var _failed := false


func play_and_quit() -> void:
	await play()
	print("Tour failed" if _failed else "Tour complete")
	get_tree().quit(int(_failed))


## Plays every level, starting from the menu. A step that goes wrong logs an error.
func play() -> void:
	if DisplayServer.get_name() == "headless":
		Engine.time_scale = HEADLESS_TIME_SCALE
	var visits := {
		"FirstMove": _first_move,
		"Skirmish": _skirmish,
		"Tiers": _tiers,
		"Keep": _keep,
		"Hex": _hex,
		"Crowd": _crowd,
		"Chasers": _chasers
	}
	for title: String in visits:
		print(title)
		await open(title)
		await visits[title].call()
		await press(KEY_M)


func _first_move() -> void:
	await click(Vector2i(6, 4))
	await _step("Click to walk", scene.moves.unit_at(Vector2i(6, 4)) == 1, "The hero has walked.")


func _skirmish() -> void:
	var moves: MoveTransaction = scene.moves
	scene.save_path = SAVE_PATH
	await hover(Vector2i(9, 2))
	await _step("Hover too far away", _caption() == "Needs 6 AP; 5 available", _caption())
	await click(Vector2i(4, 2))
	await _step("Click to move", moves.get_unit_cell(1) == Vector2i(4, 2))
	await press(KEY_Z)
	await _step("Undo", moves.get_unit_ap(1) == 5)
	var saved := moves.state_hash()
	await press(KEY_S)
	await press(KEY_SPACE)
	await _step("Save, and let the enemy come", not moves.get_known_enemies(0).is_empty())
	await press(KEY_L)
	await _step("Load", moves.state_hash() == saved)
	DirAccess.remove_absolute(SAVE_PATH)


func _hex() -> void:
	var past_the_guard := Vector2i(8, 4)
	await click(past_the_guard)
	await _step("Zones of control force a detour", scene.moves.get_unit_cell(1) != past_the_guard)
	await click(scene.moves.get_unit_cell(2))
	await click(past_the_guard)
	await _step("The scout ignores them", scene.moves.get_unit_cell(2) == past_the_guard)


func _tiers() -> void:
	await click(scene.moves.get_unit_cell(2))
	await click(Vector2i(5, 6))
	await _step(
		"The scout jumps a cliff", scene.moves.get_cell(scene.moves.get_unit_cell(2)).height == 1.0
	)


func _keep() -> void:
	await scene.board.map_ready()
	await click(Vector3i(10, 0, 5))
	await _step("The scout crosses the yard", scene.moves.unit_at(Vector3i(10, 0, 5)) == 1)
	await press(KEY_F)
	await _step("Cut the roof away", scene.board.top_level == 3)


func _crowd() -> void:
	await press(KEY_SPACE)
	await _step("Plan for a crowd", scene.hud.status.text.begins_with("200 of 200"))


func _chasers() -> void:
	var start: Vector2i = scene.moves.get_unit_cell(1)
	hold(KEY_RIGHT, true)
	await until(scene.walker.is_walking.bind(1))
	hold(KEY_RIGHT, false)
	await until(func() -> bool: return scene.moves.get_unit_cell(1) != start)
	await until(_is_hero_reached)
	await _step("Take a step, and let the slimes catch up", _is_hero_reached())


func _is_hero_reached() -> bool:
	var beside: Array = scene.moves.get_neighbors(scene.moves.get_unit_cell(1))
	return beside.any(func(cell: Vector2i) -> bool: return scene.moves.unit_at(cell) != 0)


func _caption() -> String:
	return scene.get_node("Overlay").get_caption()


## Prints a step with what the player sees, by default the status line, and pauses on it.
func _step(action: String, as_expected: bool, seen := "") -> void:
	var line := "%s: %s" % [action, seen if seen else scene.hud.status.text]
	print("  ", line)
	if not as_expected:
		_failed = true
		push_error("This step of the tour went wrong. " + line)
	await get_tree().create_timer(SECONDS_PER_STEP).timeout
