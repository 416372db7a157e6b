extends "res://tests/support/test_case.gd"
## Whatever was written against release 0.1.0 still works. Later releases may only add.

const Corpus := preload("0.1.0/corpus.gd")
const Resources := preload("0.1.0/resources.gd")
const Surface := preload("surface.gd")
const Transcript := preload("transcript.gd")
const FOLDER := "res://tests/release/0.1.0"


func test_every_class_keeps_its_members() -> void:
	var released := _pinned("surface.json")
	var current := Surface.describe()
	for member: String in released:
		var note := "%s was %s and is %s" % [member, released[member], current.get(member)]
		check(Surface.keeps(released[member], current.get(member)), note)


func test_only_additions_count_as_keeping_a_method() -> void:
	var released := ["int", "id: int", "team: int = 0"]
	check(Surface.keeps(released, ["int", "id: Variant", "team: int = 0", "effort: int = 1"]))
	var breaks := [
		null,
		["float", "id: int", "team: int = 0"],
		["int", "id: int"],
		["int", "id: String", "team: int = 0"],
		["int", "id: int", "team: int = 1"],
		["int", "id: int", "team: int = 0", "effort: int"],
	]
	for current: Variant in breaks:
		check(not Surface.keeps(released, current), str(current))


func test_the_corpus_gives_the_released_answers_keys_and_types() -> void:
	var transcript := Transcript.new(_pinned("keys.json"))
	var digests := Corpus.new().play(transcript)
	var released := _pinned("answers.json")
	check_eq(digests.size(), released.size())
	var first := 0
	for game: String in digests:
		_check_game(game, digests[game], released[game], transcript, first)
		first += digests[game].length() / 3
	for kind: String in transcript.pinned_keys:
		check_has(transcript.seen_keys.get(kind), transcript.pinned_keys[kind], kind)


func test_released_resources_open_whole() -> void:
	for file: String in Resources.FILES:
		var resource := load(FOLDER.path_join(file))
		check_eq(resource.get_class(), Resources.FILES[file][0])
		var properties: Dictionary = Resources.FILES[file][1]
		for property: String in properties:
			check_eq(resource.get(property), properties[property], "%s of %s" % [property, file])


## Names the first answer that differs. The game's own start at [param first] in the transcript.
func _check_game(
	game: String, now: String, then: String, transcript: Transcript, first: int
) -> void:
	var same := 0
	while same < now.length() and same < then.length() and now[same] == then[same]:
		same += 1
	var index := mini(first + same / 3, transcript.answers.size() - 1)
	var change := [game, same / 3, transcript.questions[index], transcript.answers[index]]
	check(now == then, "%s, answer %d: %s now gives %s" % change)


func _pinned(file: String) -> Dictionary:
	return JSON.parse_string(FileAccess.get_file_as_string(FOLDER.path_join(file)))
