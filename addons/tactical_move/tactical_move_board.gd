@tool
@icon("icons/tactical_move_board.svg")
class_name TacticalMoveBoard
extends TacticalMoveBoardBase
## Owns the [MoveTransaction] for some [TileMapLayer]s, and converts between cells and positions.
##
## Choose the [member layers] in the inspector. They are read when this node becomes ready, so its
## parent can use [member moves] in [method Node._ready]. In the editor it draws what it read
## over the map, and its Inspector lists the tiles, where you can mark walls and costs by clicking.
## [codeblock]
## @onready var board: TacticalMoveBoard = $TacticalMoveBoard
##
## func _ready() -> void:
##     board.moves.add_unit(1, board.global_to_cell($Hero.global_position), 5, {})
## [/codeblock]

const _LAYOUT_2D := preload("board/layout_2d.gd")

## The painted layers, bottom first. The first one gives the cells their positions.
@export var layers: Array[TileMapLayer] = []:
	set(value):
		layers = value
		update_configuration_warnings()

## How far a cell is drawn from the flat map for each unit of its height, in the first layer's
## pixels: for example (0, -16). Leave it at zero if the layers themselves are raised, since their
## positions and the mapping's [code]layer_heights[/code] then give it.
@export var height_offset := Vector2.ZERO


## The global position of the centre of [param cell], a Vector2i or a Vector3i, raised by its
## height. With a [param unit_id],
## the centre of that unit's whole footprint if it stood on [param cell].
func cell_to_global(cell: Variant, unit_id := 0) -> Vector2:
	return layout.center_of(moves_3i, layout.cells_of(unit_id, _CELLS.with_level(cell)))


## The cell under a global position, whether it is on the map or not. A raised cell is found by its
## top or by the cliff below it, and hides what is behind it.
func global_to_cell(point: Vector2) -> Vector2i:
	return _CELLS.column_of(global_to_cell_3i(point))


## The corners of [param cell] as global positions, for drawing highlights on any tile shape.
func get_cell_polygon(cell: Variant) -> PackedVector2Array:
	return layout.polygon_of(_CELLS.with_level(cell)) if layout.has_grid() else PackedVector2Array()


func _new_layout() -> _LAYOUT:
	return _LAYOUT_2D.new(self, &"TacticalMoveBoard")
