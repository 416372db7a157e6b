@tool
extends RefCounted
## Emits a unit node's signals, by comparing the shown board with what the node has told so far.

var unit: TacticalMoveUnit

var _is_present := false
var _data := {}
## -1 if the facing has to be told again.
var _facing := -1


func _init(of_unit: TacticalMoveUnit = null) -> void:
	unit = of_unit


## Tells of a unit that was shown before the scene was ready.
func begin() -> void:
	if not _is_present:
		report(false)


## A game turns its sprite along each step, so the facing is told after any walk.
func report_step(from_cell: Variant, to_cell: Variant) -> void:
	# A move that was made while the scene got ready may be played before the deferred begin().
	begin()
	_facing = -1
	unit.stepped.emit(from_cell, to_cell)


## [param was_reset] tells everything again.
func report(was_reset: bool) -> void:
	if not (is_instance_valid(unit) and is_instance_valid(unit.board) and _is_scene_ready()):
		return
	var record := unit.board.shown_3i.get_unit(unit.unit_id)
	var is_new: bool = was_reset or record.ok != _is_present
	var was_present := _is_present
	_is_present = record.ok
	if _is_present != was_present or not _is_present:
		# With a walker, the sprite shows or not by now.
		if not unit.board.playback.is_paced():
			unit.get_parent().visible = _is_present
	if not _is_present:
		if was_present:
			unit.vanished.emit()
		return
	var old := _data
	_data = record.data
	if not was_present:
		unit.appeared.emit()
	for key: String in _data.merged(old):
		var value: Variant = _data.get(key)
		if is_new or var_to_bytes(value) != var_to_bytes(old.get(key)):
			unit.data_changed.emit(key, value)
	if is_new or record.facing != _facing:
		_facing = record.facing
		unit.turned.emit(_facing)


## Until then, the scripts of the unit's scene and of its level have yet to connect.
func _is_scene_ready() -> bool:
	var ancestor := unit.get_parent()
	while ancestor != null and ancestor.is_node_ready():
		ancestor = ancestor.get_parent()
	return ancestor == null
