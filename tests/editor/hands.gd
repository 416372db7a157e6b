@tool
extends RefCounted
## What the drivers of the editor have in common: waiting, clicking and taking screenshots.


static func settle(seconds: float) -> void:
	var tree: SceneTree = Engine.get_main_loop()
	await tree.create_timer(seconds).timeout
	for frame in 4:
		await tree.process_frame
	RenderingServer.force_draw()


## The table of tiles in the Inspector.
static func tile_table() -> Tree:
	var list := EditorInterface.get_inspector().find_child("TileList", true, false)
	return list.find_children("", "Tree", false, false)[0]


static func click_wall_box(key: String) -> void:
	var table := tile_table()
	var rows := table.get_root().get_children()
	var row: TreeItem = rows.filter(func(item): return item.get_tooltip_text(0) == key)[0]
	var box := table.get_item_area_rect(row, 3)
	for is_down in [true, false]:
		var click := InputEventMouseButton.new()
		click.button_index = MOUSE_BUTTON_LEFT
		click.pressed = is_down
		click.position = table.global_position + box.position + Vector2(10, box.size.y / 2.0)
		table.get_tree().root.push_input(click)


## Saves the window in the folder that TACTICAL_MOVE_SHOTS names, if that variable is set.
static func keep_screenshot(title: String) -> void:
	if OS.has_environment("TACTICAL_MOVE_SHOTS"):
		var path := OS.get_environment("TACTICAL_MOVE_SHOTS").path_join(title + ".png")
		Engine.get_main_loop().root.get_texture().get_image().save_png(path)
