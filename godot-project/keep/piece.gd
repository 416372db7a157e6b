extends Node3D
## A playing piece in 3D: a pawn with its figure, under a label of what the player knows of it.

@export var figure: Texture2D

@onready var unit: TacticalMoveUnit = $Unit
@onready var label := Label3D.new()


func _ready() -> void:
	var shape := CylinderMesh.new()
	shape.top_radius = 0.22
	shape.bottom_radius = 0.3
	shape.height = 0.3
	shape.material = StandardMaterial3D.new()
	shape.material.albedo_color = DemoPiece.TEAM_COLORS[unit.team]
	var pawn := MeshInstance3D.new()
	pawn.mesh = shape
	pawn.position.y = 0.15
	var head := Sprite3D.new()
	head.texture = figure
	head.pixel_size = 0.8 / figure.get_height()
	head.position.y = 0.7
	head.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	label.position.y = 1.3
	label.font_size = 64
	label.outline_size = 20
	label.line_spacing = -20.0
	label.vertical_alignment = VERTICAL_ALIGNMENT_BOTTOM
	label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	# The label tells where a unit is behind a wall.
	label.no_depth_test = true
	for part: Node3D in [pawn, head, label]:
		add_child(part)
	unit.board.shown.board_changed.connect(_show_state.unbind(1))


func _show_state() -> void:
	var state := unit.board.shown_3i.get_unit(unit.unit_id)
	if state.ok:
		var doing := "%d AP" % state.ap if unit.team == 0 else ""
		label.text = (
			"%d HP\n%s" % [state.data.hp, "watching" if state.data.has("watching") else doing]
		)
