extends Label
## Lies over the first level, which knows nothing of the menu, and says what the keys do.


func _init() -> void:
	text = "Click: move     Right-click: undo     N: new turn     M: menu"
	position = Vector2(64, 660)
	z_index = 1


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and event.keycode == KEY_M:
		get_tree().change_scene_to_file(DemoHud.MENU)
		queue_free()
