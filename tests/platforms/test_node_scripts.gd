extends "res://tests/support/test_case.gd"
## The platforms' engines lack modules and the advanced Controls, as a trimmed export template does.

const ADDON := "res://addons/tactical_move"


func test_every_helper_node_compiles() -> void:
	var files := Array(DirAccess.get_files_at(ADDON))
	var scripts := files.filter(func(file): return file.ends_with(".gd"))
	check(scripts.size() > 7)
	for file: String in scripts:
		check(load(ADDON.path_join(file)).can_instantiate(), file)
