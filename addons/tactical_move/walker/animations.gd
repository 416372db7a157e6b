@tool
extends RefCounted
## The game's own animations: the handlers that a walker has, and the calls that it is waiting for.

const KINDS: Array[String] = [
	"moved",
	"added",
	"removed",
	"unit_changed",
	"data_changed",
	"cell_changed",
	"shown",
	"hidden",
	"turn",
	"reset"
]
## The kind under which the handlers of steps are kept. No event has it.
const STEP := "\n"
const SECONDS_BEFORE_WARNING := 5.0
const STUCK := (
	"tactical_move: the walker has waited %d seconds for the handler of %s. If that handler awaits"
	+ " a tween that was killed, nothing more is played until snap()"
)

var _handlers: Array[Handler] = []
var _calls: Array[Call] = []


class Handler:
	var kind: String
	var callable: Callable
	## The number of the first cue that was written after the handler was added.
	var first_cue: int


class Call:
	var event: Dictionary
	## The sprites of the event's units. Freeing a sprite kills its tweens, which then never finish.
	var sprites: Array
	var seconds := 0.0


## The built-in kind that [param kind] seems to be a slip for, or "".
static func meant_by(kind: String) -> String:
	var given := kind.to_snake_case()
	var letters := Array(given.split())
	letters.sort()
	for known: String in [] if kind in KINDS else KINDS:
		var is_cut := known.begins_with(given) and given.length() >= maxi(known.length() - 2, 3)
		var known_letters := Array(known.split())
		known_letters.sort()
		var likeness := known.similarity(given) if given.left(2) == known.left(2) else 0.0
		if (
			is_cut
			or likeness > (0.7 if known.length() > 5 else 0.8)
			or (letters == known_letters and given[0] == known[0])
		):
			return known
	return ""


func add(kind: String, callable: Callable, first_cue: int) -> void:
	if callable not in handlers_of(kind, first_cue):
		_handlers.append(Handler.new())
		_handlers[-1].kind = kind
		_handlers[-1].callable = callable
		_handlers[-1].first_cue = first_cue


func remove(callable: Callable) -> void:
	_handlers = _handlers.filter(func(other: Handler) -> bool: return other.callable != callable)


func handlers_of(kind: String, cue_number: int) -> Array[Callable]:
	var callables: Array[Callable] = []
	for handler in _handlers:
		if handler.kind == kind and handler.first_cue <= cue_number:
			callables.append(handler.callable)
	return callables


func is_waiting() -> bool:
	return not _calls.is_empty()


## Calls a handler and waits for it. [param if_true] is called if the handler returns true.
func run(handler: Callable, event: Dictionary, sprites: Array, if_true := Callable()) -> void:
	var running := Call.new()
	running.event = event
	running.sprites = sprites
	if handler.is_valid():
		_calls.append(running)
		if is_same(await handler.call(event), true) and running in _calls and if_true.is_valid():
			if_true.call()
		_calls.erase(running)


## Gives up on the calls whose sprites have been freed, and warns of those that take very long.
func watch(seconds: float) -> void:
	for running: Call in _calls.duplicate():
		var was_patient := running.seconds <= SECONDS_BEFORE_WARNING
		running.seconds += seconds
		if not running.sprites.all(is_instance_valid):
			_calls.erase(running)
		elif was_patient and running.seconds > SECONDS_BEFORE_WARNING:
			push_warning(STUCK % [SECONDS_BEFORE_WARNING, running.event])


func abandon() -> void:
	_calls.clear()
