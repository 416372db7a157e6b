@tool
extends Node
## Keeps the warnings of a board's unit nodes up to date, and finds the selected unit's range.

## The cells that the selected unit can reach have changed.
signal range_changed(cells: Array)

const Checks := preload("../board/checks.gd")

var _board: TacticalMoveBoardBase
var _fingerprint := 0


func _init(board: TacticalMoveBoardBase = null) -> void:
	_board = board


func _ready() -> void:
	var timer := Timer.new()
	timer.wait_time = 0.25
	timer.timeout.connect(_check)
	add_child(timer)
	timer.start()


func _check() -> void:
	var units := Checks.units_of(_board)
	var records := units.map(func(unit: TacticalMoveUnit) -> Dictionary: return unit.get_record())
	var selected := EditorInterface.get_selection().get_selected_nodes()
	var state := [_board.moves.get_board_revision(), var_to_bytes_with_objects(records), selected]
	if hash(state) == _fingerprint:
		return
	_fingerprint = hash(state)
	var trial := Checks.Cells.handle_for_game(_board.moves.duplicate_board())
	var chosen := 0
	for index in units.size():
		units[index].update_configuration_warnings()
		var is_added: bool = (
			trial.add_unit_from(records[index].merged({"unit_id": index + 1}, true)).ok
		)
		if is_added and (units[index] in selected or units[index].get_parent() in selected):
			chosen = index + 1
	range_changed.emit(trial.movement_range(chosen).get_cells() if chosen != 0 else [])
