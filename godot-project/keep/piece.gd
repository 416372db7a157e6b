class_name DemoPiece
extends Node3D
## A playing piece in 3D: a pawn with its figure, and its action points above it.

const TEAM_COLORS: Array[Color] = [Color("2f6fde"), Color("d6403a")]

@export var id := 1
@export var team := 0
@export var max_ap := 7
@export var figure: Texture2D
@export var profile: MovementProfile

var _paint := StandardMaterial3D.new()

@onready var _badge := Label3D.new()


func _ready() -> void:
	var pawn := MeshInstance3D.new()
	var shape := CylinderMesh.new()
	shape.top_radius = 0.22
	shape.bottom_radius = 0.32
	shape.height = 0.3
	shape.material = _paint
	pawn.mesh = shape
	pawn.position.y = 0.15
	var head := Sprite3D.new()
	head.texture = figure
	head.pixel_size = 0.9 / figure.get_height()
	head.position.y = 0.65
	head.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	_badge.position.y = 1.35
	_badge.font_size = 56
	_badge.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	for part: Node3D in [pawn, head, _badge]:
		add_child(part)


func show_state(ap: int, is_selected: bool) -> void:
	_badge.text = str(ap) if team == 0 else ""
	_paint.albedo_color = Color.GOLD if is_selected else TEAM_COLORS[team]
