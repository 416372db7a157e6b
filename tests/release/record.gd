extends SceneTree
## Writes the pinned files of one release. Run it once, on that release's library:
##
##     godot --headless --script res://tests/release/record.gd -- res://tests/release/VERSION

const Surface := preload("surface.gd")
const Transcript := preload("transcript.gd")


func _initialize() -> void:
	var folder := OS.get_cmdline_user_args()[0]
	var corpus: RefCounted = load(folder.path_join("corpus.gd")).new()
	var survey := Transcript.new()
	corpus.play(survey)
	_write(folder.path_join("surface.json"), Surface.describe())
	_write(folder.path_join("keys.json"), survey.seen_keys)
	_write(folder.path_join("answers.json"), corpus.play(Transcript.new(survey.seen_keys)))
	var files: Dictionary = load(folder.path_join("resources.gd")).FILES
	for file: String in files:
		var resource: Resource = ClassDB.instantiate(files[file][0])
		for property: String in files[file][1]:
			resource.set(property, files[file][1][property])
		ResourceSaver.save(resource, folder.path_join(file))
	print("Recorded %d answers" % survey.answers.size())
	quit()


## Writes JSON with one entry on each line.
func _write(path: String, entries: Dictionary) -> void:
	var lines := PackedStringArray()
	for key: String in entries:
		lines.append("%s: %s" % [JSON.stringify(key), JSON.stringify(entries[key])])
	lines.sort()
	FileAccess.open(path, FileAccess.WRITE).store_string("{\n%s\n}\n" % ",\n".join(lines))
