@tool
extends RefCounted
## How a board node meets its scene: where its map is read from, and where its cells are drawn.
## [code]layout_2d.gd[/code] and [code]layout_3d.gd[/code] fill it in.
##
## Heights come from the MoveTransaction that a method is given, which is the true board for the
## game's script and the shown board for the other nodes.

const Cells := preload("cells.gd")
const ANY_HEIGHT := Vector2(-INF, INF)

var board: TacticalMoveBoardBase
var board_class := &""
## From a terrain to how far its surface is drawn above its cells' height, in units of height.
var lifts := {}


func _init(of_board: TacticalMoveBoardBase = null, of_class := &"TacticalMoveBoardBase") -> void:
	board = of_board
	board_class = of_class


## What the map is read from, or null if that has not been chosen.
func source() -> Variant:
	return null


## The node of each layer of the source.
func source_nodes() -> Array:
	return source() if source() != null else []


## Whether the source can be read only in a later physics frame.
func must_wait() -> bool:
	return false


## Keeps the scene's map from being drawn above a level.
func cut_away(_top_level: int) -> void:
	pass


## The refusal for that case.
func no_source() -> Dictionary:
	return refusal("Use a TacticalMoveBoard or a TacticalMoveBoard3D.")


## Sets a board up from the source, and returns the result.
func import_into(_target: MoveTransaction) -> Dictionary:
	return no_source()


## A board that has what is painted on some cells now, or null if the whole map has to be read.
func read_part(_cells: Variant) -> MoveTransaction:
	return null


## For the editor: sets the board up in spite of any doubts, and returns what each tile was read as.
func survey() -> Dictionary:
	if source() == null:
		return no_source()
	return TacticalMoveNodeTools.survey(board.moves, source(), board.mapping)


## Whether cells have positions.
func has_grid() -> bool:
	return false


## The footprint that a unit has on the true board, with [param anchor] as its anchor.
func cells_of(unit_id: int, anchor: Vector3i) -> Array[Vector3i]:
	return footprint(anchor, TacticalMoveNodeTools.size_of(board.moves_3i, unit_id))


## The cell at a global position, whether it is on the map or not. Where the position alone does not
## tell the level, the cell is the highest up to [param top_level].
func cell_under(_moves: MoveTransaction3i, _point: Variant, _top_level: int) -> Vector3i:
	return Vector3i.ZERO


## The cells of a column that are drawn anywhere between two heights, with the highest first.
func drawn_cells(
	moves: MoveTransaction3i, column: Vector2i, heights := ANY_HEIGHT
) -> Array[Vector3i]:
	return TacticalMoveNodeTools.cells_between(moves, column, heights, lifts, board.top_level)


## The anchor of a unit of some size whose sprite is at a global position.
func anchor_under(point: Variant, size: Variant, top_level: int) -> Vector3i:
	var cell := cell_under(board.moves_3i, point, top_level)
	var anchors := footprint(cell, size).map(
		func(other: Vector3i) -> Vector3i: return 2 * cell - other
	)
	var gap_to := func(anchor: Vector3i) -> float:
		return point.distance_to(center_of(board.moves_3i, footprint(anchor, size)))
	# On a staggered grid the mirror image of a footprint is a cell off, so its neighbours are tried.
	for anchor: Vector3i in anchors.slice(1):
		anchors.append_array(board.moves_3i.get_neighbors(anchor))
	var gaps := anchors.map(gap_to)
	return anchors[gaps.find(gaps.min())]


## The global position of the middle of some cells.
func center_of(_moves: MoveTransaction3i, _cells: Array[Vector3i]) -> Variant:
	return null


## A position in the viewport of [param user], as one in the viewport that shows the map. Null if
## the map is in a SubViewport that no SubViewportContainer shows.
func to_map_viewport(user: Node, position: Vector2) -> Variant:
	var viewport := get_viewport()
	var to_user := Transform2D()
	while viewport != user.get_viewport():
		# A trimmed export template may lack the class, so the script must not name that type.
		var container := viewport.get_parent() as Control
		if container == null or not container.is_class("SubViewportContainer"):
			return null
		var shrink: int = container.get(&"stretch_shrink") if container.get(&"stretch") else 1
		var zoom := Vector2.ONE * shrink
		var placed := container.get_global_transform_with_canvas().scaled_local(zoom)
		to_user = placed * viewport.get_final_transform() * to_user
		viewport = container.get_viewport()
	return to_user.affine_inverse() * position


func get_viewport() -> Viewport:
	return (source_nodes() + [board])[0].get_viewport()


## The cells that a unit of some size would cover from [param anchor].
func footprint(anchor: Vector3i, size: Variant) -> Array[Vector3i]:
	var cells: Array[Vector3i] = []
	if size is Vector2i or size > 1:
		cells = board.moves_3i.get_reservation_table().footprint_cells(anchor, size)
	if cells.is_empty():
		cells.append(anchor)
	return cells


## Takes a position along the grid's own axes to one among the tiles of [param layer].
func axes_on(layer: TileMapLayer) -> Transform2D:
	var origin := layer.map_to_local(Vector2i.ZERO)
	var along := layer.map_to_local(
		TacticalMoveNodeTools.cell_at_axes(board.moves_3i, Vector2i.RIGHT)
	)
	var across := layer.map_to_local(
		TacticalMoveNodeTools.cell_at_axes(board.moves_3i, Vector2i.DOWN)
	)
	return Transform2D(along - origin, across - origin, origin)


## The greatest height among some cells. A cell that is off the map is as high as its level.
func top_of(moves: MoveTransaction3i, cells: Array[Vector3i]) -> float:
	if cells[0].y == 0 and moves.get_height_range() == Vector2.ZERO:
		return 0.0
	var top := -INF
	for cell in cells:
		top = maxf(top, moves.get_cell(cell).get("height", cell.y))
	return top


## The corners of a tile that spans -1 to 1 on both axes.
static func corners(tile_set: TileSet) -> PackedVector2Array:
	if tile_set.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC:
		return [Vector2.UP, Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT]
	if tile_set.tile_shape != TileSet.TILE_SHAPE_HEXAGON:
		return [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)]
	var half: PackedVector2Array = [Vector2(-1, -0.5), Vector2.UP, Vector2(1, -0.5)]
	var pointy := half + Transform2D(Vector2.LEFT, Vector2.UP, Vector2.ZERO) * half
	if tile_set.tile_offset_axis == TileSet.TILE_OFFSET_AXIS_HORIZONTAL:
		return pointy
	return Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO) * pointy


static func refusal(message: String) -> Dictionary:
	return {"ok": false, "reason": MoveReason.INVALID_ARGUMENT, "message": message}
