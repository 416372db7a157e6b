extends Node
## Plays the demo with real input events, for the tour and the tests.

## No wait is this long unless something has gone wrong.
const PATIENCE_MSEC := 30_000

## The scene being played, if any. Each has a Board and a Walker.
var scene: Node


## Chooses a level in the menu, by the name of its button.
func open(button_name: String) -> void:
	await until(func() -> bool: return get_tree().current_scene is Control)
	var button: Button = get_tree().current_scene.get_node("%Levels/" + button_name)
	await click_at(button.get_global_rect().get_center())
	await until(func() -> bool: return _is_level(get_tree().current_scene))
	take_over(get_tree().current_scene)
	# A level of CSG shapes takes no input until its map has been read.
	await scene.get_node("Board").map_ready()


func take_over(played: Node) -> void:
	scene = played


func hover(cell: Variant) -> void:
	await hover_at(_on_screen(cell))


func hover_at(point: Vector2) -> void:
	_point_at(point)
	await _settle()


func click(cell: Variant, button := MOUSE_BUTTON_LEFT) -> void:
	await click_at(_on_screen(cell), button)


func click_at(point: Vector2, button := MOUSE_BUTTON_LEFT) -> void:
	_point_at(point)
	for pressed: bool in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = button
		event.pressed = pressed
		_send_mouse(event, point)
	await _settle()


func press(key: Key) -> void:
	hold(key, true)
	hold(key, false)
	await _settle()


func hold(key: Key, pressed: bool) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	event.pressed = pressed
	_send(event)


## Presses and releases an input action, as a gamepad would.
func act(action: StringName) -> void:
	for pressed: bool in [true, false]:
		var event := InputEventAction.new()
		event.action = action
		event.pressed = pressed
		_send(event)
	await _settle()


## Waits until [param condition] returns true, and logs an error if it never does.
func until(condition: Callable) -> void:
	var deadline := Time.get_ticks_msec() + PATIENCE_MSEC
	while not condition.call():
		if Time.get_ticks_msec() > deadline:
			push_error("The demo did not respond in time.")
			return
		await get_tree().process_frame


func _settle() -> void:
	await get_tree().process_frame
	await until(_is_idle)
	await get_tree().process_frame


func _is_level(candidate: Node) -> bool:
	return candidate is Node2D or candidate is Node3D


func _is_idle() -> bool:
	# The crowd plans in the background.
	if is_instance_valid(scene) and scene.get(&"job") != null:
		return false
	# A level in real time is never still.
	var walker: TacticalMoveWalkerBase = (
		scene.get_node("Walker") if is_instance_valid(scene) else null
	)
	return not (walker != null and walker.one_at_a_time and walker.is_walking())


## In 3D a piece may hide the middle of a cell, so a player aims at a corner that shows.
func _on_screen(cell: Variant) -> Vector2:
	var board: Variant = scene.get_node("Board")
	var center: Variant = board.cell_to_global(cell)
	if scene is not Node3D:
		return scene.get_canvas_transform() * center
	var camera := get_viewport().get_camera_3d()
	for corner: Vector3 in [center] + Array(board.get_cell_polygon(cell)):
		var point := camera.unproject_position(center.lerp(corner, 0.85))
		if is_same(board.layout.cell_on_screen(point), board.layout.Cells.with_level(cell)):
			return point
	return camera.unproject_position(center)


func _point_at(point: Vector2) -> void:
	_send_mouse(InputEventMouseMotion.new(), point)


func _send_mouse(event: InputEventMouse, point: Vector2) -> void:
	event.position = get_viewport().get_final_transform() * point
	event.global_position = event.position
	_send(event)


func _send(event: InputEvent) -> void:
	Input.parse_input_event(event)
	Input.flush_buffered_events()
