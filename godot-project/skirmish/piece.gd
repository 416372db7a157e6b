@tool
extends Node2D
## A unit as it is drawn: its figure, its hit points and its action points. Its child, a
## TacticalMoveUnit, puts the unit on the board and tells what the player has been shown.

const Kinds := preload("kinds.gd")
const INK := Color("23202e")
const TEAM_COLORS: Array[Color] = [Color("4d8dff"), Color("ff5147")]

var hp := 0
## The hit points that the order under the cursor would take.
var coming_damage := 0:
	set(value):
		coming_damage = value
		queue_redraw()

@onready var figure := Sprite2D.new()
@onready var unit: TacticalMoveUnit = $Unit


func _ready() -> void:
	hp = unit.data.hp
	figure.texture = Kinds.picture(unit.data.kind)
	figure.scale = Vector2(0.5, 0.5)
	figure.position.y = -6.0
	figure.flip_h = unit.team != 0
	figure.show_behind_parent = true
	add_child(figure)
	if not Engine.is_editor_hint():
		unit.data_changed.connect(_on_data_changed)
		unit.board.shown.board_changed.connect(queue_redraw.unbind(1))


func _draw() -> void:
	var half := 32.0 * (unit.profile.footprint.x if unit.profile != null else 1)
	var bar := Rect2(8.0 - half, half - 11.0, 2.0 * half - 16.0, 5.0)
	var point_width: float = bar.size.x / unit.data.hp
	draw_rect(bar.grow(1.5), INK)
	for point in hp:
		var corner := bar.position + Vector2(point * point_width + 0.5, 0.0)
		var color := TEAM_COLORS[unit.team] if point < hp - coming_damage else Color.WHITE
		draw_rect(Rect2(corner, Vector2(point_width - 1.0, bar.size.y)), color)
	if Engine.is_editor_hint() or unit.team != unit.board.view_as_team:
		figure.self_modulate = Color.WHITE
		return
	var ap: int = unit.board.shown.get_unit(unit.unit_id).get("ap", 0)
	figure.self_modulate = Color.DARK_GRAY if ap == 0 else Color.WHITE
	for point in ap:
		var center := Vector2(6.0 - half, 7.0 - half + 6.0 * point)
		draw_circle(center, 3.2, INK, true, -1.0, true)
		draw_circle(center, 2.0, Color.GOLD, true, -1.0, true)


func face(point: Vector2) -> void:
	if not is_equal_approx(point.x, global_position.x):
		figure.flip_h = point.x < global_position.x


func _on_data_changed(key: String, value: Variant) -> void:
	if key == "hp":
		hp = value
		queue_redraw()
