@tool
extends EditorPlugin
## Opens the tutorial's scene in the editor, and pictures it.


func _enter_tree() -> void:
	await _settle()
	while EditorInterface.get_resource_filesystem().is_scanning():
		await _settle()
	EditorInterface.open_scene_from_path("res://first_move/first_move.tscn")
	await _settle()
	EditorInterface.set_main_screen_editor("2D")
	var level := EditorInterface.get_edited_scene_root()
	# Not the root, which would get a warning for it.
	for part: Node2D in [level.get_node("Ground"), level.get_node("Hero")]:
		part.transform = Transform2D(0.0, Vector2(0.7, 0.7), 0.0, Vector2(-30, 0)) * part.transform
	EditorInterface.edit_node(level.get_node("Board"))
	await _save("first-move-editor")

	var walls := TileMapLayer.new()
	walls.name = "Walls"
	walls.transform = level.get_node("Ground").transform
	walls.tile_set = level.get_node("Ground").tile_set.duplicate(true)
	for y in range(2, 6):
		walls.set_cell(Vector2i(11, y), 0, Vector2i.ZERO)
	level.get_node("Ground").add_sibling(walls)
	walls.owner = level
	var layers: Array[TileMapLayer] = [level.get_node("Ground"), walls]
	level.get_node("Board").layers = layers
	await _save("board-preview")
	get_tree().quit()


func _save(title: String) -> void:
	await _settle()
	RenderingServer.force_draw()
	var folder := OS.get_environment("TACTICAL_MOVE_ROOT").path_join("docs/images")
	var image := get_tree().root.get_texture().get_image()
	image.convert(Image.FORMAT_RGB8)
	image.save_png(folder.path_join(title + ".png"))


func _settle() -> void:
	await get_tree().create_timer(2.5).timeout
