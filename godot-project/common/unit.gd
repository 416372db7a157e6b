@tool
class_name DemoUnit
extends Node2D
## A playing piece. Drag it onto a cell in the editor, and the level adds it to the board.

enum Team { BLUE, RED, GOLD }

const CELL_SIZE := 64.0
const TEAM_COLORS: Array[Color] = [Color("2f6fde"), Color("d6403a"), Color("b8892b")]
const INK := Color("141821")

## Any positive number that no other unit of the level has. Saves refer to it.
@export var id := 0
@export var max_ap := 5

## Stands on its cell as a tall piece, for an isometric map.
@export var is_upright := false

@export var figure: Texture2D:
	set(value):
		figure = value
		queue_redraw()

@export var team := Team.BLUE:
	set(value):
		team = value
		queue_redraw()

@export var profile: MovementProfile:
	set(value):
		profile = value
		queue_redraw()

## The action points on its badge. A negative number hides the badge.
var shown_ap := -1:
	set(value):
		shown_ap = value
		queue_redraw()

var selected := false:
	set(value):
		selected = value
		queue_redraw()


func _draw() -> void:
	var radius := _footprint().x * CELL_SIZE / 2.0 - 7.0
	if is_upright:
		var robe: PackedVector2Array = [
			Vector2(-20, 0), Vector2(-9, -56), Vector2(9, -56), Vector2(20, 0), Vector2(0, 7)
		]
		draw_colored_polygon(robe, TEAM_COLORS[team].darkened(0.2))
		draw_polyline(robe + robe.slice(0, 1), INK, 2.0, true)
		draw_set_transform(Vector2(0, -64))
	_draw_disc(Vector2(0, 3), radius + 2.0, Color(INK, 0.35))
	_draw_disc(Vector2.ZERO, radius + (4.0 if selected else 2.0), Color.GOLD if selected else INK)
	_draw_disc(Vector2.ZERO, radius, TEAM_COLORS[team])
	if figure != null:
		draw_texture_rect(figure, Rect2(-Vector2.ONE * radius, Vector2.ONE * radius * 2.0), false)
	if shown_ap >= 0:
		var badge := Vector2.ONE * radius * 0.78
		var color := Color.WHITE if shown_ap > 0 else Color.GRAY
		var font := ThemeDB.fallback_font
		_draw_disc(badge, 10.0, INK)
		var start := badge + Vector2(-10, 5)
		draw_string(font, start, str(shown_ap), HORIZONTAL_ALIGNMENT_CENTER, 20, 14, color)


## The global position of its top-left cell, by which the board knows a large unit.
func get_anchor() -> Vector2:
	return global_position - (_footprint() - Vector2.ONE) * CELL_SIZE / 2.0


func _footprint() -> Vector2:
	return Vector2(profile.footprint) if profile != null else Vector2.ONE


func _draw_disc(center: Vector2, radius: float, color: Color) -> void:
	draw_circle(center, radius, color, true, -1.0, true)
