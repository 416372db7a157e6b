@tool
extends RefCounted
## A walker's sprites: where each stands and whether it shows, as far as the walker has played.

const Sorter := preload("sorter.gd")
const NO_SPRITE := "unit %d moved, but has no sprite to walk; give it one with set_sprite()"

var board: TacticalMoveBoardBase
## The board that the sprites show.
var shown: MoveTransaction3i

var _walker: TacticalMoveWalkerBase
## From a unit's id to its Piece.
var _pieces := {}
## The units whose sprites could not be placed, since a sprite or the map was outside the tree.
var _misplaced := {}
var _top_level := 0


class Piece:
	var node: Node
	## Where the sprite stands, which differs from [member board_cell] after a walk_path().
	var cell: Vector3i
	var board_cell: Vector3i
	var size: Variant = 1
	## Whether the unit is on the shown board.
	var is_present := false
	## Whether the unit's removal is being played.
	var is_leaving := false
	var is_made := false
	var sorter: Sorter
	## Whether the walker has hidden the sprite. A sprite that the game has hidden stays hidden.
	var is_hidden_here := false
	## Whether the sprite shows while it is not above the top level.
	var is_wanted := false
	## The level that the sprite is drawn on, which changes halfway through a step.
	var level := 0


func _init(walker: TacticalMoveWalkerBase = null) -> void:
	_walker = walker


func piece_of(unit_id: int) -> Piece:
	if not _pieces.has(unit_id):
		_pieces[unit_id] = Piece.new()
	return _pieces[unit_id]


func node_of(unit_id: int) -> Node:
	var piece: Piece = _pieces.get(unit_id)
	return piece.node if piece != null and is_instance_valid(piece.node) else null


## Null forgets the unit's sprite.
func tie(unit_id: int, sprite: Node) -> void:
	var piece := piece_of(unit_id)
	if sprite == null or sprite != node_of(unit_id):
		piece.is_hidden_here = false
		piece.is_made = false
		piece.sorter = null
	piece.node = sprite
	if sprite != null:
		# The walker moves a sprite in every frame. Interpolation would also slide a revealed unit
		# in from the cell where the unit was last drawn.
		sprite.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	if is_instance_valid(board):
		board.hub.sprites[unit_id] = sprite
	put_again(unit_id)
	set_visible(unit_id, piece.is_present)


## Makes one sprite agree with the shown board. The sprite of a unit that is walking stays put.
func follow(unit_id: int, is_walking := false, was_reset := false) -> void:
	var piece := piece_of(unit_id)
	var was_present := piece.is_present
	piece.is_present = shown.has_unit(unit_id)
	if piece.is_present:
		var cell := shown.get_unit_cell(unit_id)
		if not was_present or (cell != piece.board_cell and not is_walking):
			piece.cell = cell
			piece.board_cell = cell
		piece.size = TacticalMoveNodeTools.size_of(shown, unit_id)
		# Outside the tree, a new sprite's unit node would get ready too late to learn its unit.
		if node_of(unit_id) == null and _walker.make_sprite.is_valid() and _walker.is_inside_tree():
			_make(unit_id)
		if not was_present or not is_walking:
			put_again(unit_id)
	set_visible(unit_id, piece.is_present)
	board.hub.report([unit_id], was_reset)


## Puts every sprite where the shown board has its unit.
func follow_all(was_reset: bool) -> void:
	for unit_id in shown.get_unit_ids():
		piece_of(unit_id)
	for unit_id: int in _pieces.keys():
		piece_of(unit_id).is_present = false
		follow(unit_id, false, was_reset)


## Frees a sprite that make_sprite made.
func discard(unit_id: int) -> void:
	if piece_of(unit_id).is_made and node_of(unit_id) != null:
		node_of(unit_id).hide()
		node_of(unit_id).queue_free()
		tie(unit_id, null)


## Discards the sprites of the units that are gone, or all, since a load gives ids to other units.
func discard_all(only_absent: bool) -> void:
	for unit_id: int in _pieces:
		if not (only_absent and (_pieces[unit_id].is_present or board.moves.has_unit(unit_id))):
			discard(unit_id)


## Discards the sprites of the units that are not on the shown board. An undo may have removed a
## hidden unit unseen, and the next new unit then gets that unit's id.
func discard_unseen() -> void:
	for unit_id: int in _pieces:
		if _pieces[unit_id].is_made and not shown.has_unit(unit_id):
			discard(unit_id)


