@tool
class_name DemoPiece
extends Node2D
## A playing piece. Its child, a TacticalMoveUnit, puts the piece on the board.

const CELL_SIZE := 64.0
const TEAM_COLORS: Array[Color] = [Color("2f6fde"), Color("d6403a"), Color("b8892b")]
const INK := Color("141821")

## Stands on its cell as a tall piece, for an isometric map.
@export var is_upright := false

## Shows the unit's action points on a badge.
@export var has_badge := false

@export var figure: Texture2D:
	set(value):
		figure = value
		queue_redraw()

@onready var unit: TacticalMoveUnit = get_child(0)


func _ready() -> void:
	if has_badge and not Engine.is_editor_hint():
		unit.board.shown.board_changed.connect(queue_redraw.unbind(1))


func _draw() -> void:
	var radius := CELL_SIZE / 2.0 - 7.0
	var color := TEAM_COLORS[unit.team]
	if is_upright:
		var robe: PackedVector2Array = [
			Vector2(-20, 0), Vector2(-9, -56), Vector2(9, -56), Vector2(20, 0), Vector2(0, 7)
		]
		draw_colored_polygon(robe, color.darkened(0.2))
		draw_polyline(robe + robe.slice(0, 1), INK, 2.0, true)
		draw_set_transform(Vector2(0, -64))
	_draw_disc(Vector2.ZERO, radius + 2.0, INK)
	_draw_disc(Vector2.ZERO, radius, color)
	if figure != null:
		draw_texture_rect(figure, Rect2(-Vector2.ONE * radius, Vector2.ONE * radius * 2.0), false)
	if has_badge and not Engine.is_editor_hint():
		var ap: int = unit.board.shown.get_unit(unit.unit_id).get("ap", 0)
		var badge := Vector2.ONE * radius * 0.78
		var start := badge + Vector2(-10, 5)
		_draw_disc(badge, 10.0, INK)
		draw_string(ThemeDB.fallback_font, start, str(ap), HORIZONTAL_ALIGNMENT_CENTER, 20, 14)


func _draw_disc(center: Vector2, radius: float, color: Color) -> void:
	draw_circle(center, radius, color, true, -1.0, true)
