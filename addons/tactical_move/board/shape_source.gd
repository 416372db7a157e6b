@tool
extends RefCounted
## The collision shapes that a TacticalMoveBoard3D reads, when it has bounds and no GridMap.
##
## The physics classes are called by name, so that engines without them can load the addon.

## How far above and below a surface its slope is looked for, in units of height.
const REACH := 0.1

var _board: TacticalMoveBoard3D


func _init(board: TacticalMoveBoard3D = null) -> void:
	_board = board


## Takes a position in cells, counted from the corner of the cell (0, 0, 0), to a global position.
func corners_to_global() -> Transform3D:
	var parent := _board.get_parent() as Node3D
	var placing := _board.transform.scaled_local(_cell_size())
	return parent.global_transform * placing if parent != null else placing


## What the library needs to cast its rays, or null if the physics cannot be asked now.
func request() -> Variant:
	var space := _space()
	if space == null:
		return null
	return {
		"space": space,
		"query": _new_query(),
		"to_global": corners_to_global(),
		"bounds": _bounds_in_cells(),
	}


## Whether the level can be read only in a later physics frame. A CSG shape gets its collision at
## the end of the frame in which it enters the tree.
func must_wait() -> bool:
	if ProjectSettings.get_setting("physics/3d/run_on_separate_thread", false):
		return true
	var shapes := _board.get_viewport().find_children("*", "CSGShape3D", true, false)
	return shapes.any(func(shape: Node) -> bool: return shape.get(&"use_collision"))


## The nodes of the bodies and CSG shapes within the bounds.
func colliders() -> Array[Node]:
	var mask := _board.collision_mask
	var bodies: Array[Node] = []
	for of_class: String in ["StaticBody3D", "CSGShape3D", "GridMap"]:
		bodies.append_array(_board.get_viewport().find_children("*", of_class, true, false))
	var own := _bodies_of_units()
	return bodies.filter(
		func(body: Node) -> bool: return body.get(&"collision_layer") & mask and body not in own
	)


## How much a surface rises over a cell along x and z, in steps of a tenth. Null if it is level.
func slope_at(center: Vector3) -> Variant:
	var to_global := corners_to_global()
	var space := _space()
	var query := _new_query()
	query.from = center + to_global.basis.y * REACH
	query.to = center - to_global.basis.y * REACH
	var hit: Dictionary = space.intersect_ray(query) if space != null else {}
	var normal: Vector3 = to_global.basis.transposed() * hit.get("normal", Vector3.ZERO)
	var slope := (Vector2(normal.x, normal.z) / -maxf(normal.y, 0.001)).snappedf(0.1)
	if slope == Vector2.ZERO:
		return null
	return slope


func _cell_size() -> Vector3:
	return _board.cell_size if _board.cell_size != Vector3.ZERO else Vector3.ONE


func _bounds_in_cells() -> AABB:
	var bounds := _board.bounds.abs()
	return AABB(bounds.position / _cell_size(), bounds.size / _cell_size())


## With physics on a thread of its own, the space can be asked only during a physics frame.
func _space() -> Object:
	var is_threaded: bool = ProjectSettings.get_setting("physics/3d/run_on_separate_thread", false)
	if is_threaded and not (Engine.is_in_physics_frame() or Engine.is_editor_hint()):
		return null
	return _board.get_viewport().find_world_3d().get(&"direct_space_state")


func _new_query() -> Object:
	var query: Object = ClassDB.instantiate(&"PhysicsRayQueryParameters3D")
	var excluded: Array[RID] = []
	excluded.assign(_bodies_of_units().map(func(body: Node) -> RID: return body.get_rid()))
	query.collision_mask = _board.collision_mask
	query.hit_back_faces = false
	query.exclude = excluded
	return query


## A unit's own body is no part of the map.
func _bodies_of_units() -> Array[Node]:
	var sprites := _board.hub.sprites.values().filter(is_instance_valid)
	for unit: Node in _board.get_tree().get_nodes_in_group(_board.hub.UNITS):
		sprites.append(unit.get_parent())
	var bodies: Array[Node] = []
	for sprite: Node in sprites:
		bodies.append_array(sprite.find_children("*", "PhysicsBody3D", true, false))
		if sprite.is_class("PhysicsBody3D"):
			bodies.append(sprite)
	return bodies
