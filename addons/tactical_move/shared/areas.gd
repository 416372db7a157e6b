@tool
extends RefCounted
## The cells of an overlay's range, attack and danger zone. A hover changes none, so they are kept.

const Patches := preload("patches.gd")

## From the name of one of the overlay's colours to the Patches that it fills.
var by_color := {}
## The whole of the danger zone. Each of its cells gets a spot, whatever fills it.
var dangers := Patches.new()

var _found_for := []


## Finds them again, if the overlay or the [param version] of the [param known] board has changed.
func update(overlay: Node, known: MoveTransaction, version: Array) -> void:
	var unit_id: int = overlay.unit_id
	var wanted := [version, unit_id, overlay.attack, overlay.threats]
	if wanted == _found_for:
		return
	_found_for = wanted.duplicate(true)
	by_color = {}
	dangers = Patches.new()
	var filled := {}
	if known.get_unit(unit_id).ok:
		_add("range_color", known.movement_range(unit_id).get_cells(), filled)
		if overlay.attack != null:
			_add("attack_color", known.attack_cells(unit_id, overlay.attack), filled)
	if overlay.threats != null:
		var zone := _danger_cells(overlay, known)
		_add("danger_color", zone, filled)
		dangers = Patches.new(zone)


## Two fills on one cell blend into neither colour, so this leaves out the cells that are already
## [param filled].
func _add(color_name: String, cells: Array[Vector2i], filled: Dictionary) -> void:
	var own: Array[Vector2i] = []
	for cell in cells:
		if not filled.has(cell):
			filled[cell] = true
			own.append(cell)
	by_color[color_name] = Patches.new(own)


## Leaves out the cells that only hidden units threaten, in case the threats were made without a
## viewer.
static func _danger_cells(overlay: Node, known: MoveTransaction) -> Array[Vector2i]:
	var threats: TacticalMoveThreats = overlay.threats
	var ids := known.get_unit_ids()
	if ids.size() == overlay.board.moves.get_unit_ids().size():
		return threats.get_cells()
	var is_known := func(id: int) -> bool: return id in ids
	return threats.get_cells().filter(
		func(cell: Vector2i) -> bool: return threats.get_attackers(cell).any(is_known)
	)
