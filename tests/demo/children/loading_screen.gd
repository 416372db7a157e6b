extends "res://tests/support/child_script.gd"
## Loads and instantiates every level on other threads, then plays the tour on what was loaded.


func _run(_settings: Dictionary) -> Dictionary:
	var levels := []
	for folder in DirAccess.get_directories_at("res://"):
		if folder in ["menu", "common"]:
			continue
		for file in DirAccess.get_files_at("res://" + folder):
			if file.ends_with(".tscn"):
				levels.append(await _load_on_threads("res://%s/%s" % [folder, file]))
	change_scene_to_file("res://menu/menu.tscn")
	var tour: Node = load("res://tour/tour.gd").new()
	root.add_child(tour)
	await tour.play()
	return {"levels": levels.size()}


func _load_on_threads(path: String) -> PackedScene:
	ResourceLoader.load_threaded_request(path)
	while ResourceLoader.load_threaded_get_status(path) == ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		await process_frame
	var scene: PackedScene = ResourceLoader.load_threaded_get(path)
	var thread := Thread.new()
	thread.start(scene.instantiate)
	while thread.is_alive():
		await process_frame
	thread.wait_to_finish().free()
	return scene
