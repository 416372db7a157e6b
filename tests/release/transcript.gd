extends RefCounted
## Makes calls and notes their answers, in a form that keys added by later releases do not change.
##
## A Dictionary's kind is its call and its reason, as in "MoveTransaction.quote_move NO_PATH", or
## its place in another Dictionary. Of each kind, only the keys in [member pinned_keys] are noted.

## People read these, so only their type is pinned.
const PROSE := ["message", "warnings"]

## From each kind of Dictionary to the keys to note, and their types.
var pinned_keys := {}
## The same, for every key that was seen.
var seen_keys := {}
## What was asked, and the answers, in order.
var questions := PackedStringArray()
var answers := PackedStringArray()


func _init(keys := {}) -> void:
	pinned_keys = keys


## Calls a method, notes its answer and returns it.
func ask(object: Object, method: String, arguments := []) -> Variant:
	var answer: Variant = object.callv(method, arguments)
	note(object.get_class() + "." + method, answer)
	return answer


## Calls a method whose answer may change between releases, and notes only its keys and types.
func ask_shape(object: Object, method: String, arguments := []) -> Variant:
	var answer: Variant = object.callv(method, arguments)
	_text(object.get_class() + "." + method, answer)
	return answer


func note(question: String, answer: Variant) -> void:
	questions.append(question)
	answers.append(_text(question, answer))


## Three hexadecimal digits for each answer from [param first] on. A change of behaviour alters many
## answers, so short digests are enough to catch it.
func digests(first: int) -> String:
	var all := ""
	for index in range(first, answers.size()):
		all += answers[index].md5_text().left(3)
	return all


func _text(kind: String, value: Variant) -> String:
	if value is MovementField:
		return _field_text(value)
	if value is Dictionary:
		var is_record: bool = not (kind.ends_with("cost_overrides") or kind.ends_with("threat_map"))
		return (
			_record_text(kind, value) if is_record else _text(kind, [value.keys(), value.values()])
		)
	if value is Array and value.get_typed_builtin() != TYPE_VECTOR2I:
		return "[%s]" % ", ".join(value.map(func(item): return _text(kind, item)))
	if value is float:
		return "%.6f" % value
	return str(value)


func _record_text(place: String, record: Dictionary) -> String:
	var kind := ("%s %s" % [place, record.get("reason", "")]).strip_edges()
	var seen: Dictionary = seen_keys.get_or_add(kind, {})
	var pinned: Dictionary = pinned_keys.get(kind, {})
	var parts := PackedStringArray()
	for key: String in record:
		var types: Array = seen.get_or_add(key, [])
		if _type(record[key]) not in types:
			types.append(_type(record[key]))
			types.sort()
		var text := "" if key in PROSE else _text(kind + "." + key, record[key])
		if pinned.has(key):
			parts.append("%s: %s" % [key, text])
	parts.sort()
	return "%s {%s}" % [record.get("reason", ""), ", ".join(parts)]


func _field_text(field: MovementField) -> String:
	var parts := [field.get_board_revision(), field.get_cells(), field.get_costs()]
	for cell in field.get_cells():
		parts.append([field.get_path(cell), field.get_next_cells(cell), field.get_cost(cell)])
	return str(parts)


static func _type(value: Variant) -> String:
	if value is Array and value.is_typed():
		return "Array[%s]" % type_string(value.get_typed_builtin())
	return type_string(typeof(value))
