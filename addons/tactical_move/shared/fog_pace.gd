@tool
extends RefCounted
## Keeps the fog from running ahead of the sprites.
##
## The board is up to date before a walk begins, so its fog would show what the walk is about to
## find. This keeps a copy from before the walk, and moves the units on that one step at a time.

## The copy. It is null without the rule fog.
var shown: MoveTransaction

## False once something has happened that the copy cannot follow, such as a door opening. The fog
## then stays as it is until everything has been played.
var _is_in_step := false


func catch_up(moves: MoveTransaction) -> void:
	shown = moves.duplicate_board() if moves._has_fog() else null
	_is_in_step = shown != null
	if _is_in_step:
		shown.history_limit = 0


func lose_step() -> void:
	_is_in_step = false


## Whether a write with these events can have changed who sees what, other than by moves and deaths.
## With no events at all it was one of the rules, an alliance or stealth.
static func is_upset_by(events: Array[Dictionary]) -> bool:
	var kinds := events.map(func(event: Dictionary) -> String: return event.kind)
	var explains_sightings := "moved" in kinds or "removed" in kinds
	for event in events:
		if event.kind in ["added", "cell_changed", "reset"]:
			return true
		if event.kind in ["shown", "hidden"] and not explains_sightings:
			return true
		if event.kind == "unit_changed" and event.key in ["team", "profile", "vision"]:
			return true
	return events.is_empty()


func remove(unit_id: int) -> void:
	if _is_in_step:
		shown.remove_unit(unit_id)


## Puts units on cells, and returns whether the copy can be relied on. On the way a unit may be
## passing through a friend, which does no harm, but at the end it has to be in place.
func place(cells: Dictionary, is_end: bool) -> bool:
	var waiting := cells.keys() if _is_in_step else []
	var is_held_up := func(id: int) -> bool: return not shown.place_unit(id, cells[id], true).ok
	# In a column of units, each has to wait for the one in front.
	while not waiting.is_empty():
		var still_waiting := waiting.filter(is_held_up)
		if still_waiting.size() == waiting.size():
			break
		waiting = still_waiting
	if is_end and not waiting.is_empty():
		lose_step()
	return _is_in_step
