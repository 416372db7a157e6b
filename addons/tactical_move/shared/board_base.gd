@tool
class_name TacticalMoveBoardBase
extends Node
## What [TacticalMoveBoard] and [TacticalMoveBoard3D] have in common. Add one of those instead.

## How the map marks its walls and costs. Without one, tiles are read by their custom data
## [code]terrain[/code] and [code]move_cost[/code], and every item of a GridMap costs 1.
@export var mapping: TerrainMapping:
	set(value):
		mapping = value
		update_configuration_warnings()

## The board's rules, such as diagonals and zones of control. They take effect as soon as they are
## assigned or edited.
@export var rules: MovementRules:
	set(value):
		if rules != null:
			rules.changed.disconnect(_apply_rules)
		rules = value
		if rules != null:
			rules.changed.connect(_apply_rules)
		_apply_rules()

## The team whose view the overlay and the walker show. Units that are hidden from it are not drawn.
@export var view_as_team := 0

## Shows every unit and no fog, for a spectator.
@export var sees_all := false

## In a debug build, prints the map's warnings to the Output panel when the game starts, and a hint
## when a unit walks without a sprite.
@export var print_warnings := true

## The board. It stays the same object through [method rebuild], so connections to it last.
var moves := MoveTransaction.new()

# The subjects of the hints that have been printed.
var _hinted := {}


func _ready() -> void:
	if Engine.is_editor_hint():
		return
	var result := rebuild()
	if not result.ok:
		push_error("tactical_move: %s: %s" % [name, result.message])
	elif _prints_warnings():
		for warning: String in result.warnings:
			_print_warning(warning)


func _get_configuration_warnings() -> PackedStringArray:
	var result := _read_into(MoveTransaction.new())
	return PackedStringArray(result.warnings if result.ok else [result.message])


## Reads the map and the rules again, which clears the units and the history. Returns the result of
## the import, or the refusal of the rules.
func rebuild() -> Dictionary:
	return _read_into(moves)


# Sets `_target` up from this node's map, and returns the result.
func _import_into(_target: MoveTransaction) -> Dictionary:
	return _refusal("Use a TacticalMoveBoard or a TacticalMoveBoard3D.")


func _read_into(target: MoveTransaction) -> Dictionary:
	var result := _import_into(target)
	if result.ok and rules != null:
		result.merge(target.set_rules(rules), true)
		target.clear_history()
	return result


func _apply_rules() -> void:
	update_configuration_warnings()
	if is_node_ready() and not Engine.is_editor_hint():
		var result := moves.set_rules(rules if rules != null else MovementRules.new())
		if not result.ok:
			push_error("tactical_move: %s: %s" % [name, result.message])


# Loads a script of the editor folder. It is not preloaded, since an export may leave it out.
static func _editor_script(file: String) -> GDScript:
	var own: Script = TacticalMoveBoardBase
	return load(own.resource_path.get_base_dir().path_join("../editor").path_join(file))


func _prints_warnings() -> bool:
	return print_warnings and OS.is_debug_build()


func _print_warning(text: String) -> void:
	print("tactical_move: %s: %s" % [name, text])


# Points out what is allowed but is probably a slip, the first time that its subject comes up.
func _hint(subject: StringName, text: String) -> void:
	if _prints_warnings() and not _hinted.has(subject):
		_hinted[subject] = true
		_print_warning(text)


# The cells that a unit would cover from `anchor`, or that cell alone for no unit.
func _footprint(anchor: Vector2i, unit_id: int) -> Array[Vector2i]:
	var unit := moves.get_unit(unit_id) if unit_id != 0 else {}
	var cells: Array[Vector2i] = []
	if unit.get("cells", []).size() > 1:
		cells = moves.get_reservation_table().footprint_cells(anchor, unit.profile.size)
	if cells.is_empty():
		cells.append(anchor)
	return cells


# The greatest height among some cells. One that is off the map counts as 0.
func _top_of(cells: Array[Vector2i]) -> float:
	if moves.get_height_range() == Vector2.ZERO:
		return 0.0
	var top := -INF
	for cell in cells:
		top = maxf(top, moves.get_cell(cell).get("height", 0.0))
	return top


static func _refusal(message: String) -> Dictionary:
	return {"ok": false, "reason": MoveReason.INVALID_ARGUMENT, "message": message}
