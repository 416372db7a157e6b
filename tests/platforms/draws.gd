extends RefCounted
## Seeded choices that do not depend on the engine's generator.

var _state: int


func _init(number: int) -> void:
	_state = 1 + number * 7919 % 2147483646


## A whole number from 0 up to, but not including, [param bound].
func below(bound: int) -> int:
	_state = _state * 48271 % 2147483647
	return (_state >> 4) % bound


func one_in(odds: int) -> bool:
	return below(odds) == 0


func pick(choices: Array) -> Variant:
	return choices[below(choices.size())]