func set_visible(unit_id: int, is_wanted: bool) -> void:
	var sprite := node_of(unit_id)
	var piece := piece_of(unit_id)
	var is_visible := is_wanted and piece.level <= _top_level
	piece.is_wanted = is_wanted
	if sprite != null and (piece.is_hidden_here if is_visible else sprite.visible):
		piece.is_hidden_here = not is_visible
		sprite.visible = is_visible


## Hides the sprites above a level, and shows the others again.
func cut_away(top_level: int) -> void:
	if top_level != _top_level:
		_top_level = top_level
		for unit_id: int in _pieces:
			set_visible(unit_id, _pieces[unit_id].is_wanted)


## Places a sprite on its cell again, since that cell may be drawn elsewhere than it was.
func put_again(unit_id: int) -> void:
	var piece: Piece = _pieces.get(unit_id)
	if piece != null and piece.is_present:
		slide(unit_id, piece.cell, piece.cell, 0.0)


## Draws a unit some of the way between two cells. Positions are worked out each time, since the
## level may move during a walk.
func slide(unit_id: int, from: Vector3i, to: Vector3i, share: float) -> void:
	var sprite := node_of(unit_id)
	_misplaced.erase(unit_id)
	if sprite == null:
		return
	if not (is_instance_valid(board) and board.layout.can_place(sprite)):
		_misplaced[unit_id] = true
		return
	var layout := board.layout
	var piece := piece_of(unit_id)
	var size: Variant = piece.size
	var point: Variant = layout.center_of(shown, layout.footprint(from, size))
	if to != from:
		point = layout.between(point, layout.center_of(shown, layout.footprint(to, size)), share)
	sprite.global_position = point
	var level := from.y if share < 0.5 else to.y
	if level != piece.level:
		piece.level = level
		set_visible(unit_id, piece.is_wanted)
	if sprite is Node2D and layout.sorting_parent() != null:
		# Its feet are on the next cell before its middle is, and stay on the last cell for longer.
		var cells := layout.footprint(from if share < 0.75 else to, size)
		_sort(piece, cells + layout.footprint(to if share > 0.25 else from, size))
	elif sprite is Node2D and shown.has_levels():
		var raised := maxi(layout.z_over_ground(shown, from), layout.z_over_ground(shown, to))
		RenderingServer.canvas_item_set_z_index(sprite.get_canvas_item(), sprite.z_index + raised)


## Has every sprite placed again, since leaving the tree undoes a sprite's sorting.
func misplace_all() -> void:
	_misplaced.merge(_pieces)


func retry_misplaced() -> void:
	for unit_id: int in _misplaced.keys():
		_misplaced.erase(unit_id)
		put_again(unit_id)


func hint_if_missing(unit_id: int) -> void:
	if typeof(piece_of(unit_id).node) == TYPE_NIL and not _walker.make_sprite.is_valid():
		board.hint(&"no sprite", NO_SPRITE % unit_id)


func _make(unit_id: int) -> void:
	var outer_id := board.hub.making_sprite_for
	board.hub.making_sprite_for = unit_id
	var sprite: Node = _walker.make_sprite.call(unit_id)
	if sprite != null:
		var is_sorted := sprite is Node2D and board.layout.has_grid()
		var parent: Node = board.layout.sorting_parent() if is_sorted else null
		if sprite.get_parent() == null:
			(parent if parent != null and parent.is_node_ready() else _walker).add_child(sprite)
		tie(unit_id, sprite)
		piece_of(unit_id).is_made = true
	board.hub.making_sprite_for = outer_id


func _sort(piece: Piece, cells: Array[Vector3i]) -> void:
	var parent := piece.node.get_parent() as Node2D
	if parent == null or not parent.y_sort_enabled or not piece.node.is_inside_tree():
		return
	var depth := -Vector2.INF
	for cell in cells:
		depth = depth.max(board.layout.depth_of(shown, cell))
	if piece.sorter == null:
		piece.sorter = Sorter.new(piece.node)
	# The overlay's marks are a quarter of a pixel in front of their tiles.
	piece.sorter.sort_at(board.layers[0].to_global(Vector2(0.0, depth.x + 0.5)), int(depth.y))
