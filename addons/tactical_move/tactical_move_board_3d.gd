@tool
@icon("icons/tactical_move_board_3d.svg")
class_name TacticalMoveBoard3D
extends TacticalMoveBoardBase
## Owns the [MoveTransaction] for a 3D level, and converts between cells and positions.
##
## Choose a [member grid_map], or set [member bounds] to read the level's collision shapes. The
## level is read when this node becomes ready. With neither, set [member cell_size] and set up
## [member moves] yourself. Methods take a Vector2i or a Vector3i as a cell, and return a Vector3i
## only on a board with levels.
## [codeblock]
## var cell: Variant = board.screen_to_cell($Camera3D, get_viewport().get_mouse_position())
## if cell != null:
##     $Cursor.global_position = board.cell_to_global(cell)
## [/codeblock]

const _LAYOUT_3D := preload("board/layout_3d.gd")

## The GridMap to read. It is typed as a Node3D so that engines without GridMap can load the addon.
@export var grid_map: Node3D:
	set(value):
		grid_map = value
		update_configuration_warnings()

## Further GridMaps on the same grid, such as one that holds the walls.
@export var more_grid_maps: Array[Node3D] = []

## For a level with no GridMap: the box in which collision shapes are read, measured from
## [member transform]. Ray casts find every surface to stand on and every thin wall. A collider's
## metadata [code]terrain[/code] and [code]move_cost[/code] price its cells.
@export var bounds := AABB():
	set(value):
		bounds = value
		update_configuration_warnings()

## The physics layers that are read. Units, CharacterBody3Ds and RigidBody3Ds are never read.
@export_flags_3d_physics var collision_mask := 1

## For a board with no GridMap: where the cell (0, 0) begins, and how the grid is turned. With
## [member bounds] it is relative to a Node3D parent, so the grid moves with the level.
@export var transform := Transform3D.IDENTITY

## For a board with no GridMap: a cell's width, one unit of height, and a cell's depth. Collision
## shapes are read in squares, of 1 m unless this is set. The cells of a board that you set up
## yourself may have any shape that [method MoveTransaction.setup_with] takes.
@export var cell_size := Vector3.ZERO:
	set(value):
		cell_size = value
		update_configuration_warnings()

## Raises the surface that units stand on, which is otherwise the top of the item's mesh.
@export_range(-1.0, 1.0, 0.001, "or_greater", "or_less", "suffix:m") var surface_offset := 0.0


## The global position of the centre of the surface of [param cell]. With a [param unit_id], the
## centre of that unit's whole footprint if it stood on [param cell].
func cell_to_global(cell: Variant, unit_id := 0) -> Vector3:
	return layout.center_of(moves_3i, layout.cells_of(unit_id, _CELLS.with_level(cell)))


## The column that a global position is in, whether it is on the map or not.
func global_to_cell(point: Vector3) -> Vector2i:
	return _CELLS.column_of(global_to_cell_3i(point))


## The corners of the surface of [param cell] as global positions, for drawing highlights.
func get_cell_polygon(cell: Variant) -> PackedVector3Array:
	return layout.polygon_of(_CELLS.with_level(cell)) if layout.has_grid() else PackedVector3Array()


## The cell that [param camera] shows at a position in the viewport, such as the mouse's, or
## [code]null[/code] if there is none.
func screen_to_cell(camera: Camera3D, position: Vector2) -> Variant:
	if camera == null:
		return null
	return ray_to_cell(camera.project_ray_origin(position), camera.project_ray_normal(position))


## The first cell whose top or side a global ray meets, or [code]null[/code]. It goes by the board's
## heights, and needs no collision shapes.
func ray_to_cell(origin: Vector3, direction: Vector3) -> Variant:
	var cell: Variant = layout.cell_on_ray(moves_3i, origin, direction)
	return _CELLS.for_game(moves_3i, cell) if cell != null else null


func _new_layout() -> _LAYOUT:
	return _LAYOUT_3D.new(self, &"TacticalMoveBoard3D")
