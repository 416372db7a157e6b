extends RefCounted
## Tells a click or a tap from a drag or a pinch.

## A pointer that travels further than this many pixels is dragging.
const MOUSE_SLACK := 8.0
const FINGER_SLACK := 24.0

## From a finger's index, or minus a mouse button's, to its Press.
var _presses := {}


class Press:
	var start: Vector2
	## How far the mouse has moved, which its position does not show while it is captured.
	var travel := Vector2.ZERO
	var is_spoilt := false


## Follows every event, even one that a Control or the game's camera will take.
func follow(event: InputEvent) -> void:
	for pointer: int in _presses:
		var press: Press = _presses[pointer]
		if event is InputEventMouseMotion and pointer < 0:
			press.travel += event.relative
			press.is_spoilt = press.is_spoilt or press.travel.length() > MOUSE_SLACK
		elif event is InputEventScreenDrag and event.index == pointer:
			press.is_spoilt = (
				press.is_spoilt or press.start.distance_to(event.position) > FINGER_SLACK
			)
	if (
		(event is InputEventScreenTouch or event is InputEventMouseButton)
		and not event.is_pressed()
	):
		_forget.call_deferred(_pointer_of(event), _presses.get(_pointer_of(event)))


## Takes a press or a release that reached the map, and returns whether it ends a click or a tap.
func completes(event: InputEvent) -> bool:
	var pointer := _pointer_of(event)
	var press: Press = _presses.get(pointer)
	_presses.erase(pointer)
	if event.is_pressed():
		press = Press.new()
		press.start = event.position
		for other: int in _presses:
			if pointer >= 0 and other >= 0:
				_presses[other].is_spoilt = true
				press.is_spoilt = true
		_presses[pointer] = press
		return false
	if press == null or press.is_spoilt or event.is_canceled():
		return false
	return press.start.distance_to(event.position) <= (MOUSE_SLACK if pointer < 0 else FINGER_SLACK)


func _forget(pointer: int, press: Press) -> void:
	if _presses.get(pointer) == press:
		_presses.erase(pointer)


static func _pointer_of(event: InputEvent) -> int:
	return event.index if event is InputEventScreenTouch else -event.button_index
