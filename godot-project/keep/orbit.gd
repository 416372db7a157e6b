extends Node3D
## Turns the camera round the keep: with Q and E, a gamepad's shoulder buttons, or a middle drag.

const RADIANS_PER_SECOND := 2.0
const RADIANS_PER_PIXEL := 0.008


func _process(delta: float) -> void:
	var left := Input.is_key_pressed(KEY_Q) or _is_held(JOY_BUTTON_LEFT_SHOULDER)
	var right := Input.is_key_pressed(KEY_E) or _is_held(JOY_BUTTON_RIGHT_SHOULDER)
	rotate_y((int(right) - int(left)) * RADIANS_PER_SECOND * delta)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and event.button_mask & MOUSE_BUTTON_MASK_MIDDLE:
		rotate_y(-event.relative.x * RADIANS_PER_PIXEL)


func _is_held(button: JoyButton) -> bool:
	return Input.is_joy_button_pressed(0, button)
