@tool
extends RefCounted
## Checks on what a script gives to an overlay or a walker.


## A node's configuration warnings about its [param board].
static func warnings_about(board: Variant, user: Node) -> PackedStringArray:
	var is_3d := user is Node3D or user is TacticalMoveWalker3D
	var advice := "Set Board to a TacticalMoveBoard%s." % ("3D" if is_3d else "")
	return [] if is_instance_valid(board) else [advice]


## Whether [param user] has a [param board] to work with. If not, it logs what to do.
static func is_chosen(board: Variant, user: Node) -> bool:
	for warning in warnings_about(board, user):
		push_error("tactical_move: %s: %s" % [user.name, warning])
	return is_instance_valid(board)


## Whether this is an Array of cells. If not, it logs an error.
static func are_cells(items: Variant, user: Node) -> bool:
	var is_cell := func(item: Variant) -> bool: return item is Vector2i or item is Vector2
	if items is Array and items.all(is_cell):
		return true
	push_error("tactical_move: %s: cells must be an Array of Vector2i" % user.name)
	return false
