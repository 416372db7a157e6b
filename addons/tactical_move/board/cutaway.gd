@tool
extends RefCounted
## Keeps the part of a 3D level that is above a board's top level from being drawn. Collision stays
## as it is, and no node's own visibility changes.

## How far a mesh may begin above the top level and still stand on that level, in units of height.
const SLACK := 0.25

## From each GridMap that is cut to its MeshLibrary and the copy that draws the lower part.
var _copies := {}
var _hidden: Array[VisualInstance3D] = []


## Draws the whole level again.
func restore() -> void:
	for grid_map: Variant in _copies:
		if is_instance_valid(grid_map):
			grid_map.mesh_library = _copies[grid_map][0]
			_copies[grid_map][1].free()
	for part: Variant in _hidden:
		if is_instance_valid(part):
			RenderingServer.instance_set_visible(part.get_instance(), part.is_visible_in_tree())
	_copies.clear()
	_hidden.clear()


## A GridMap cannot hide some of its items. So it gets a library with no meshes, and a copy with no
## collision draws the items that stay. [param top_y] is the highest y index that stays.
func cut_grid_map(grid_map: Node3D, top_y: int) -> void:
	var library: Resource = grid_map.mesh_library
	var cells: Array = grid_map.get_used_cells()
	var kept := cells.filter(func(cell: Vector3i) -> bool: return cell.y <= top_y)
	if library == null or kept.size() == cells.size():
		return
	var copy: Node3D = ClassDB.instantiate(&"GridMap")
	for property: String in ["size", "octant_size", "center_x", "center_y", "center_z", "scale"]:
		copy.set("cell_" + property, grid_map.get("cell_" + property))
	var hollow := library.duplicate()
	var solid := library.duplicate()
	for item: int in library.get_item_list():
		hollow.set_item_mesh(item, null)
		solid.set_item_shapes(item, [])
	copy.mesh_library = solid
	for cell: Vector3i in kept:
		copy.set_cell_item(
			cell, grid_map.get_cell_item(cell), grid_map.get_cell_item_orientation(cell)
		)
	grid_map.mesh_library = hollow
	grid_map.add_child(copy, false, Node.INTERNAL_MODE_BACK)
	_copies[grid_map] = [library, copy]


## Hides each mesh of a collider that lies above a level. [param to_cells] takes a global position
## to cells and units of height.
func cut_meshes(collider: Node, to_cells: Transform3D, top_level: int) -> void:
	# Godot's own menu, and an imported scene, put a body under its mesh.
	var root := collider.get_parent() if collider.get_parent() is MeshInstance3D else collider
	for part: Node in [root] + root.find_children("*", "GeometryInstance3D", true, false):
		if part is not GeometryInstance3D or part in _hidden:
			continue
		var box: AABB = to_cells * part.global_transform * part.get_aabb()
		# A wall that stands on the top level stays. A block or a floor there has cells of its own.
		var is_floor := minf(box.size.x, box.size.z) > 0.9 and box.end.y >= top_level + 0.5
		if box.position.y > top_level + (-0.01 if is_floor else SLACK):
			RenderingServer.instance_set_visible(part.get_instance(), false)
			_hidden.append(part)
