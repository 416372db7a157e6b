extends "editor_case.gd"
## With no cache of help pages, the editor loads every script and its preloads on another thread.

const HELP_CACHE := ".godot/editor/editor_script_doc_cache.res"
const SETTINGS := 'config_version=5\n[application]\nrun/main_scene="res://level.tscn"\n'
## The open scene must not use it, or the main thread would load it first.
const SCRIPT := """class_name Level
extends Node2D
## A comment, so that the editor has help to build.

const PROFILE := preload("res://resources/profile.tres")
const RULES := preload("res://resources/rules.tres")
const MAPPING := preload("res://resources/mapping.tres")
"""
## A game's own scripts on our nodes, which are not tool scripts as ours are.
const SUBCLASSES := ["Board", "Overlay", "Walker", "Board3D", "Overlay3D", "Walker3D"]
const SCENE := """[gd_scene format=3]
[ext_resource type="Script" path="res://{addon}/tactical_move_board.gd" id="2"]
[ext_resource type="Script" path="res://{addon}/tactical_move_overlay.gd" id="3"]
[ext_resource type="Script" path="res://{addon}/tactical_move_walker.gd" id="4"]
[ext_resource type="Script" path="res://{addon}/tactical_move_board_3d.gd" id="board_3d"]
[ext_resource type="Script" path="res://{addon}/tactical_move_overlay_3d.gd" id="overlay_3d"]
[ext_resource type="Script" path="res://{addon}/tactical_move_walker_3d.gd" id="walker_3d"]
[sub_resource type="MovementRules" id="5"]
[sub_resource type="TerrainMapping" id="6"]
[node name="Level" type="Node2D"]
[node name="Ground" type="TileMapLayer" parent="."]
[node name="Board" type="Node" parent="." node_paths=PackedStringArray("layers")]
script = ExtResource("2")
layers = [NodePath("../Ground")]
mapping = SubResource("6")
rules = SubResource("5")
[node name="Overlay" type="Node2D" parent="." node_paths=PackedStringArray("board")]
script = ExtResource("3")
board = NodePath("../Board")
[node name="Walker" type="Node" parent="." node_paths=PackedStringArray("board")]
script = ExtResource("4")
board = NodePath("../Board")

[node name="GridMap" type="GridMap" parent="."]

[node name="Board3D" type="Node" parent="." node_paths=PackedStringArray("grid_map")]
script = ExtResource("board_3d")
grid_map = NodePath("../GridMap")

[node name="Overlay3D" type="Node3D" parent="." node_paths=PackedStringArray("board")]
script = ExtResource("overlay_3d")
board = NodePath("../Board3D")

[node name="Walker3D" type="Node" parent="." node_paths=PackedStringArray("board")]
script = ExtResource("walker_3d")
board = NodePath("../Board3D")
"""


func test_the_editor_opens_a_project_that_preloads_each_resource() -> void:
	var addon := "addons/tactical_move"
	copy("res://" + addon, addon)
	for file: String in ["profile.tres", "rules.tres", "mapping.tres"]:
		write(
			"resources/" + file,
			FileAccess.get_file_as_string("res://tests/saves/version_1/" + file)
		)
	write("project.godot", SETTINGS)
	write("level.gd", SCRIPT)
	write("level.tscn", SCENE.format({"addon": addon}))
	# The first launch also scans the files, on the main thread, which can get to a script first.
	for launch in 2:
		DirAccess.remove_absolute(project.path_join(HELP_CACHE))
		if not await run_editor(["res://level.tscn", "--quit-after", "90"]):
			return
		# Older versions of Godot keep no such cache.
		if Engine.get_version_info().hex >= 0x040500:
			check(FileAccess.file_exists(project.path_join(HELP_CACHE)), "every script was loaded")


func test_the_editor_opens_a_scene_whose_nodes_have_a_games_own_scripts() -> void:
	copy("res://addons/tactical_move", "addons/tactical_move")
	var files := []
	for node: String in SUBCLASSES:
		files.append("own/tactical_move_%s.gd" % node.replace("3D", "_3d").to_lower())
		write(files[-1], "extends TacticalMove%s\n" % node)
	write("project.godot", SETTINGS)
	var scene := SCENE.format({"addon": "own"})
	write("level.tscn", scene)
	check(files.all(func(file: String): return file in scene))
	await run_editor(["--quit-after", "90"])
	await run_editor(["res://level.tscn", "--quit-after", "90"])
