@tool
extends RefCounted
## What a walker has still to play, in order.
##
## A board tells of a write on whichever thread made it. So what comes in waits behind a lock until
## the main thread asks for it.

const FogPace := preload("fog_pace.gd")
## The kinds that the walker plays even if the game has no animation for them.
const OWN_KINDS := ["moved", "added", "removed", "shown", "hidden", "cell_changed", "reset"]

var _lock := Mutex.new()
var _arrived: Array[Item] = []
var _items: Array[Item] = []
## The position of the next item. Taking items off the front of a long Array would be slow.
var _next := 0


## One event, or the moves that start together. With none, it marks a write that upsets the fog.
class Item:
	var events: Array[Dictionary] = []
	var kind := ""
	var revision := -1
	## The game's own animation, if it had one when this was written.
	var handler: Callable
	## For a walk that is no move on the board, its pace. Otherwise 0.
	var speed := 0.0
	## For an added unit, what it was like at the time, since it may be gone when this is played.
	var size: Variant = 1
	var is_hidden := false
	## For a reset, a copy of the board as it was then.
	var board: MoveTransaction
	var is_done := false


## The items for one write's events.
static func items_of(events: Array[Dictionary], handlers: Dictionary) -> Array[Item]:
	var items: Array[Item] = []
	if FogPace.is_upset_by(events):
		items.append(Item.new())
	for event in events:
		var kind := str(event.kind)
		var is_resize: bool = kind == "unit_changed" and event.key == "profile"
		if kind == "moved" and event.together:
			items[-1].events.append(event)
		elif kind in OWN_KINDS or is_resize or handlers.has(kind):
			items.append(Item.new())
			items[-1].events.append(event)
			items[-1].kind = kind
			items[-1].handler = handlers.get(kind, Callable())
	return items


func push(items: Array[Item]) -> void:
	_lock.lock()
	_arrived.append_array(items)
	_lock.unlock()


## Everything that waits, with the next item first.
func waiting() -> Array[Item]:
	_collect()
	return _items.slice(_next)


## The item that is [param ahead] places after the next one, or null.
func peek(ahead := 0) -> Item:
	if _next + ahead >= _items.size():
		_collect()
	return _items[_next + ahead] if _next + ahead < _items.size() else null


func pop() -> void:
	_next += 1
	if _next >= _items.size():
		_items = []
		_next = 0


## Whether the next items hide a unit from a team before anybody moves, as at an ambusher's arrival.
func hides_at_once(unit_id: int, team: int) -> bool:
	var ahead := 0
	while peek(ahead) != null and peek(ahead).kind != "moved":
		var item := peek(ahead)
		if (
			item.kind == "hidden"
			and [item.events[0].unit_id, item.events[0].team] == [unit_id, team]
		):
			return true
		ahead += 1
	return false


func _collect() -> void:
	_lock.lock()
	_items.append_array(_arrived)
	_arrived.clear()
	_lock.unlock()
