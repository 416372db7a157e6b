@tool
extends Node3D
## Runs in the 3D editor as a scene's root. It builds a level of black boxes, clicks in the
## Inspector, and writes down what the preview drew.

const Hands := preload("hands.gd")
const BOXES := {
	"Lawn": AABB(Vector3(-2, -1, -1), Vector3(3, 1, 2)),
	"Pond": AABB(Vector3(1, -1, -1), Vector3(1, 1, 2)),
	"Fence": AABB(Vector3(-1.03, 0, -1), Vector3(0.06, 0.9, 2)),
}
const POINTS := {
	"lawn": Vector3(0.5, 0, 0.5), "pond": Vector3(1.5, 0, 0.5), "fence": Vector3(-0.87, 0.04, 0.5)
}


func _ready() -> void:
	if not Engine.is_editor_hint() or Engine.has_meta("driven"):
		return
	Engine.set_meta("driven", true)
	await _settle()
	EditorInterface.set_main_screen_editor("3D")
	var board := TacticalMoveBoard3D.new()
	board.bounds = AABB(Vector3(-2, -1, -1), Vector3(4, 3, 2))
	for part: Node in BOXES.keys().map(_box) + [board]:
		add_child(part)
		part.owner = self
	EditorInterface.edit_node(board)
	var report := {"read": await _colors()}
	var table := Hands.tile_table()
	var rows := table.get_root().get_children()
	report.rows = rows.map(func(row): return row.get_text(0))
	EditorInterface.get_inspector().ensure_control_visible(table)
	await _settle()
	Hands.click_wall_box("Pond")
	report.clicked = await _colors()
	FileAccess.open("res://report", FileAccess.WRITE).store_var(report)
	get_tree().quit()


func _box(title: String) -> CSGBox3D:
	var box := CSGBox3D.new()
	box.name = title
	box.size = BOXES[title].size
	box.position = BOXES[title].get_center()
	box.use_collision = true
	box.material = StandardMaterial3D.new()
	box.material.albedo_color = Color.BLACK
	box.material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	return box


func _colors() -> Dictionary:
	await _settle()
	var viewport := EditorInterface.get_editor_viewport_3d()
	var image := viewport.get_texture().get_image()
	var colors := {}
	for title: String in POINTS:
		colors[title] = image.get_pixelv(viewport.get_camera_3d().unproject_position(POINTS[title]))
	Hands.keep_screenshot("shapes")
	return colors


func _settle() -> void:
	await Hands.settle(1.5)
