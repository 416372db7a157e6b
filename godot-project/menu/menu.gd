extends Control
## The first screen. Each button names its level in its "scene" metadata.

const Tour := preload("res://tour/tour.gd")
const WayBack := preload("way_back.gd")


func _ready() -> void:
	for button: Button in %Levels.get_children():
		button.pressed.connect(get_tree().change_scene_to_file.bind(button.get_meta("scene")))
	var root := get_tree().root
	%Levels/FirstMove.pressed.connect(func() -> void: root.add_child(WayBack.new()))
	%Levels/FirstMove.grab_focus()
	# The tour outlives this scene, and comes back to it between levels.
	if "--tour" in OS.get_cmdline_user_args() and not root.has_node("Tour"):
		_start_tour.call_deferred()


func _start_tour() -> void:
	var tour := Tour.new()
	tour.name = "Tour"
	get_tree().root.add_child(tour)
	tour.play_and_quit()
