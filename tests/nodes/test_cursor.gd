extends "res://tests/support/test_case.gd"

const Player := preload("res://tour/player.gd")
const Stage := preload("res://tests/support/stage.gd")
const DIRECTIONS := {
	KEY_LEFT: Vector2.LEFT, KEY_RIGHT: Vector2.RIGHT, KEY_UP: Vector2.UP, KEY_DOWN: Vector2.DOWN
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
		check_eq(heard, [["moved", cell], ["accepted", cell], "cancelled", "left"], str(number))
		heard.clear()
		cell = Vector2i(4, 2)
		_touch(stage.on_screen(Vector2i(1, 1)), stage.on_screen(cell))
		for tap in 2:
			_touch(stage.on_screen(cell), stage.on_screen(cell))
		check_eq(heard, [["moved", cell], ["accepted", cell]], str(number))
		stage.free()


func test_keys_go_in_screen_directions_and_keep_to_a_line_on_every_grid() -> void:
	for number in 72:
		var stage := await _stage(
			number % 2 == 1, (number >> 1) % 3, floori(number / 6.0) % 6, int(number >= 36)
		)
		for action: Key in DIRECTIONS:
			var direction: Vector2 = DIRECTIONS[action]
			stage.cursor.cell = Vector2i(6, 6)
			for press in 2:
				_tap_key(action)
			var offset: Vector2 = (
				stage.on_screen(stage.cursor.cell) - stage.on_screen(Vector2i(6, 6))
			)
			check(offset.normalized().dot(direction) > 0.98, "%d %s" % [number, action])
		stage.free()


func test_a_gamepad_accepts_cancels_crosses_a_gap_and_stops_at_the_edge() -> void:
	var stage := await _stage(true, 0)
	stage.board.moves.setup({Vector2i(2, 0): {}, Vector2i(6, 0): {}})
	await stage.walker.settled()
	var right := JOY_BUTTON_DPAD_RIGHT
	[JOY_BUTTON_A, JOY_BUTTON_DPAD_UP, right, right, JOY_BUTTON_A, JOY_BUTTON_B].map(_tap_button)
	[KEY_ENTER, KEY_ESCAPE].map(_tap_key)
	var choices := [["accepted", Vector2i(6, 0)], "cancelled"]
	check_eq(heard, [["moved", Vector2i(2, 0)], ["moved", Vector2i(6, 0)]] + choices + choices)


func test_the_games_own_actions_replace_the_usual_buttons() -> void:
	var stage := await _stage(false, 0)
	var button := InputEventJoypadButton.new()
	var middle := InputEventMouseButton.new()
	button.button_index = JOY_BUTTON_X
	middle.button_index = MOUSE_BUTTON_MIDDLE
	for pair: Array in [["accept_action", button], ["cancel_action", middle]]:
		InputMap.add_action(pair[0])
		InputMap.action_add_event(pair[0], pair[1])
		stage.cursor.set(pair[0], pair[0])
	[JOY_BUTTON_A, JOY_BUTTON_B, JOY_BUTTON_X].map(_tap_button)
	for index: MouseButton in [MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT, MOUSE_BUTTON_MIDDLE]:
		await player.click_at(stage.on_screen(Vector2i(5, 5)), index)
	check_eq(heard, [["accepted", Vector2i.ZERO], ["moved", Vector2i(5, 5)], "cancelled"])
	["accept_action", "cancel_action"].map(InputMap.erase_action)


func test_any_finger_taps_and_a_pinch_does_not() -> void:
	var stage := await _stage(false, 0)
	var point := stage.on_screen(Vector2i(5, 5))
	for pinch in 2:
		for pressed: bool in [true, false]:
			_finger(3, point, pressed)
			_finger(4, point + Vector2(9, 0), pressed)
	check_eq(heard, [])
	for index: int in [1734, 2]:
		_finger(index, point, true)
		_finger(index, point, false)
	check_eq(heard, [["moved", Vector2i(5, 5)], ["accepted", Vector2i(5, 5)]])


func test_a_drag_is_no_click_even_if_it_ends_where_it_began() -> void:
	var stage := await _stage(true, 0)
	var point := stage.on_screen(Vector2i(5, 5))
	for index: MouseButton in [MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT]:
		for part: Variant in [true, Vector2(40, 0), Vector2(-40, 0), false]:
			var event: InputEventMouse
			if part is bool:
				event = InputEventMouseButton.new()
				event.button_index = index
				event.pressed = part
			else:
				event = InputEventMouseMotion.new()
				event.relative = get_viewport().get_final_transform().basis_xform(part)
			player._send_mouse(event, point)
	check_eq(heard, [["moved", Vector2i(5, 5)]])


func test_a_stick_that_is_held_diagonally_steps_twice_and_then_repeats() -> void:
	var stage := await _stage(false, 0)
	for count in 12:
		_tilt(JOY_AXIS_LEFT_X, 0.7 + 0.01 * count)
		_tilt(JOY_AXIS_LEFT_Y, [0.7, 0.45][count % 2] if count < 11 else 0.7)
	check_eq(heard, [["moved", Vector2i(1, 0)], ["moved", Vector2i(1, 1)]])
	await player.until(func(): return heard.size() > 2)
	_tilt(JOY_AXIS_LEFT_X, 0.0)
	_tilt(JOY_AXIS_LEFT_Y, 0.0)
	await get_tree().create_timer(0.2).timeout
	check_eq(stage.cursor.cell, Vector2i(2, 2))


func test_a_held_key_repeats_in_real_time_beside_an_idle_stick() -> void:
	var stage := await _stage(false, 0)
	for scale: float in [0.0, 40.0]:
		Engine.time_scale = scale
		stage.cursor.cell = Vector2i.ZERO
		var start := Time.get_ticks_msec()
		player.hold(KEY_RIGHT, true)
		_tilt(JOY_AXIS_LEFT_X, 0.02)
		await player.until(func(): return stage.cursor.cell.x > 1)
		player.hold(KEY_RIGHT, false)
		check(Time.get_ticks_msec() - start >= 350, "the delay is never cut short")
	Engine.time_scale = 1.0


func test_the_cursor_follows_a_camera_that_moves_under_a_still_mouse() -> void:
	for is_3d: bool in [false, true]:
		var stage := await _stage(is_3d, 0)
		player._point_at(stage.on_screen(Vector2i(6, 6)))
		stage.look_at_cell(Vector2i(4, 5))
		await player.until(func(): return heard.size() > 1)
		check_eq(heard, [["moved", Vector2i(6, 6)], ["moved", Vector2i(4, 5)]])
		stage.free()


func test_leaving_the_map_hides_the_route_and_coming_back_shows_it() -> void:
	var stage := await _stage(false, 0)
	stage.board.moves.add_unit(1, Vector2i(5, 5), 5, {})
	stage.overlay.unit_id = 1
	stage.cursor.moved.connect(stage.overlay.show_route)
	for point: Vector2 in [
		stage.on_screen(Vector2i(6, 6)), Vector2.ONE, stage.on_screen(Vector2i(6, 6))
	]:
		player._point_at(point)
		check_eq(stage.overlay.get_caption(), "" if point == Vector2.ONE else "2 AP")


func test_a_click_on_a_pieces_head_picks_its_cell_unless_it_is_hidden() -> void:
	var stage := await _stage(true, 0)
	stage.board.moves.add_unit(1, Vector2i(6, 6), 5, {}, 1)
	stage.add_sprite(1)
	stage.walker.get_sprite(1).mesh.height = 6.0
	var head: Vector3 = stage.board.cell_to_global(Vector2i(6, 6)) + Vector3.UP * 2.5
	for is_hidden: bool in [false, true]:
		stage.board.moves.set_hidden(1, 0, is_hidden)
		await stage.walker.settled()
		player._point_at(stage.camera.unproject_position(head))
		check_eq(stage.cursor.cell, Vector2i(6, 4 if is_hidden else 6))


func test_a_cursor_outside_the_boards_scaled_viewport_finds_the_cell() -> void:
	var container := SubViewportContainer.new()
	var viewport := SubViewport.new()
	var stage := Stage.new(false, 0, 12)
	container.stretch = true
	container.stretch_shrink = 2
	container.position = Vector2(100, 50)
	container.size = Vector2(800, 500)
	container.mouse_filter = Control.MOUSE_FILTER_IGNORE
	stage.remove_child(stage.cursor)
	viewport.add_child(stage)
	container.add_child(viewport)
	add_child(container)
	add_child(stage.cursor)
	await get_tree().process_frame
	stage.look_at_cell(Vector2i(6, 6))
	player._point_at(container.position + 2.0 * stage.on_screen(Vector2i(8, 5)))
	check_eq(stage.cursor.cell, Vector2i(8, 5))
	viewport.reparent(self)
	logged(player._point_at.bind(Vector2(300, 300)))


func _stage(is_3d: bool, shape: int, layout := 0, axis := 0) -> Stage:
	var stage := Stage.new(is_3d, shape, 12, layout, axis)
	add_child(stage)
	await get_tree().process_frame
	heard.clear()
	stage.cursor.moved.connect(func(cell): heard.append(["moved", cell]))
	stage.cursor.accepted.connect(func(cell): heard.append(["accepted", cell]))
	stage.cursor.cancelled.connect(func(): heard.append("cancelled"))
	stage.cursor.left.connect(func(): heard.append("left"))
	return stage


func _touch(down: Vector2, up: Vector2) -> void:
	_finger(0, down, true)
	_finger(0, up, false)


func _finger(index: int, point: Vector2, pressed: bool) -> void:
	var event := InputEventScreenTouch.new()
	event.index = index
	event.position = get_viewport().get_final_transform() * point
	event.pressed = pressed
	player._send(event)


func _tap_key(key: Key) -> void:
	player.hold(key, true)
	player.hold(key, false)


func _tap_button(button: JoyButton) -> void:
	for pressed: bool in [true, false]:
		var event := InputEventJoypadButton.new()
		event.button_index = button
		event.pressed = pressed
		player._send(event)


func _tilt(axis: JoyAxis, value: float) -> void:
	var event := InputEventJoypadMotion.new()
	event.axis = axis
	event.axis_value = value
	player._send(event)
