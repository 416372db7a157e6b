@tool
extends RefCounted
## Where the meshes of some GridMaps' items are within their cells, so that pieces stand on them.

## From an item's name to the height of its mesh at its middle, above the mesh's origin.
var tops := {}
## From the name of each item whose top is not level to the triangles of its mesh.
var uneven := {}
## On each axis, whether most meshes are centred on their origin, rather than starting there.
var is_centred: Array[bool] = [false, false, false]


func _init(grid_maps := [], names: Array[String] = []) -> void:
	var votes := Vector3.ZERO
	for grid_map: Node3D in grid_maps:
		var library: Resource = grid_map.get(&"mesh_library")
		var scale: float = grid_map.get(&"cell_scale")
		for item: int in library.get_item_list() if library != null else []:
			var mesh: Mesh = library.get_item_mesh(item)
			if mesh == null or library.get_item_name(item) not in names:
				continue
			var placing: Transform3D = library.get_item_mesh_transform(item)
			placing = placing.scaled(Vector3.ONE * scale)
			var box := placing * mesh.get_aabb()
			_measure(library.get_item_name(item), placing * mesh.get_faces(), box)
			votes += (box.size / 4.0 - box.get_center().abs()).sign()
	is_centred.assign([votes.x > 0.0, votes.y > 0.0, votes.z > 0.0])


## The triangles that are not walls or undersides.
static func upward_faces(faces: PackedVector3Array) -> PackedVector3Array:
	var upward := PackedVector3Array()
	for first in range(0, faces.size(), 3):
		if Plane(faces[first], faces[first + 1], faces[first + 2]).normal.y > 0.05:
			upward.append_array(faces.slice(first, first + 3))
	return upward


## A post on the corner of a floor does not raise the floor. A mesh with a hole goes by its box.
func _measure(item_name: String, faces: PackedVector3Array, box: AABB) -> void:
	var middle := _top_at(faces, box, Vector3(0.001, 0.0, 0.002))
	tops[item_name] = middle if is_finite(middle) else box.end.y
	for side: Vector3 in [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
		var rise := absf(_top_at(faces, box, 0.35 * box.size * side) - middle)
		if is_finite(rise) and rise > 0.015 * box.size.x:
			uneven[item_name] = faces


static func _top_at(faces: PackedVector3Array, box: AABB, offset: Vector3) -> float:
	var above := box.get_center() + offset + Vector3.UP * (box.size.y + 1.0)
	var top := -INF
	for first in range(0, faces.size(), 3):
		var hit: Variant = Geometry3D.ray_intersects_triangle(
			above, Vector3.DOWN, faces[first], faces[first + 1], faces[first + 2]
		)
		if hit != null:
			top = maxf(top, hit.y)
	return top
