extends Node2D
## A unit as it is drawn: its figure, its hit points and its action points.

const Kinds := preload("kinds.gd")
const INK := Color("23202e")
const TEAM_COLORS: Array[Color] = [Color("4d8dff"), Color("ff5147")]

var figure := Sprite2D.new()
var hp := 0:
	set(value):
		hp = value
		queue_redraw()
var ap := 0:
	set(value):
		ap = value
		queue_redraw()

var _kind: Dictionary
var _team := 0


func _init(moves: MoveTransaction = null, unit_id := 0) -> void:
	_kind = Kinds.of(moves, unit_id)
	_team = moves.get_unit_team(unit_id)
	hp = moves.get_unit_data(unit_id, "hp")
	ap = moves.get_unit_ap(unit_id)
	figure.texture = Kinds.picture(moves.get_unit_data(unit_id, "kind"))
	figure.scale = Vector2(0.5, 0.5)
	figure.position.y = -6.0
	figure.flip_h = _team != 0
	figure.show_behind_parent = true
	add_child(figure)


func _draw() -> void:
	var half: float = 32.0 * _kind.get("size", 1)
	var bar := Rect2(8.0 - half, half - 11.0, 2.0 * half - 16.0, 5.0)
	var point_width: float = bar.size.x / _kind.hp
	draw_rect(bar.grow(1.5), INK)
	for point in hp:
		var corner := bar.position + Vector2(point * point_width + 0.5, 0.0)
		draw_rect(Rect2(corner, Vector2(point_width - 1.0, bar.size.y)), TEAM_COLORS[_team])
	for point in ap if _team == 0 else 0:
		var center := Vector2(6.0 - half, 7.0 - half + 6.0 * point)
		draw_circle(center, 3.2, INK, true, -1.0, true)
		draw_circle(center, 2.0, Color.GOLD, true, -1.0, true)
	figure.self_modulate = Color.DARK_GRAY if _team == 0 and ap == 0 else Color.WHITE


func face(point: Vector2) -> void:
	if not is_equal_approx(point.x, global_position.x):
		figure.flip_h = point.x < global_position.x
