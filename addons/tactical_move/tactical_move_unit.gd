@tool
@icon("icons/tactical_move_unit.svg")
class_name TacticalMoveUnit
extends Node
## Puts its parent on the board as a unit, in 2D or 3D.
##
## Add it as a child of a unit's sprite or scene, and drag that onto a cell. The unit is on the
## board by the time the level is ready, and the walker moves the parent. The signals fire as the
## walker plays each change, and only for what the viewer sees. Freeing this node removes no unit.
## [codeblock]
## var unit: TacticalMoveUnit = $Hero/TacticalMoveUnit
## unit.data_changed.connect(func(key: String, value: Variant) -> void: print(key, value))
## [/codeblock]

## A key of the unit's data has changed, to [code]null[/code] if it was erased. It also fires for
## every key when the unit appears or is loaded.
@warning_ignore("unused_signal")
signal data_changed(key: String, value: Variant)
## The sprite starts a step. The cells are Vector2i or, on a board with levels, Vector3i.
@warning_ignore("unused_signal")
signal stepped(from_cell: Variant, to_cell: Variant)
## The unit faces another side. It also fires after each walk, and when the unit appears.
@warning_ignore("unused_signal")
signal turned(facing: int)
## The unit has come onto the board or into sight.
@warning_ignore("unused_signal")
signal appeared
## The unit has left the board or gone out of sight.
@warning_ignore("unused_signal")
signal vanished

const _CELLS := preload("board/cells.gd")
const _CHECKS := preload("board/checks.gd")
const _REPORTER := preload("unit/reporter.gd")
# The group of the nodes that have an id of their own, and have not added their units yet.
const _WAITING := &"tactical_move_waiting_units"

## The board to join. If it is unset, the scene's only board is used.
@export var board: TacticalMoveBoardBase

## The unit's id. With 0, a free id is chosen, which is the same in every run of the scene. If the
## id is on the board already, this node stands for that unit.
@export_range(0, 100, 1, "or_greater") var unit_id := 0

## The unit's team. The board node's viewer is team 0 unless you change that.
@export var team := 0

## The action points that the unit has in each turn.
@export_range(0, 20, 1, "or_greater") var max_ap := 5

## How the unit moves. Without a profile, it is a walker of one cell.
@export var profile: MovementProfile

## The unit's place in the order of turns, if that goes by initiative or by charge.
@export var initiative := 0

## The data that the unit starts with, such as [code]{"hp": 10}[/code].
@export var data := {}

## On a 2D board with levels, the unit starts on the highest cell under its sprite that is not above
## this level. Lower it for a unit that starts under a bridge or a roof.
@export_range(-8, 16, 1, "or_less", "or_greater") var top_level := _CELLS.ALL_LEVELS

var _reporter: _REPORTER


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		add_to_group(_CHECKS.UNITS)
		if unit_id != 0 and _reporter == null:
			add_to_group(_WAITING)
	elif what == NOTIFICATION_READY and not Engine.is_editor_hint():
		if not _CHECKS.has_board(self):
			return
		if board.hub.is_map_read:
			_enrol()
		else:
			board.hub.map_read.connect(_enrol, CONNECT_ONE_SHOT)
	elif what == NOTIFICATION_PREDELETE and _reporter != null and is_instance_valid(board):
		board.hub.reporters[unit_id].erase(_reporter)


func _get_configuration_warnings() -> PackedStringArray:
	if not (get_parent() is Node2D or get_parent() is Node3D):
		return ["Make this node a child of the unit's sprite or scene."]
	var found := _CHECKS.board_for(self)
	# A unit's own scene has no board.
	if found == null or not found.layout.has_grid() or found.moves_3i.get_cells().is_empty():
		return []
	var trial := _CELLS.handle_for_game(found.moves.duplicate_board())
	# A loop variable of this very class would keep Godot from ever freeing the script.
	for other: Node in _CHECKS.units_of(found):
		if other != self:
			trial.add_unit_from(
				other.get_record().merged({"unit_id": other.get_instance_id()}, true)
			)
			if unit_id != 0 and other.unit_id == unit_id:
				return ["%s has the same Unit Id." % other.get_parent().name]
	var result: Dictionary = trial.add_unit_from(get_record().merged({"unit_id": 1}, true))
	if result.has("occupied_by"):
		var other := instance_from_id(result.occupied_by) as Node
		return [
			"It stands on %s." % (other.get_parent().name if other != null else &"another unit")
		]
	return [] if result.ok else [result.message]


## What this node gives to [method MoveTransaction.add_unit_from], with the cell under its parent.
func get_record() -> Dictionary:
	var record := {"team": team, "max_ap": max_ap, "initiative": initiative, "data": data}
	var found := _CHECKS.board_for(self)
	var point: Variant = get_parent().get(&"global_position")
	if profile != null:
		record.profile = profile
	if unit_id != 0:
		record.unit_id = unit_id
	if found != null and point != null and found.layout.has_grid():
		var size: Variant = profile.size if profile != null else 1
		var anchor := found.layout.anchor_under(point, size, top_level)
		record.cell = _CELLS.for_game(found.moves_3i, anchor)
	return record


func _enrol() -> void:
	remove_from_group(_WAITING)
	var made_for := board.hub.making_sprite_for
	if made_for != 0:
		unit_id = made_for
	elif not board.moves.has_unit(unit_id):
		var record := get_record().merged(_id_after_the_waiting())
		var result: Dictionary = _CELLS.handle_for_game(board.moves).add_unit_from(record)
		if not result.ok:
			push_error("tactical_move: %s: %s" % [get_parent().name, result.message])
			return
		unit_id = result.unit_id
	_reporter = _REPORTER.new(self)
	board.hub.reporters.get_or_add(unit_id, []).append(_reporter)
	_reporter.begin.call_deferred()
	if made_for == 0:
		board.hub.unit_enrolled.emit(unit_id, get_parent())


# The board would choose an id that a later node of the scene may have been given.
func _id_after_the_waiting() -> Dictionary:
	var waiting := get_tree().get_nodes_in_group(_WAITING)
	var ids := waiting.map(func(other: TacticalMoveUnit) -> int: return other.unit_id)
	return {"unit_id": (ids + Array(board.moves.get_unit_ids())).max() + 1} if ids else {}
