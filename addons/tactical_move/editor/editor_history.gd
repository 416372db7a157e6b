@tool
extends RefCounted
## The editor's undo history.


static func manager() -> EditorUndoRedoManager:
	# In Godot 4.3 only a plugin can reach the history. The plugin need not be enabled.
	var plugin := EditorPlugin.new()
	var history := plugin.get_undo_redo()
	plugin.free()
	return history


## Sets some properties of an object, as one action that the editor can undo.
static func assign(object: Object, values: Dictionary, title: String) -> void:
	var history := manager()
	history.create_action(title)
	for property: StringName in values:
		history.add_do_property(object, property, values[property])
		history.add_undo_property(object, property, object.get(property))
	history.commit_action()
