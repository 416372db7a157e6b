extends RefCounted
## The plainest model of units on open grass. Its history is a list of whole copies.
##
## Each command returns whether it was carried out.

var bounds: Rect2i
## From an id to its cell, size, ap and claim.
var units := {}

var _past := []
var _future := []


func _init(side: int) -> void:
	bounds = Rect2i(0, 0, side, side)


func add(id: int, cell: Vector2i, size: int, ap: int) -> bool:
	if id in units or not _fits(id, cell, size):
		return false
	_remember()
	units[id] = {"cell": cell, "size": size, "ap": ap, "claim": null}
	return true


func remove(id: int) -> bool:
	if id in units:
		_remember()
	return units.erase(id)


## Units are all allies, so the cheapest route is as long as the distance along both axes.
func move(id: int, cell: Vector2i, pays: bool) -> bool:
	if id not in units or not _fits(id, cell, units[id].size):
		return false
	var offset: Vector2i = (cell - units[id].cell).abs()
	var left: int = units[id].ap - (offset.x + offset.y if pays else 0)
	return left >= 0 and _edit(id, {"cell": cell, "ap": left, "claim": null})


func claim(id: int, cell: Vector2i) -> bool:
	return id in units and _fits(id, cell, units[id].size) and _edit(id, {"claim": cell})


func set_ap(id: int, ap: int) -> bool:
	return id in units and _edit(id, {"ap": ap})


func undo() -> bool:
	return _travel(_past, _future)


func redo() -> bool:
	return _travel(_future, _past)


func clear_history() -> bool:
	_past.clear()
	_future.clear()
	return true


## The unit whose footprint, anchored on its "cell" or its "claim", covers [param cell].
func covering(cell: Vector2i, anchor: String) -> int:
	for id: int in units:
		var unit: Dictionary = units[id]
		if unit[anchor] != null and Rect2i(unit[anchor], Vector2i.ONE * unit.size).has_point(cell):
			return id
	return 0


func _fits(id: int, anchor: Vector2i, size: int) -> bool:
	for y in size:
		for x in size:
			var cell := anchor + Vector2i(x, y)
			if not bounds.has_point(cell):
				return false
			if covering(cell, "cell") not in [0, id] or covering(cell, "claim") not in [0, id]:
				return false
	return true


func _edit(id: int, changes: Dictionary) -> bool:
	_remember()
	units[id].merge(changes, true)
	return true


func _remember() -> void:
	_past.append(units.duplicate(true))
	_future.clear()


func _travel(from: Array, to: Array) -> bool:
	if from.is_empty():
		return false
	to.append(units)
	units = from.pop_back()
	return true
