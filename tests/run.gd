extends SceneTree
## Runs every test_* method of every tests/**/test_*.gd. Start it with `cargo xtask test`.
##
## A script cannot see the engine's errors on Godot 4.3, so this one only marks in the log where
## each test begins and ends. The xtask reads the log and gives the verdicts.

const TestCase := preload("res://tests/support/test_case.gd")
const SUPPORT := "res://tests/support"
const DATA_TESTS := "res://tests/data"

var _filter := ""


func _initialize() -> void:
	var args := OS.get_cmdline_user_args()
	var flag := args.find("--filter")
	if flag >= 0:
		_filter = args[flag + 1]
	# The root enters the tree only after this method returns or yields.
	await process_frame
	for path in _find_files("res://tests"):
		await _run_file(path)
	print("Tests complete")
	quit()


func _find_files(folder: String) -> PackedStringArray:
	var paths := PackedStringArray()
	if folder == SUPPORT:
		return paths
	if folder == DATA_TESTS and OS.get_environment("TACTICAL_MOVE_DATA").is_empty():
		print("Skipping tests/data: give --data DIR to run them.")
		return paths
	for file in DirAccess.get_files_at(folder):
		if file.begins_with("test_") and file.ends_with(".gd"):
			paths.append(folder.path_join(file))
	for child in DirAccess.get_directories_at(folder):
		paths.append_array(_find_files(folder.path_join(child)))
	return paths


func _run_file(path: String) -> void:
	var title := path.trim_prefix("res://")
	var whole_file := _filter.is_empty() or _filter in title
	# A file that the filter cannot match is not loaded, so its errors do not fail the run.
	if not whole_file and not _declares_matching_test(path):
		return
	var script := load(path) as GDScript
	if script == null or not script.can_instantiate():
		_fail_file(title, "the file does not compile")
		return
	var methods := _test_methods(script)
	if methods.is_empty():
		_fail_file(title, "the file has no test_* method")
	for method in methods:
		if whole_file or _filter in method:
			TestCase.mark("begin %s::%s" % [title, method])
			await _run_test(script, method)
			TestCase.mark("end")


func _run_test(script: GDScript, method: String) -> void:
	var test: TestCase = script.new()
	root.add_child(test)
	await test.call(method)
	if test.checks_made == 0:
		TestCase.mark("fail the test made no check")
	# Freeing at once would fail if one of the test's own signals resumed it.
	test.queue_free()
	while is_instance_valid(test):
		await process_frame


func _declares_matching_test(path: String) -> bool:
	for line in FileAccess.get_file_as_string(path).split("\n"):
		if line.begins_with("func test_") and _filter in line:
			return true
	return false


func _test_methods(script: GDScript) -> PackedStringArray:
	var names := PackedStringArray()
	for method in script.get_script_method_list():
		var method_name: String = method.name
		if method_name.begins_with("test_") and method_name not in names:
			names.append(method_name)
	return names


func _fail_file(title: String, reason: String) -> void:
	TestCase.mark("begin " + title)
	TestCase.mark("fail " + reason)
	TestCase.mark("end")
