@tool
extends RefCounted
## Checks on what a script gives to an overlay or a walker.


## Whether [param user] has a [param board] to work with. If not, it logs what to do.
static func is_chosen(board: Variant, user: Node) -> bool:
	if not is_instance_valid(board):
		push_error("tactical_move: %s: %s" % [user.name, user._NOT_CHOSEN])
	return is_instance_valid(board)


## Whether this is an Array of cells. If not, it logs an error.
static func are_cells(items: Variant, user: Node) -> bool:
	var is_cell := func(item: Variant) -> bool: return item is Vector2i or item is Vector2
	if items is Array and items.all(is_cell):
		return true
	push_error("tactical_move: %s: cells must be an Array of Vector2i" % user.name)
	return false
