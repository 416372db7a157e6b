extends RefCounted
## Turns the keys, sticks and pads of the ui_* actions into steps, with a repeat in real time.

const ACTIONS := {
	&"ui_left": Vector2.LEFT,
	&"ui_right": Vector2.RIGHT,
	&"ui_up": Vector2.UP,
	&"ui_down": Vector2.DOWN,
}
const MSEC_BEFORE_REPEAT := 350
const MSEC_BETWEEN_REPEATS := 80
## A stick is let go only below this tilt, so that it can tremble around the dead zone.
const RELEASING_TILT := 0.3

## From each action that is held to the event that pressed it.
var _held := {}
var _repeat_at := 0


## The directions that an event newly presses. A stick sends many events while it is held.
func press(event: InputEvent) -> Array[Vector2]:
	var steps: Array[Vector2] = []
	for action: StringName in ACTIONS:
		if event.is_action_pressed(action) and not _held.has(action):
			_held[action] = event
			_repeat_at = Time.get_ticks_msec() + MSEC_BEFORE_REPEAT
			steps.append(ACTIONS[action])
	return steps


## Only the key or the stick that pressed an action lets it go, so an idle stick stops no key.
func release(event: InputEvent) -> void:
	for action: StringName in _held.keys():
		var first: InputEvent = _held[action]
		var is_released := event.is_action_released(action)
		if first is InputEventJoypadMotion and event is InputEventJoypadMotion:
			var tilt: float = event.axis_value * signf(first.axis_value)
			is_released = is_released and event.axis == first.axis and tilt < RELEASING_TILT
		if is_released and event.get_class() == first.get_class() and event.device == first.device:
			_held.erase(action)


## The directions that repeat now.
func repeats() -> Array[Vector2]:
	var steps: Array[Vector2] = []
	if not _held.is_empty() and Time.get_ticks_msec() >= _repeat_at:
		_repeat_at = Time.get_ticks_msec() + MSEC_BETWEEN_REPEATS
		for action: StringName in _held.keys():
			if Input.is_action_pressed(action):
				steps.append(ACTIONS[action])
			else:
				# The release may have come while the game was paused or had lost the focus.
				_held.erase(action)
	return steps
