@tool
extends Node2D
## The text over an overlay. It is drawn in the viewport's pixels, so it keeps its size.

const INK := Color(0.07, 0.08, 0.11, 0.9)
const LEFT := HORIZONTAL_ALIGNMENT_LEFT

## A TacticalMoveOverlay or a TacticalMoveOverlay3D, which have no base class in common.
var overlay: Node


## It adds itself, since a script that extends the overlay may replace the overlay's own _init().
func _init(of_overlay: Node = null) -> void:
	overlay = of_overlay
	z_index = 1
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	# A CanvasModulate for the night leaves the text readable.
	material = CanvasItemMaterial.new()
	material.light_mode = CanvasItemMaterial.LIGHT_MODE_UNSHADED
	# It follows the camera while the game is paused, and after everything else has moved.
	process_mode = PROCESS_MODE_ALWAYS
	process_priority = 1000
	if overlay != null:
		overlay.add_child(self, false, INTERNAL_MODE_BACK)


## Writes on a plate beside [param subject], within the viewport, where it covers least of the
## [param units].
func write_caption(text: String, subject: Rect2, units: Array[Rect2], color: Color) -> void:
	if not subject.is_finite():
		return
	var font_size: int = overlay.font_size
	var margin := Vector2(0.5, 0.15) * font_size
	var size := _size_of(text) + 2.0 * margin
	var corner := Vector2.ZERO
	var least := INF
	for side: Vector2 in [
		Vector2.UP,
		Vector2.DOWN,
		Vector2.RIGHT,
		Vector2.LEFT,
		Vector2(1, -1),
		Vector2(-1, -1),
		Vector2(1, 1),
		Vector2(-1, 1)
	]:
		var place := subject.get_center() + (side * (subject.size + size) - size) / 2.0
		place = place.min(get_viewport_rect().size - size).max(Vector2.ZERO)
		var covered := 0.0
		for box: Rect2 in units + [subject]:
			covered += box.intersection(Rect2(place, size)).get_area()
		if covered < least - 1.0:
			least = covered
			corner = place
		if least < 1.0:
			break
	draw_rect(Rect2(corner, size), INK)
	draw_string(ThemeDB.fallback_font, _baseline(corner + margin), text, LEFT, -1, font_size, color)


func write_badge(text: String, center: Vector2) -> void:
	if center.is_finite():
		draw_circle(center, overlay.font_size * 0.8, INK)
		write(text, center, overlay.route_color)


func write_debug_text(moves: MoveTransaction3i, cell: Vector3i, center: Vector2) -> void:
	if not get_viewport_rect().has_point(center):
		return
	var half_line := Vector2(0.0, overlay.font_size / 2.0)
	if overlay.show_owners:
		write(
			_owner_text(moves.get_reservation_table(), cell),
			center - half_line,
			overlay.route_color
		)
	if overlay.show_costs:
		var profile: Dictionary = moves.get_unit(overlay.unit_id).get("profile", {})
		write(_cost_text(moves.movement_cost_for(cell, profile)), center + half_line, Color.WHITE)


## Writes with an outline, which keeps the text readable on any ground.
func write(text: String, center: Vector2, color: Color) -> void:
	var font := ThemeDB.fallback_font
	var font_size: int = overlay.font_size
	var baseline := _baseline(center - _size_of(text) / 2.0)
	draw_string_outline(font, baseline, text, LEFT, -1, font_size, 4, INK)
	draw_string(font, baseline, text, LEFT, -1, font_size, color)


func _size_of(text: String) -> Vector2:
	return ThemeDB.fallback_font.get_string_size(text, LEFT, -1, overlay.font_size)


## Where to draw a text that has its top left at [param corner].
func _baseline(corner: Vector2) -> Vector2:
	return (corner + Vector2(0.0, ThemeDB.fallback_font.get_ascent(overlay.font_size))).round()


func _owner_text(table: ReservationTable3i, cell: Vector3i) -> String:
	if table.reserved_by(cell) != ReservationTable.EMPTY:
		return "#%d" % table.reserved_by(cell)
	if table.claimed_by(cell) != ReservationTable.EMPTY:
		return "(#%d)" % table.claimed_by(cell)
	return ""


func _cost_text(cost: int) -> String:
	if cost == MoveTransaction.BLOCKED_COST:
		return "x"
	return String.num(float(cost) / MoveTransaction.COST_ONE, 2).trim_suffix(".0")
