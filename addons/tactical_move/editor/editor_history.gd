@tool
extends RefCounted
## The editor's undo history, reached by name because exports have no EditorInterface.


## The EditorUndoRedoManager, or null in Godot 4.3, where only plugins can reach it.
static func manager() -> Object:
	var editor := Engine.get_singleton(&"EditorInterface")
	return (
		editor.call(&"get_editor_undo_redo") if editor.has_method(&"get_editor_undo_redo") else null
	)


## Makes a change that was just made to a property undoable, and marks the scene as changed.
static func record(node: Node, property: StringName, before: Variant, title: String) -> void:
	var history := manager()
	if history == null:
		Engine.get_singleton(&"EditorInterface").call(&"mark_scene_as_unsaved")
		return
	history.call(&"create_action", title)
	history.call(&"add_do_property", node, property, node.get(property))
	history.call(&"add_undo_property", node, property, before)
	history.call(&"commit_action")
