@tool
extends RefCounted
## How the other helper nodes find their board, and checks on what a script gives to them.

const Cells := preload("cells.gd")
const UNITS := preload("hub.gd").UNITS


## A node's [code]board[/code] or, if that is unset, the only board that fits in the nearest part of
## the scene that has any.
static func board_for(user: Node) -> TacticalMoveBoardBase:
	if is_instance_valid(user.board) or not user.is_inside_tree():
		return user.board if is_instance_valid(user.board) else null
	var boards := user.get_tree().get_nodes_in_group(_board_class(user))
	var ancestor := user.get_parent()
	while ancestor != null:
		var near := boards.filter(
			func(board: Node) -> bool: return board == ancestor or ancestor.is_ancestor_of(board)
		)
		if not near.is_empty():
			return near[0] if near.size() == 1 else null
		ancestor = ancestor.get_parent()
	return null


## Sets an unset [code]board[/code] in a running game. A board that is added by script just after
## [param user] is found at the end of the frame.
static func adopt_board(user: Variant, may_retry := true) -> void:
	if is_instance_valid(user) and user.board == null and not Engine.is_editor_hint():
		if board_for(user) != null:
			user.board = board_for(user)
		elif may_retry:
			adopt_board.call_deferred(user, false)


static func units_of(board: TacticalMoveBoardBase) -> Array:
	var units := board.get_tree().get_nodes_in_group(UNITS)
	return units.filter(func(unit: Node) -> bool: return board_for(unit) == board)


## A node's configuration warnings about its board.
static func warnings_about(user: Node) -> PackedStringArray:
	if board_for(user) != null:
		return []
	return ["Set Board to a %s." % _board_class(user).trim_suffix("Base")]


## Whether [param user] has a board to work with. If not, it logs what to do.
static func has_board(user: Node) -> bool:
	adopt_board(user, false)
	for warning in warnings_about(user):
		push_error("tactical_move: %s: %s" % [user.name, warning])
	return is_instance_valid(user.board)


## Whether this is an Array of cells. If not, it logs an error.
static func are_cells(items: Variant, user: Node) -> bool:
	if items is Array and items.all(Cells.is_cell):
		return true
	push_error("tactical_move: %s: cells must be an Array of Vector2i or Vector3i" % user.name)
	return false


## The class of board that a node works with. Naming the classes here would make the scripts depend
## on each other in a circle, which Godot then never frees.
static func _board_class(user: Node) -> String:
	if user.is_in_group(UNITS):
		return "TacticalMoveBoard3D" if user.get_parent() is Node3D else "TacticalMoveBoard"
	var is_board := func(property: Dictionary) -> bool: return property.name == "board"
	return user.get_script().get_script_property_list().filter(is_board)[0]["class_name"]
