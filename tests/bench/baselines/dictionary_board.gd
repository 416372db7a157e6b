extends RefCounted
## The usual GDScript design: terrain, units and owners in Dictionaries.
##
## It prices a path cell by cell through the unit's profile, and settles requests by comparing
## each with the others.

var terrain := {}
var units := {}
var owners := {}
var bounds := Rect2i()
var revision := 0


func add_unit(id: int, cell: Vector2i, ap: int, profile: Dictionary) -> void:
	units[id] = {"cell": cell, "ap": ap, "profile": profile}
	owners[cell] = id


func entry_cost(cell: Vector2i, profile: Dictionary) -> int:
	var found: Variant = terrain.get(cell)
	if found == null:
		return -1
	var record: Dictionary = found
	var kind: String = record["terrain"]
	var forbidden: Array = profile["blocked_terrains"]
	if kind in forbidden:
		return -1
	var overrides: Dictionary = profile["cost_overrides"]
	var points: int = overrides.get(kind, record["move_cost"])
	return maxi(points, 1) << 10


func quote(id: int, path: Array[Vector2i]) -> Dictionary:
	var unit: Dictionary = units[id]
	var here: Vector2i = unit["cell"]
	if path.is_empty() or path[0] != here:
		return {"ok": false, "reason": "NO_PATH"}
	var profile: Dictionary = unit["profile"]
	var cost := 0
	for index in range(1, path.size()):
		var next := path[index]
		var step := entry_cost(next, profile)
		if step < 0 or (next - here).length_squared() != 1:
			return {"ok": false, "reason": "TERRAIN_FORBIDDEN"}
		cost += step
		here = next
	var required := (cost + 1023) >> 10
	var available: int = unit["ap"]
	if required > available:
		return {"ok": false, "reason": "INSUFFICIENT_AP"}
	var holder: int = owners.get(here, 0)
	return {
		"ok": true,
		"reason": "OK",
		"unit_id": id,
		"from_cell": path[0],
		"target_cell": here,
		"path": path.duplicate(),
		"cost": cost,
		"required_ap": required,
		"remaining_ap": available - required,
		"board_revision": revision,
		"target_occupied": holder != 0 and holder != id,
		"occupied_by": holder,
	}


func preview(id: int, from: Vector2i, to: Vector2i) -> Dictionary:
	if id <= 0 or owners.get(from, 0) != id:
		return {"ok": false, "code": "INVALID_START"}
	var holder: int = owners.get(to, 0)
	if holder != 0 and holder != id:
		return {"ok": false, "code": "TARGET_OCCUPIED", "at_cell": to, "reserved_by": holder}
	return {"ok": true, "code": "OK", "from_cell": from, "to_cell": to, "reserved_by": holder}


func settle_pairwise(ids: PackedInt32Array, targets: Array[Vector2i]) -> PackedByteArray:
	var won := PackedByteArray()
	won.resize(ids.size())
	for mine in ids.size():
		var id := ids[mine]
		var target := targets[mine]
		if not _may_ask(id, target):
			continue
		won[mine] = 1
		for other in ids.size():
			if targets[other] == target and ids[other] < id and ids[other] > 0:
				won[mine] = 0
				break
	return won


## The same answer in linear time, for agents that ask once.
func settle_by_cell(ids: PackedInt32Array, targets: Array[Vector2i]) -> PackedByteArray:
	var leaders := {}
	for index in ids.size():
		var target := targets[index]
		var leader: int = leaders.get(target, -1)
		if (leader < 0 or ids[index] < ids[leader]) and _may_ask(ids[index], target):
			leaders[target] = index
	var won := PackedByteArray()
	won.resize(ids.size())
	for index: int in leaders.values():
		won[index] = 1
	return won


func _may_ask(id: int, target: Vector2i) -> bool:
	return id > 0 and bounds.has_point(target) and owners.get(target, id) == id
