@tool
@icon("icons/tactical_move_overlay_3d.svg")
class_name TacticalMoveOverlay3D
extends Node3D
## Draws a unit's range, and a route with its price or the reason why it is refused.
##
## It lies on the cells of a [TacticalMoveBoard3D], and redraws itself when the board changes. Its
## text is drawn in 2D, over what the current camera shows.
## [codeblock]
## overlay.unit_id = 1
## var cell: Variant = board.screen_to_cell($Camera3D, get_viewport().get_mouse_position())
## if cell != null:
##     overlay.show_route(cell)
## [/codeblock]

const _NOT_CHOSEN := "Set Board to a TacticalMoveBoard3D."
const _VIEW := preload("shared/overlay_view.gd")
# How far above the ground it floats, and how wide its lines are, as shares of a cell's width.
const _HOVER := 0.02
const _STROKE := 0.04

## The board to draw.
@export var board: TacticalMoveBoard3D:
	set(value):
		board = value
		update_configuration_warnings()
		queue_redraw()

## The fill of the cells where the unit may stop.
@export var range_color := Color(0.55, 0.8, 1.0, 0.27):
	set(value):
		range_color = value
		queue_redraw()

## The colour of a route that can be confirmed, and of its price.
@export var route_color := Color(1.0, 0.95, 0.65):
	set(value):
		route_color = value
		queue_redraw()

## The colour of a refused route, and of its message.
@export var refusal_color := Color(1.0, 0.5, 0.45):
	set(value):
		refusal_color = value
		queue_redraw()

## The fill of the cells that the unit could strike.
@export var attack_color := Color(1.0, 0.55, 0.15, 0.3):
	set(value):
		attack_color = value
		queue_redraw()

## The spot on each cell that [member threats] has, and its fill if it has no other.
@export var danger_color := Color(0.85, 0.1, 0.15, 0.3):
	set(value):
		danger_color = value
		queue_redraw()

## The colour that covers the cells that are not among the [member seen_cells].
@export var fog_color := Color(0.04, 0.05, 0.1, 0.62):
	set(value):
		fog_color = value
		queue_redraw()

## The size of the text, in the viewport's pixels.
@export_range(4, 64, 1, "or_greater", "suffix:px") var font_size := 16:
	set(value):
		font_size = value
		queue_redraw()

## Also draws the cells that this viewport does not show. A minimap or a split screen needs it.
@export var draw_off_screen := false:
	set(value):
		draw_off_screen = value
		queue_redraw()

@export_group("Debug")
## Writes each unit's id on its cells, and in brackets on the cells that it has claimed.
@export var show_owners := false:
	set(value):
		show_owners = value
		queue_redraw()

## Writes on each cell what entering it costs the unit, or the default profile if there is none.
@export var show_costs := false:
	set(value):
		show_costs = value
		queue_redraw()

## The unit whose range and route are drawn. For 0, or a unit that is off the board, neither is.
var unit_id := 0:
	set(value):
		unit_id = value
		queue_redraw()

## An attack, to draw the cells beyond the unit's range that it could strike, or [code]null[/code].
var attack: Variant:
	set(value):
		attack = value
		queue_redraw()

## A danger zone to draw, or [code]null[/code]. It is a snapshot, so set it again after a move.
var threats: TacticalMoveThreats:
	set(value):
		threats = value
		queue_redraw()

## An Array of the cells in sight, to draw fog on all others, or [code]null[/code] for no fog. It is
## read when it is set, so set it again after a move.
var seen_cells: Variant:
	set(value):
		if _view.see(value):
			seen_cells = value

var _view := _VIEW.new(self)
var _mesh := ImmediateMesh.new()
var _material := _flat_material()
var _fog_mesh := ArrayMesh.new()
var _fog_material := _flat_material()
var _is_outdated := false
var _has_begun := false


func _init() -> void:
	_fog_material.render_priority = -1
	for mesh: Mesh in [_fog_mesh, _mesh]:
		var shapes := MeshInstance3D.new()
		shapes.mesh = mesh
		shapes.top_level = true
		shapes.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		add_child(shapes, false, INTERNAL_MODE_BACK)
	add_child(_view, false, INTERNAL_MODE_BACK)
	for change: Signal in [visibility_changed, tree_entered]:
		change.connect(func() -> void: _view.visible = is_visible_in_tree())


func _get_configuration_warnings() -> PackedStringArray:
	return PackedStringArray([_NOT_CHOSEN] if board == null else [])


## Draws the cheapest route to [param cell], and keeps it up to date until [method hide_route].
func show_route(cell: Vector2i) -> void:
	_view.ask(_VIEW.Route.Question.ROUTE, [cell])


## Draws the way to [param cell] over as many turns as it takes, with a number where each turn ends.
## [method get_quote] then gives this turn's move.
func show_trip(cell: Vector2i) -> void:
	_view.ask(_VIEW.Route.Question.TRIP, [cell])


## Draws a path that the player has drawn, cell by cell from the unit's own, with its price.
func show_path(cells: Array) -> void:
	_view.ask(_VIEW.Route.Question.PATH, cells)


## Draws the cheapest route from the unit through each of [param cells] in turn, with its price.
func show_waypoints(cells: Array) -> void:
	_view.ask(_VIEW.Route.Question.WAYPOINTS, cells)


## Stops drawing the route. The range stays.
func hide_route() -> void:
	_view.forget()


## The quote for the route shown, ready to confirm, or an empty Dictionary if none is shown.
func get_quote() -> Dictionary:
	return _view.quote()


