@tool
extends RefCounted
## A walker's sprites: where each stands and whether it shows, as far as the events have been
## played.

const NO_SPRITE := "unit %d moved, but has no sprite to walk; give it one with set_sprite()"

## A TacticalMoveWalker or a TacticalMoveWalker3D.
var walker: Node

# All of these are keyed by unit id.
var _nodes := {}
var _cells := {}
var _sizes := {}
## The units that are hidden from the viewer.
var _unseen := {}
## A sprite that the game itself has hidden is not among these, so it stays hidden.
var _hidden_here := {}
## Those that make_sprite made. They are freed when their units leave.
var _made := {}
## Those that could not be put in place, since they or the map were outside the tree.
var _misplaced := {}


func _init(of_walker: Node = null) -> void:
	walker = of_walker


func node_of(unit_id: int) -> Node:
	var sprite: Variant = _nodes.get(unit_id)
	return sprite if is_instance_valid(sprite) else null


func cell_of(unit_id: int) -> Variant:
	return _cells.get(unit_id)


func is_unseen(unit_id: int) -> bool:
	return _unseen.has(unit_id)


## Whether a unit has no sprite because it had left the board before its arrival was played.
func was_missed(unit_id: int) -> bool:
	var is_bare: bool = _cells.has(unit_id) and node_of(unit_id) == null
	return is_bare and walker.make_sprite.is_valid() and not walker.board.moves.has_unit(unit_id)


func ids() -> Array:
	return _nodes.keys()


## Null forgets the unit's sprite.
func tie(unit_id: int, sprite: Node) -> void:
	if sprite == null or sprite != node_of(unit_id):
		_hidden_here.erase(unit_id)
		_made.erase(unit_id)
		_nodes.erase(unit_id)
	if sprite != null:
		_nodes[unit_id] = sprite


## A unit has come onto the board. It gets a sprite if it has none and the game can make one.
func arrive(unit_id: int, cell: Vector2i, size: Variant, is_hidden: bool) -> void:
	var maker: Callable = walker.make_sprite
	if node_of(unit_id) == null and maker.is_valid() and walker.board.moves.has_unit(unit_id):
		var sprite: Node = maker.call(unit_id)
		tie(unit_id, sprite)
		if sprite != null:
			_made[unit_id] = true
			if sprite.get_parent() == null:
				walker.add_child(sprite)
	_sizes[unit_id] = size
	put(unit_id, cell)
	set_unseen(unit_id, is_hidden)


## Its size is kept, since the game may still walk the sprite along a path.
func leave(unit_id: int) -> void:
	_cells.erase(unit_id)
	set_unseen(unit_id, false)
	if _made.has(unit_id) and node_of(unit_id) != null:
		node_of(unit_id).queue_free()
		tie(unit_id, null)


## Puts one unit's sprite where a board, which may be a copy, has the unit.
func follow(moves: MoveTransaction, unit_id: int) -> void:
	var unit := moves.get_unit(unit_id)
	arrive(unit_id, unit.cell, unit.profile.size, is_hidden_on(moves, unit_id))


## The same for every unit and every sprite.
func follow_all(moves: MoveTransaction) -> void:
	for unit_id: int in _nodes.merged(_cells):
		if not moves.has_unit(unit_id):
			leave(unit_id)
	for unit_id in moves.get_unit_ids():
		follow(moves, unit_id)


## Frees what make_sprite made, since after a load an id may stand for another unit.
func discard_made() -> void:
	for unit_id: int in _made.keys():
		leave(unit_id)


## Whether a board hides a unit from the viewer.
func is_hidden_on(moves: MoveTransaction, unit_id: int) -> bool:
	var board: TacticalMoveBoardBase = walker.board
	return (
		not board.sees_all
		and moves.has_unit(unit_id)
		and moves.is_hidden(unit_id, board.view_as_team)
	)


func set_unseen(unit_id: int, is_hidden: bool) -> void:
	if is_hidden:
		_unseen[unit_id] = true
	else:
		_unseen.erase(unit_id)
	restore_visibility(unit_id)


func restore_visibility(unit_id: int) -> void:
	set_visible(unit_id, _cells.has(unit_id) and not _unseen.has(unit_id))


func set_visible(unit_id: int, is_visible: bool) -> void:
	var sprite := node_of(unit_id)
	if sprite == null:
		return
	if is_visible and _hidden_here.erase(unit_id):
		sprite.show()
	elif not is_visible and sprite.visible:
		_hidden_here[unit_id] = true
		sprite.hide()


func resize(unit_id: int, size: Variant) -> void:
	_sizes[unit_id] = size
	put_again(unit_id)


## For when its cell may be drawn elsewhere than it was.
func put_again(unit_id: int) -> void:
	if _cells.has(unit_id):
		put(unit_id, _cells[unit_id])


## Makes a cell the one that a unit stands on.
func put(unit_id: int, cell: Vector2i) -> void:
	_cells[unit_id] = cell
	slide(unit_id, cell, cell, 0.0)


## Draws a unit some of the way between two cells. Positions are worked out each time, since the
## level may move during a walk.
func slide(unit_id: int, from: Vector2i, to: Vector2i, share: float) -> void:
	var sprite := node_of(unit_id)
	var board: Variant = walker.board
	_misplaced.erase(unit_id)
	if sprite == null:
		return
	if not (is_instance_valid(board) and board._has_grid() and walker._can_place(sprite)):
		_misplaced[unit_id] = true
		return
	var size: Variant = _sizes.get(unit_id, 1)
	var point: Variant = board._center_of(board._footprint(from, size))
	if to != from:
		point = walker._between(point, board._center_of(board._footprint(to, size)), share)
	sprite.global_position = point


func retry_misplaced() -> void:
	for unit_id: int in _misplaced.keys():
		put_again(unit_id)


func hint_if_missing(unit_id: int) -> void:
	if not _nodes.has(unit_id) and not walker.make_sprite.is_valid():
		walker.board._hint(&"no sprite", NO_SPRITE % unit_id)
