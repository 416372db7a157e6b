@tool
extends RefCounted
## Finds where a ray meets a 3D piece, with no collision shapes.


## The distance to the nearest box of a piece's meshes and sprites, or INF if the ray meets none.
static func distance_to(piece: Node3D, camera: Camera3D, origin: Vector3, way: Vector3) -> float:
	var nearest := INF
	for part: Node in [piece] + piece.find_children("*", "GeometryInstance3D", true, false):
		var is_solid := (
			part is MeshInstance3D or part is SpriteBase3D or part.is_class("CSGShape3D")
		)
		if not is_solid or not part.is_visible_in_tree() or part.global_basis.determinant() == 0.0:
			continue
		var placing: Transform3D = part.global_transform
		var box: AABB = part.get_aabb()
		if part is SpriteBase3D:
			# The box of a billboard holds every way that it may turn.
			var picture: Rect2 = (
				Transform2D().scaled(Vector2.ONE * part.pixel_size) * part.get_item_rect()
			)
			if part.billboard != BaseMaterial3D.BILLBOARD_DISABLED:
				placing.basis = camera.global_basis * Basis.from_scale(placing.basis.get_scale())
				box = AABB(
					Vector3(picture.position.x, picture.position.y, 0.0),
					Vector3(picture.size.x, picture.size.y, 0.01)
				)
		var to_part := placing.affine_inverse()
		var hit: Variant = box.intersects_ray(to_part * origin, to_part.basis * way)
		if hit != null:
			nearest = minf(nearest, origin.distance_to(placing * hit))
	return nearest
