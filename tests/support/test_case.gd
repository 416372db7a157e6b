extends Node
## The base of every test file. Each test_* method runs on a fresh instance inside the tree.
##
## A failed check does not stop its test. Each check returns whether it held, for an early return.

## How many checks this test has made. A test that makes none fails.
var checks_made := 0


## Writes a marker for the xtask's log checker, on the stream that carries the engine's errors.
static func mark(text: String) -> void:
	printerr("@@ ", text.replace("\n", "\\n"))


## Checks that [param condition] is true.
func check(condition: bool, note := "") -> bool:
	return _record("" if condition else "check failed", note)


## Checks that two values are equal, at any depth. Typed, untyped and packed arrays compare by
## their elements, an int equals the same float, and a String equals the same StringName.
func check_eq(actual: Variant, expected: Variant, note := "") -> bool:
	return _record(_difference(actual, expected), note)


## Checks that [param dictionary] has every key of [param expected_subset], with an equal value.
func check_has(dictionary: Variant, expected_subset: Dictionary, note := "") -> bool:
	if dictionary is not Dictionary:
		return _record("expected a Dictionary, got " + _show(dictionary), note)
	var problems := PackedStringArray()
	for key: Variant in expected_subset:
		if not dictionary.has(key):
			problems.append("%s is missing" % [_show(key)])
		elif not _equal(dictionary[key], expected_subset[key]):
			var difference := _difference(dictionary[key], expected_subset[key])
			problems.append("%s: %s" % [_show(key), difference])
	if problems.is_empty():
		return _record("", note)
	return _record("%s, in %s" % ["; ".join(problems), _show(dictionary)], note)


## Reports the test as skipped, rather than passed, because this system cannot run it.
func skip(reason: String) -> void:
	checks_made += 1
	mark("skip " + reason)


## For a test that starts a thread or a process. Returns whether the test must end here.
func is_skipped_on_the_web() -> bool:
	if OS.has_feature("web"):
		skip("it needs threads or a second process")
	return OS.has_feature("web")


## The absolute path of a file in the folder given with --data.
func data_path(relative: String) -> String:
	return OS.get_environment("TACTICAL_MOVE_DATA").path_join(relative)


## Calls [param callable] and returns its value. Checks that the extension complains meanwhile.
func logged(callable: Callable) -> Variant:
	checks_made += 1
	mark("allow-log")
	var value: Variant = callable.call()
	mark("require-log %s: expected the extension to log an error" % _caller())
	mark("forbid-log")
	return value


## Calls [param callable] and returns its value. The extension may log errors meanwhile.
func may_log(callable: Callable) -> Variant:
	mark("allow-log")
	var value: Variant = callable.call()
	mark("forbid-log")
	return value


func _record(problem: String, note: String) -> bool:
	checks_made += 1
	if not problem.is_empty():
		mark("fail %s: %s%s" % [_caller(), problem, " (%s)" % note if note else ""])
	return problem.is_empty()


## The file and line of the current check, and of the test's call to it if a helper made it.
func _caller() -> String:
	var stack := get_stack()
	if stack.is_empty():
		# Before Godot 4.5 there is no stack without a debugger.
		return "%s, check %d" % [get_script().resource_path.trim_prefix("res://"), checks_made]
	var places := PackedStringArray()
	for frame: Dictionary in stack:
		if frame.source != stack[0].source and frame.source != "res://tests/run.gd":
			places.append("%s:%d" % [frame.source.trim_prefix("res://"), frame.line])
	return " from ".join(places)


static func _difference(actual: Variant, expected: Variant) -> String:
	if _equal(actual, expected):
		return ""
	return "expected %s, got %s" % [_show(expected), _show(actual)]


static func _equal(a: Variant, b: Variant) -> bool:
	if _kind(a) != _kind(b):
		return false
	match _kind(a):
		TYPE_ARRAY:
			return _equal_arrays(Array(a), Array(b))
		TYPE_DICTIONARY:
			return _equal_dictionaries(a, b)
	return a == b


static func _equal_arrays(a: Array, b: Array) -> bool:
	if a.size() != b.size():
		return false
	for index in a.size():
		if not _equal(a[index], b[index]):
			return false
	return true


static func _equal_dictionaries(a: Dictionary, b: Dictionary) -> bool:
	if a.size() != b.size():
		return false
	for key: Variant in a:
		if not b.has(key) or not _equal(a[key], b[key]):
			return false
	return true


## The value's type, with the types that may equal each other merged.
static func _kind(value: Variant) -> int:
	var type := typeof(value)
	if type == TYPE_FLOAT:
		return TYPE_INT
	if type == TYPE_STRING_NAME:
		return TYPE_STRING
	if type == TYPE_OBJECT and value == null:
		return TYPE_NIL
	return TYPE_ARRAY if type >= TYPE_PACKED_BYTE_ARRAY else type


static func _show(value: Variant) -> String:
	if _kind(value) in [TYPE_OBJECT, TYPE_ARRAY, TYPE_DICTIONARY]:
		return str(value)
	return var_to_str(value)