## The text above the route's end: its price or turns, "Occupied", "No path" or why else it is
## refused. Empty if no route is shown. Override it to reword or translate.
func get_caption() -> String:
	return _view.caption()


## Draws everything again at the end of the frame. Call it if you move the GridMap.
func queue_redraw() -> void:
	if not _is_outdated:
		_is_outdated = true
		_redraw.call_deferred()


func _redraw() -> void:
	_is_outdated = false
	_has_begun = false
	_mesh.clear_surfaces()
	_fog_mesh.clear_surfaces()
	if is_inside_tree():
		_view.paint()
	if _has_begun:
		_mesh.surface_end()


# Changes whenever the text has to move.
func _point_of_view() -> Variant:
	var camera := get_viewport().get_camera_3d()
	return [camera.global_transform, camera.get_camera_projection()] if camera != null else []


# Says whether any cell within the corners of a Rect2i may be on the screen.
func _screen_test() -> Callable:
	var camera := get_viewport().get_camera_3d()
	var planes := []
	for plane: Plane in camera.get_frustum() if camera != null else []:
		planes.append(board._cells_to_global().affine_inverse() * plane)
	var heights := board.moves.get_height_range()
	return func(area: Rect2i) -> bool:
		var size := Vector3(area.size.x, heights.y - heights.x, area.size.y)
		var center := Vector3(area.position.x, heights.x, area.position.y) + size / 2.0
		for plane: Plane in planes:
			if plane.distance_to(center) > plane.normal.abs().dot(size / 2.0):
				return false
		return true


# Not finite for a cell that no camera faces.
func _to_screen(cell: Vector2i, of_unit := 0) -> Vector2:
	var camera := get_viewport().get_camera_3d()
	var point := board.cell_to_global(cell, of_unit)
	if camera == null or camera.is_position_behind(point):
		return Vector2.INF
	return camera.unproject_position(point)


func _fill_cell(cell: Vector2i, fill: Color, edge: Color) -> void:
	var corners := _inset_corners(cell, 0.88)
	_add_quad(corners, fill)
	_add_outline(corners, edge, 0.5)


func _mark_cell(cell: Vector2i, color: Color) -> void:
	_add_quad(_inset_corners(cell, 0.3), color)


func _outline_cell(cell: Vector2i, color: Color) -> void:
	_add_outline(_inset_corners(cell, 0.96), color, 1.0)


# The line keeps to the ground: it runs to the edge of a cell, and then up or down the cliff.
func _draw_path(cells: Array, color: Color) -> void:
	var up := _up()
	for index in cells.size() - 1:
		var from := board.cell_to_global(cells[index], unit_id)
		var to := board.cell_to_global(cells[index + 1], unit_id)
		var rise := (to - from).project(up)
		var edge := from + (to - from - rise) * (0.5 - signf(rise.dot(up)) * _HOVER)
		var side := (to - from).cross(up).normalized() * up.length() * _STROKE * 1.5
		for part: Array in [[from, edge], [edge, edge + rise], [edge + rise, to]]:
			_add_quad([part[0] - side, part[0] + side, part[1] + side, part[1] - side], color)
	_mark_cell(cells[-1], color)


# The polygons that fog covers on a cell: its top, and its cliffs down to each lower neighbour.
func _faces_of(cell: Vector2i) -> Array:
	var up := _up()
	var center := board.cell_to_global(cell)
	var top := Transform3D(Basis(), up * _HOVER) * board.get_cell_polygon(cell)
	var faces := [top]
	for index in top.size():
		var outward := (top[index - 1] + top[index] - 2.0 * center).slide(up.normalized())
		var beside := board.cell_to_global(board.global_to_cell(center + outward))
		var drop := (beside - center).project(up)
		if drop.dot(up) < -_HOVER * up.length_squared():
			# It stands a little off the cliff, and a lip joins it to the top.
			var a := top[index - 1].lerp(center, -2.0 * _HOVER)
			var b := top[index].lerp(center, -2.0 * _HOVER)
			faces.append_array([[top[index - 1], top[index], b, a], [a, b, b + drop, a + drop]])
	return faces


func _draw_fog(triangles: PackedVector3Array) -> void:
	if triangles.is_empty():
		return
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = triangles
	_fog_material.albedo_color = fog_color
	_fog_mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	_fog_mesh.surface_set_material(0, _fog_material)


# Points away from the ground, and is as long as a cell is wide.
func _up() -> Vector3:
	var basis_of_cells := board._cells_to_global().basis
	return basis_of_cells.y.normalized() * basis_of_cells.x.length()


func _inset_corners(cell: Vector2i, share: float) -> PackedVector3Array:
	var center := board.cell_to_global(cell)
	var inset := Transform3D(Basis(), -center).scaled(Vector3.ONE * share).translated(center)
	return inset * board.get_cell_polygon(cell)


func _add_outline(corners: PackedVector3Array, color: Color, weight: float) -> void:
	var center := (corners[0] + corners[2]) / 2.0
	var share := 2.0 * _STROKE * weight
	for index in corners.size():
		var a := corners[index - 1]
		var b := corners[index]
		_add_quad([a, b, b.lerp(center, share), a.lerp(center, share)], color)


func _add_quad(corners: PackedVector3Array, color: Color) -> void:
	if not _has_begun:
		_has_begun = true
		_mesh.surface_begin(Mesh.PRIMITIVE_TRIANGLES, _material)
	var hover := _up() * _HOVER
	for index: int in [0, 1, 2, 0, 2, 3]:
		_mesh.surface_set_color(color)
		_mesh.surface_add_vertex(corners[index] + hover)


static func _flat_material() -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	return material
