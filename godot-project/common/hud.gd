class_name DemoHud
extends CanvasLayer
## The title, status line, legend, help and buttons around a level.

@export var title := ""
@export_multiline var help := ""

@onready var legend: DemoLegend = %Legend
@onready var status: Label = %Status


func _ready() -> void:
	%Title.text = title
	%Help.text = help


## Adds a button that [param key] also presses.
func add_button(text: String, key: Key, action: Callable) -> void:
	var press := InputEventKey.new()
	press.keycode = key
	var button := Button.new()
	button.text = "%s (%s)" % [text, OS.get_keycode_string(key)]
	button.shortcut = Shortcut.new()
	button.shortcut.events = [press]
	button.shortcut_in_tooltip = false
	button.focus_mode = Control.FOCUS_NONE
	button.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	button.pressed.connect(action)
	%Buttons.add_child(button)
