@tool
@icon("icons/tactical_move_board.svg")
class_name TacticalMoveBoard
extends Node
## Owns the [MoveTransaction] for some [TileMapLayer]s, and converts between cells and positions.
##
## Choose the [member layers] in the inspector. They are read when this node becomes ready, so its
## parent can use [member moves] in [method Node._ready]. In the editor, problems with the tiles
## show as configuration warnings.
## [codeblock]
## @onready var board: TacticalMoveBoard = $TacticalMoveBoard
##
## func _ready() -> void:
##     board.moves.add_unit(1, board.global_to_cell($Hero.global_position), 5, {})
## [/codeblock]

const _NOT_CHOSEN := "Set Board to a TacticalMoveBoard."
const _NO_LAYERS := "Choose at least one TileMapLayer in Layers, and leave no entry empty."

## The painted layers, bottom first. The first one gives the cells their positions.
@export var layers: Array[TileMapLayer] = []:
	set(value):
		layers = value
		update_configuration_warnings()

## Which custom data to read. Without one, [code]terrain[/code] and [code]move_cost[/code].
@export var mapping: TerrainMapping:
	set(value):
		mapping = value
		update_configuration_warnings()

## Diagonals, free cells and zones of control. Applied by [method rebuild].
@export var rules: MovementRules:
	set(value):
		rules = value
		update_configuration_warnings()

## The board. It stays the same object through [method rebuild], so connections to it last.
var moves := MoveTransaction.new()


func _ready() -> void:
	if Engine.is_editor_hint():
		_follow_edits()
		return
	var result := rebuild()
	if not result.ok:
		push_error("tactical_move: %s: %s" % [name, result.message])


func _notification(what: int) -> void:
	if what == NOTIFICATION_EDITOR_POST_SAVE:
		update_configuration_warnings()


func _get_configuration_warnings() -> PackedStringArray:
	var result := _read_into(MoveTransaction.new())
	return PackedStringArray(result.warnings if result.ok else [result.message])


## Reads the layers and the rules again, which clears the units and the history. Returns the result
## of [method MoveTransaction.setup_from_tilemap], or the refusal of the rules.
func rebuild() -> Dictionary:
	return _read_into(moves)


## The global position of the centre of [param cell]. With a [param unit_id], the centre of that
## unit's whole footprint if it stood on [param cell].
func cell_to_global(cell: Vector2i, unit_id := 0) -> Vector2:
	if not _has_grid():
		return Vector2.ZERO
	var grid := layers[0]
	var point := grid.map_to_local(cell)
	if unit_id != 0:
		var unit := moves.get_unit(unit_id)
		for covered: Vector2i in unit.get("cells", []):
			point += (grid.map_to_local(covered) - grid.map_to_local(unit.cell)) / unit.cells.size()
	return grid.to_global(point)


## The cell under a global position, whether it is on the map or not.
func global_to_cell(point: Vector2) -> Vector2i:
	return layers[0].local_to_map(layers[0].to_local(point)) if _has_grid() else Vector2i.ZERO


## The corners of [param cell] as global positions, for drawing highlights on any tile shape.
func get_cell_polygon(cell: Vector2i) -> PackedVector2Array:
	if not _has_grid():
		return []
	var grid := layers[0]
	var half_tile := Vector2(grid.tile_set.tile_size) / 2.0
	var placement := Transform2D(0.0, half_tile, 0.0, grid.map_to_local(cell))
	return grid.global_transform * placement * _corners(grid.tile_set)


## Without a first layer there are no positions. Reading the layers has reported that already.
func _has_grid() -> bool:
	return not layers.is_empty() and is_instance_valid(layers[0]) and layers[0].tile_set != null


## Whether [param user] has a [param board] to work with. If not, it logs what to do.
static func _is_chosen(board: Variant, user: Node) -> bool:
	if not is_instance_valid(board):
		push_error("tactical_move: %s: %s" % [user.name, _NOT_CHOSEN])
	return is_instance_valid(board)


## Edits to the tiles, or inside the mapping or the rules, reach no setter of this node.
func _follow_edits() -> void:
	# By name, because exports have no EditorInterface. Godot 4.3 lacks the method.
	var editor := Engine.get_singleton(&"EditorInterface")
	if editor.has_method(&"get_editor_undo_redo"):
		var edits: Object = editor.call(&"get_editor_undo_redo")
		edits.connect(&"history_changed", update_configuration_warnings, CONNECT_DEFERRED)
		edits.connect(&"version_changed", update_configuration_warnings, CONNECT_DEFERRED)


func _read_into(target: MoveTransaction) -> Dictionary:
	if layers.is_empty() or not layers.all(is_instance_valid):
		return {"ok": false, "reason": MoveReason.INVALID_ARGUMENT, "message": _NO_LAYERS}
	var result: Dictionary
	if mapping == null:
		result = target.setup_from_tilemap(layers)
	else:
		result = target.setup_from_tilemap_with(layers, mapping)
	if result.ok and rules != null:
		result.merge(target.set_rules(rules), true)
		target.clear_history()
	return result


## The corners of a tile that spans -1 to 1 on both axes.
static func _corners(tile_set: TileSet) -> PackedVector2Array:
	if tile_set.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC:
		return [Vector2.UP, Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT]
	if tile_set.tile_shape != TileSet.TILE_SHAPE_HEXAGON:
		return [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)]
	var half: PackedVector2Array = [Vector2(-1, -0.5), Vector2.UP, Vector2(1, -0.5)]
	var pointy := half + Transform2D(Vector2.LEFT, Vector2.UP, Vector2.ZERO) * half
	if tile_set.tile_offset_axis == TileSet.TILE_OFFSET_AXIS_HORIZONTAL:
		return pointy
	return Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO) * pointy
