@tool
extends RefCounted
## The triangles that cover the cells out of sight. They may fill the screen, so they are kept from
## one hover to the next, and drawn in one call.

var _seen := {}
var _triangles := []
var _made_for := []


func _init(seen_cells: Array = []) -> void:
	for cell: Vector2i in seen_cells:
		_seen[cell] = true


## Three global positions for each triangle over [param patches], which are Arrays of cells. They
## are made again when the patches, the [param version] of the board or its place have changed.
func triangles(overlay: Node, patches: Array, version: Array) -> Array:
	var wanted := [patches, version, overlay.board._placement()]
	if wanted != _made_for:
		_made_for = wanted
		_triangles = []
		for cells: Array in patches:
			for cell: Vector2i in cells:
				if not _seen.has(cell):
					_cover(overlay._faces_of(cell))
	return _triangles


func _cover(faces: Array) -> void:
	for corners: Variant in faces:
		for index in range(2, corners.size()):
			_triangles.append_array([corners[0], corners[index - 1], corners[index]])
