extends "res://tests/support/test_case.gd"

const Player := preload("res://tour/player.gd")
const Stage := preload("res://tests/support/stage.gd")
const DIRECTIONS := {
	&"ui_left": Vector2.LEFT,
	&"ui_right": Vector2.RIGHT,
	&"ui_up": Vector2.UP,
	&"ui_down": Vector2.DOWN
}

var player := Player.new()
var heard := []


func _init() -> void:
	add_child(player)


func test_the_mouse_and_a_finger_on_every_board() -> void:
	for number in 6:
		var stage := await _stage(number > 2, number % 3)
		var cell := Vector2i(3, 5)
		await player.click_at(stage.on_screen(cell))
		await player.click_at(stage.on_screen(cell), MOUSE_BUTTON_RIGHT)
		await player.click_at(Vector2.ONE)
		check_eq(heard, [["moved", cell], ["accepted", cell], "cancelled"], str(number))
		heard.clear()
		cell = Vector2i(4, 2)
		_touch(stage.on_screen(Vector2i(1, 1)), stage.on_screen(cell))
		for tap in 2:
			_touch(stage.on_screen(cell), stage.on_screen(cell))
		check_eq(heard, [["moved", cell], ["accepted", cell]], str(number))
		stage.free()


func test_actions_go_in_screen_directions_and_keep_to_a_line_on_every_grid() -> void:
	for number in 72:
		var stage := await _stage(
			number % 2 == 1, (number >> 1) % 3, floori(number / 6.0) % 6, int(number >= 36)
		)
		for action: StringName in DIRECTIONS:
			var direction: Vector2 = DIRECTIONS[action]
			stage.cursor.cell = Vector2i(6, 6)
			for press in 2:
				_send_action(action)
			var offset: Vector2 = (
				stage.on_screen(stage.cursor.cell) - stage.on_screen(Vector2i(6, 6))
			)
			check(offset.normalized().dot(direction) > 0.98, "%d %s" % [number, action])
		stage.free()


func test_actions_accept_cancel_cross_a_gap_and_stop_at_the_edge() -> void:
	var stage := await _stage(true, 0)
	stage.board.moves.setup({Vector2i(2, 0): {}, Vector2i(6, 0): {}})
	for action: StringName in [
		&"ui_accept", &"ui_up", &"ui_right", &"ui_right", &"ui_accept", &"ui_cancel"
	]:
		_send_action(action)
	var end := Vector2i(6, 0)
	check_eq(heard, [["moved", Vector2i(2, 0)], ["moved", end], ["accepted", end], "cancelled"])


func test_a_held_stick_steps_once_and_then_repeats() -> void:
	var stage := await _stage(false, 0)
	stage.cursor.set_process(false)
	for value: float in [0.7, 0.8, 0.9]:
		_tilt(value)
	check_eq(stage.cursor.cell, Vector2i(1, 0))
	stage.cursor._process(0.4)
	_tilt(0.0)
	stage.cursor._process(0.4)
	check_eq(stage.cursor.cell, Vector2i(2, 0))


func _stage(is_3d: bool, shape: int, layout := 0, axis := 0) -> Stage:
	var stage := Stage.new(is_3d, shape, 12, layout, axis)
	add_child(stage)
	await get_tree().process_frame
	heard.clear()
	stage.cursor.moved.connect(func(cell): heard.append(["moved", cell]))
	stage.cursor.accepted.connect(func(cell): heard.append(["accepted", cell]))
	stage.cursor.cancelled.connect(func(): heard.append("cancelled"))
	return stage


func _touch(down: Vector2, up: Vector2) -> void:
	for pressed: bool in [true, false]:
		var event := InputEventScreenTouch.new()
		event.position = get_viewport().get_final_transform() * (down if pressed else up)
		event.pressed = pressed
		player._send(event)


func _send_action(action: StringName) -> void:
	for pressed: bool in [true, false]:
		var event := InputEventAction.new()
		event.action = action
		event.pressed = pressed
		player._send(event)


func _tilt(value: float) -> void:
	var event := InputEventJoypadMotion.new()
	event.axis = JOY_AXIS_LEFT_X
	event.axis_value = value
	player._send(event)
