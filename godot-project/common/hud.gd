class_name DemoHud
extends CanvasLayer
## The title, status line, legend, help and buttons around a level.
##
## The demo uses no Container: Debian's 4.6 release template logs errors whenever it frees one.

const MENU := "res://menu/menu.tscn"
const BUTTON_SIZE := Vector2(128, 34)
const BUTTON_PITCH := Vector2(132, 38)

@export var title := ""
@export_multiline var help := ""

@onready var legend: DemoLegend = %Legend
@onready var status: Label = %Status


func _ready() -> void:
	%Title.text = title
	%Help.text = help


## Adds a button that [param key] also presses. Buttons fill two columns.
func add_button(text: String, key: Key, action: Callable) -> void:
	var press := InputEventKey.new()
	press.keycode = key
	var button := Button.new()
	button.text = "%s (%s)" % [text, OS.get_keycode_string(key)]
	button.shortcut = Shortcut.new()
	button.shortcut.events = [press]
	button.shortcut_in_tooltip = false
	button.focus_mode = Control.FOCUS_NONE
	button.pressed.connect(action)
	var index := %Buttons.get_child_count()
	%Buttons.add_child(button)
	button.position = Vector2(index % 2, floori(index / 2.0)) * BUTTON_PITCH
	button.size = BUTTON_SIZE


## A level that has been copied into another project has no menu to go back to.
func add_menu_button() -> void:
	if ResourceLoader.exists(MENU):
		add_button("Menu", KEY_M, get_tree().change_scene_to_file.bind(MENU))


## Shows a refusal's own message, or else [param success].
func report(result: Dictionary, success := "") -> void:
	status.text = result.get("message", success)


## Writes over the middle of the map. Empty text takes the banner away.
func show_banner(text: String) -> void:
	%Banner.text = text
	%Banner.visible = not text.is_empty()
