extends RefCounted
## The classes' methods, signals, properties and constants, as GDScript sees them.

const NATIVE := [
	"MoveTransaction",
	"ReservationTable",
	"MovementField",
	"MovementProfile",
	"MovementRules",
	"TerrainMapping",
]
const SCRIPTED := ["MoveReason", "TacticalMoveBoard", "TacticalMoveOverlay", "TacticalMoveWalker"]


## From the name of each public member to its description. That of a method or a signal is a list:
## what it returns, and then its arguments.
static func describe() -> Dictionary:
	var members := {}
	for title: String in NATIVE:
		members[title] = "extends " + ClassDB.get_parent_class(title)
		var object: Object = ClassDB.instantiate(title)
		_add_calls(members, title + ".%s()", ClassDB.class_get_method_list(title, true))
		_add_calls(members, title + ".%s signal", ClassDB.class_get_signal_list(title, true))
		_add_properties(members, title, ClassDB.class_get_property_list(title, true), object)
		for constant in ClassDB.class_get_integer_constant_list(title, true):
			members[title + "." + constant] = str(
				ClassDB.class_get_integer_constant(title, constant)
			)
	for entry in ProjectSettings.get_global_class_list():
		if entry["class"] in SCRIPTED:
			_add_script(members, entry["class"], load(entry.path))
	return members


## Whether a program written against the [param released] description works with [param current].
## A method may gain optional arguments, and an argument may come to take any Variant.
static func keeps(released: Variant, current: Variant) -> bool:
	if released is String or current is not Array:
		return current is String and current == released
	if current.size() < released.size() or current[0] != released[0]:
		return false
	for index in range(1, current.size()):
		var argument: String = current[index]
		if index >= released.size():
			if " = " not in argument:
				return false
		elif argument not in [released[index], _widened(released[index])]:
			return false
	return true


static func _widened(argument: String) -> String:
	return argument.replace(": " + argument.get_slice(" ", 1), ": Variant")


static func _add_script(members: Dictionary, title: String, script: Script) -> void:
	members[title] = "extends " + script.get_instance_base_type()
	var object: Object = script.new()
	_add_calls(members, title + ".%s()", script.get_script_method_list())
	_add_calls(members, title + ".%s signal", script.get_script_signal_list())
	_add_properties(members, title, script.get_script_property_list(), object)
	var constants := script.get_script_constant_map()
	for constant: String in constants:
		if not constant.begins_with("_"):
			members[title + "." + constant] = str(constants[constant])
	if object is Node:
		object.free()


static func _add_calls(members: Dictionary, pattern: String, calls: Array) -> void:
	for method: Dictionary in calls:
		if method.name[0] in "_@":
			continue
		var is_static: bool = method.flags & METHOD_FLAG_STATIC
		var parts := [("static " if is_static else "") + _type(method["return"])]
		var required: int = method.args.size() - method.default_args.size()
		for index: int in method.args.size():
			var text := "%s: %s" % [method.args[index].name, _type(method.args[index])]
			if index >= required:
				text += " = " + _value(method.default_args[index - required])
			parts.append(text)
		members[pattern % method.name] = parts


static func _add_properties(members: Dictionary, title: String, list: Array, fresh: Object) -> void:
	var headings := PROPERTY_USAGE_CATEGORY | PROPERTY_USAGE_GROUP
	for property: Dictionary in list:
		if not (property.usage & headings or property.name.begins_with("_")):
			var default := _value(fresh.get(property.name))
			members[title + "." + property.name] = "%s = %s" % [_type(property), default]


static func _type(info: Dictionary) -> String:
	if info.type == TYPE_NIL:
		return "Variant" if info.usage & PROPERTY_USAGE_NIL_IS_VARIANT else "void"
	if info.type == TYPE_OBJECT:
		return info["class_name"]
	if info.type == TYPE_ARRAY and info.hint == PROPERTY_HINT_ARRAY_TYPE:
		return "Array[%s]" % info.hint_string
	return type_string(info.type)


## A value as text that is the same in every version of Godot.
static func _value(value: Variant) -> String:
	match typeof(value):
		TYPE_NIL, TYPE_OBJECT:
			return value.get_class() if value else "null"
		TYPE_FLOAT:
			return "%.6f" % value
		TYPE_COLOR:
			return value.to_html()
	return JSON.stringify(value)
