extends "res://tests/support/child_script.gd"
## The base of scripts that pose scenes, and save them as pictures.

var folder: String


func _run(settings: Dictionary) -> Dictionary:
	folder = settings.to
	await process_frame
	await call("_pose")
	return {}


func capture() -> Image:
	for frame in 4:
		await RenderingServer.frame_post_draw
	var image := root.get_texture().get_image()
	image.convert(Image.FORMAT_RGB8)
	return image


func save(title: String, image: Image) -> void:
	image.save_png(folder.path_join(title + ".png"))
