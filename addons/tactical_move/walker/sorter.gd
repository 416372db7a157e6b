@tool
extends RefCounted
## Sorts a sprite among y-sorted tiles by the cells that it stands on, wherever it is drawn.
##
## Godot sorts by position, so a sprite on a raised tile would be behind that tile. This puts two
## canvas items between the sprite and its parent. The outer item has the position to sort by, and
## the inner item takes that position away again. The scene tree is left as it is.

var _sprite: Node2D
var _outer := RenderingServer.canvas_item_create()
var _inner := RenderingServer.canvas_item_create()


func _init(sprite: Node2D = null) -> void:
	_sprite = sprite
	RenderingServer.canvas_item_set_parent(_inner, _outer)
	for item: RID in [_outer, _inner]:
		RenderingServer.canvas_item_set_use_parent_material(item, true)
		RenderingServer.canvas_item_set_interpolated(item, false)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		if is_instance_valid(_sprite) and _sprite.is_inside_tree():
			var parent := _sprite.get_parent() as CanvasItem
			if parent != null:
				RenderingServer.canvas_item_set_parent(
					_sprite.get_canvas_item(), parent.get_canvas_item()
				)
		RenderingServer.free_rid(_inner)
		RenderingServer.free_rid(_outer)


## Sorts the sprite as if it were at a global [param point], and at least as high as [param z].
func sort_at(point: Vector2, z: int) -> void:
	var parent: Node2D = _sprite.get_parent()
	var place := Transform2D(0.0, parent.to_local(point))
	RenderingServer.canvas_item_set_transform(_outer, place)
	RenderingServer.canvas_item_set_transform(_inner, place.inverse())
	RenderingServer.canvas_item_set_z_index(_outer, maxi(z - parent.z_index - _sprite.z_index, 0))
	RenderingServer.canvas_item_set_parent(_outer, parent.get_canvas_item())
	RenderingServer.canvas_item_set_parent(_sprite.get_canvas_item(), _inner)
