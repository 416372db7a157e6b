@tool
extends RefCounted
## What the helper nodes of one board know of each other.

## A unit node has taken an id, and its parent is that unit's sprite.
@warning_ignore("unused_signal")
signal unit_enrolled(unit_id: int, sprite: Node)
## The board node has read its map for the first time, or has failed to.
@warning_ignore("unused_signal")
signal map_read
## The cursor has come to another cell.
@warning_ignore("unused_signal")
signal cursor_moved
## The pointer has left the map.
@warning_ignore("unused_signal")
signal cursor_left

## The group of the unit nodes. A board node is in the groups that are named as its classes are.
const UNITS := &"tactical_move_units"

## The cursor's cell as a Vector3i, or null while the cursor is off the map.
var cursor_cell: Variant
var is_map_read := false
## While a walker's make_sprite is being called, the unit that it is called for. Otherwise 0.
var making_sprite_for := 0
## From a unit's id to its sprite, which may have been freed.
var sprites := {}
## From a unit's id to the Array of its unit nodes' reporters.
var reporters := {}


## Has the unit nodes of some units tell what has changed.
func report(unit_ids: Array, was_reset: bool) -> void:
	for unit_id: int in [] if reporters.is_empty() else unit_ids:
		for reporter: RefCounted in reporters.get(unit_id, []).duplicate():
			reporter.report(was_reset)
