extends "res://tests/support/marked_case.gd"
## Saving to a file, and loading from one.

const ChildGodot := preload("res://tests/support/child_godot.gd")
const FOLDER := "user://test_files é"
const PATH := FOLDER + "/game.json"


func _ready() -> void:
	DirAccess.make_dir_recursive_absolute(FOLDER)


func test_a_save_that_was_stringified_twice_gets_a_short_message() -> void:
	var board := Boards.with_unit(Boards.random_rows(Boards.seeded(1), 99, ".fs"), 1)
	var action := board.load_state.bind(JSON.stringify(board.save_state()))
	check(refused(board, action, "INVALID_SAVE").message.length() < 200)


func _exit_tree() -> void:
	for file in DirAccess.get_files_at(FOLDER):
		DirAccess.remove_absolute(FOLDER.path_join(file))
	DirAccess.remove_absolute(FOLDER)


func test_a_file_is_replaced_and_loads_as_the_board_that_wrote_it() -> void:
	var board := Boards.with_unit(["..."], 5)
	ok(board.save_to_file(PATH))
	walk(board, 1, at(1))
	ok(board.save_to_file(ProjectSettings.globalize_path(PATH)))
	var loaded := MoveTransaction.new()
	ok(loaded.load_from_file(PATH))
	check_eq(
		[loaded.state_hash(), DirAccess.get_files_at(FOLDER)], [board.state_hash(), ["game.json"]]
	)
	ok(table_with([at(7)]).save_to_file(PATH))
	var table := ReservationTable.new()
	ok(table.load_from_file(PATH))
	check_eq(table.reserved_by(at(7)), 1)


func test_a_path_that_cannot_be_used_is_a_file_error() -> void:
	var board := Boards.with_unit(["..."], 5)
	var missing := {"error": ERR_FILE_NOT_FOUND}
	mentions(refused(board, board.load_from_file.bind(PATH), "FILE_ERROR", missing).message, PATH)
	for path: String in [FOLDER + "/no/folder.json", FOLDER, ""]:
		check(refused(board, board.save_to_file.bind(path), "FILE_ERROR").get("error", OK) != OK)
		refused(board, board.load_from_file.bind(path), "FILE_ERROR")
	check(not FileAccess.file_exists(FOLDER + ".saving"))
	invalid(board, board.save_to_file.bind(null), "path")


func test_a_file_with_a_bom_loads_and_one_in_utf16_is_named() -> void:
	var board := Boards.with_unit(["..."], 5)
	var bom := PackedByteArray([0xEF, 0xBB, 0xBF])
	FileAccess.open(PATH, FileAccess.WRITE).store_buffer(bom + board.save_state().to_utf8_buffer())
	ok(board.load_from_file(PATH))
	bom = PackedByteArray([0xFF, 0xFE])
	FileAccess.open(PATH, FileAccess.WRITE).store_buffer(bom + board.save_state().to_utf16_buffer())
	mentions(refused(board, board.load_from_file.bind(PATH), "INVALID_SAVE").message, "UTF-8")


func test_a_save_that_fails_part_way_leaves_the_old_file_whole() -> void:
	if OS.get_name() != "Linux":
		skip("it needs Linux")
		return
	var board := Boards.with_unit(["..."], 5)
	ok(board.save_to_file(PATH))
	# A limit on the size of files makes a write fail part-way, as a full disk does.
	var cap := ["sh", "-c", 'trap "" XFSZ && ulimit -f 256 && exec "$@" >/dev/null', "sh"]
	var child := ChildGodot.new("res://tests/api/children/large_save.gd", {"path": PATH}, cap)
	check_has(await child.finish(self), {"reason": "FILE_ERROR", "error": ERR_FILE_CANT_WRITE})
	check_eq(FileAccess.get_file_as_string(PATH), board.save_state())
	check_eq(DirAccess.get_files_at(FOLDER), ["game.json"])
