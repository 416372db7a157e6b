@tool
extends RefCounted
## The game's own animations: the handlers that a walker has, and the calls that it is waiting for.

const SECONDS_BEFORE_WARNING := 5.0
const STUCK := (
	"tactical_move: the walker has waited %d seconds for the handler of %s. If that handler awaits"
	+ " a tween that was killed, nothing more is played until snap()"
)

## From a kind of event to its handler, and the number of the first cue that the handler is for.
var handlers := {}

var _calls: Array[Call] = []


class Call:
	var event: Dictionary
	## The sprites of the event's units. Freeing a sprite kills its tweens, which then never finish.
	var sprites: Array
	var seconds := 0.0


func handlers_of(event: Dictionary, cue_number: int) -> Array:
	var handler: Array = handlers.get(str(event.kind), [])
	return [handler[0]] if handler and handler[1] <= cue_number else []


func is_waiting() -> bool:
	return not _calls.is_empty()


func run(handler: Callable, event: Dictionary, sprites: Array) -> void:
	var call := Call.new()
	call.event = event
	call.sprites = sprites
	if handler.is_valid():
		_calls.append(call)
		await handler.call(event)
		_calls.erase(call)


## Gives up on the calls whose sprites have been freed, and warns of those that take very long.
func watch(seconds: float) -> void:
	for call: Call in _calls.duplicate():
		var was_patient := call.seconds <= SECONDS_BEFORE_WARNING
		call.seconds += seconds
		if not call.sprites.all(is_instance_valid):
			_calls.erase(call)
		elif was_patient and call.seconds > SECONDS_BEFORE_WARNING:
			push_warning(STUCK % [SECONDS_BEFORE_WARNING, call.event])


func abandon() -> void:
	_calls.clear()
