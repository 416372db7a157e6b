@tool
@icon("icons/tactical_move_board.svg")
class_name TacticalMoveBoard
extends Node
## Owns the [MoveTransaction] for some [TileMapLayer]s, and converts between cells and positions.
##
## Choose the [member layers] in the inspector. They are read when this node becomes ready, so its
## parent can use [member moves] in [method Node._ready]. In the editor it draws what it read
## over the map, and problems with the tiles show as configuration warnings.
## [codeblock]
## @onready var board: TacticalMoveBoard = $TacticalMoveBoard
##
## func _ready() -> void:
##     board.moves.add_unit(1, board.global_to_cell($Hero.global_position), 5, {})
## [/codeblock]

const _EDITOR_HISTORY := preload("editor/editor_history.gd")
const _PREVIEW := preload("editor/board_preview.gd")
const _NOT_CHOSEN := "Set Board to a TacticalMoveBoard."
const _NO_LAYERS := "Choose at least one TileMapLayer in Layers, and leave no entry empty."
const _SUGGEST := &"_suggest_mapping"
## PROPERTY_HINT_TOOL_BUTTON, which Godot 4.3 does not have.
const _TOOL_BUTTON := 39

## The painted layers, bottom first. The first one gives the cells their positions.
@export var layers: Array[TileMapLayer] = []:
	set(value):
		layers = value
		update_configuration_warnings()

## How the map marks its walls and costs. Without one, the custom data [code]terrain[/code] and
## [code]move_cost[/code] are read.
@export var mapping: TerrainMapping:
	set(value):
		mapping = value
		update_configuration_warnings()

## Diagonals, free cells and zones of control. Applied by [method rebuild].
@export var rules: MovementRules:
	set(value):
		rules = value
		update_configuration_warnings()

## In the editor, draws what was read over the map: walls in red, costs other than 1 as numbers, and
## a yellow outline on each cell that a warning concerns.
@export var show_preview := true

## The board. It stays the same object through [method rebuild], so connections to it last.
var moves := MoveTransaction.new()


func _ready() -> void:
	if Engine.is_editor_hint():
		add_child(_PREVIEW.new(self), false, INTERNAL_MODE_BACK)
		return
	var result := rebuild()
	if not result.ok:
		push_error("tactical_move: %s: %s" % [name, result.message])


# By hand, because Godot 4.3 cannot parse @export_tool_button. It gets a check box instead.
func _get_property_list() -> Array[Dictionary]:
	var button := {"name": _SUGGEST, "type": TYPE_BOOL, "usage": PROPERTY_USAGE_EDITOR}
	if Engine.get_version_info().hex >= 0x040400:
		var as_button := {
			"type": TYPE_CALLABLE, "hint": _TOOL_BUTTON, "hint_string": "Suggest Mapping"
		}
		button.merge(as_button, true)
	return [button]


func _get(property: StringName) -> Variant:
	if property != _SUGGEST:
		return null
	if Engine.get_version_info().hex >= 0x040400:
		return _suggest_in_editor
	return false


func _set(property: StringName, value: Variant) -> bool:
	if property == _SUGGEST and value is bool and value:
		_suggest_in_editor()
	return property == _SUGGEST


func _get_configuration_warnings() -> PackedStringArray:
	var result := _read_into(MoveTransaction.new())
	return PackedStringArray(result.warnings if result.ok else [result.message])


## Reads the layers and the rules again, which clears the units and the history. Returns the result
## of [method MoveTransaction.setup_from_tilemap], or the refusal of the rules.
func rebuild() -> Dictionary:
	return _read_into(moves)


## Replaces [member mapping] with one filled in from [method MoveTransaction.suggest_mapping], and
## returns that method's result. The inspector's Suggest Mapping button does this.
func apply_suggested_mapping() -> Dictionary:
	var suggestion := moves.suggest_mapping(layers) if _has_layers() else _no_layers()
	if suggestion.ok:
		var suggested := TerrainMapping.new()
		for key: String in suggestion.mapping:
			suggested.set(key, suggestion.mapping[key])
		mapping = suggested
	return suggestion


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


func _suggest_in_editor() -> void:
	var before := mapping
	var suggestion := apply_suggested_mapping()
	if not suggestion.ok:
		push_error("tactical_move: %s: %s" % [name, suggestion.message])
		return
	print("tactical_move: %s has a new mapping.\n- %s" % [name, "\n- ".join(suggestion.notes)])
	_EDITOR_HISTORY.record(self, &"mapping", before, "Suggest Mapping")


func _has_layers() -> bool:
	return not layers.is_empty() and layers.all(is_instance_valid)


func _no_layers() -> Dictionary:
	return {"ok": false, "reason": MoveReason.INVALID_ARGUMENT, "message": _NO_LAYERS}


func _read_into(target: MoveTransaction) -> Dictionary:
	if not _has_layers():
		return _no_layers()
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
