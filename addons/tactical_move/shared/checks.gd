@tool
extends RefCounted
## Checks on what a script gives to an overlay or a walker.


## Whether [param user] has a [param board] to work with. If not, it logs what to do.
static func is_chosen(board: Variant, user: Node) -> bool:
	if not is_instance_valid(board):
		push_error("tactical_move: %s: %s" % [user.name, user._NOT_CHOSEN])
	return is_instance_valid(board)


## A value for `view_as_team`. Anything but a team or null logs an error and gives
## [param old], so that a slip cannot lift the fog. A team that has been through JSON is a float.
static func as_team(value: Variant, old: Variant, user: Node) -> Variant:
	if value == null or value is int:
		return value
	if value is float and value == int(value):
		return int(value)
	push_error("tactical_move: %s: view_as_team must be an int or null" % user.name)
	return old


## Whether this is an Array of cells. If not, it logs an error.
static func are_cells(items: Variant, user: Node) -> bool:
	var is_cell := func(item: Variant) -> bool: return item is Vector2i or item is Vector2
	if items is Array and items.all(is_cell):
		return true
	push_error("tactical_move: %s: cells must be an Array of Vector2i" % user.name)
	return false
