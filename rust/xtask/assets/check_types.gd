extends SceneTree
## Compiles each script named on the command line. The engine logs whatever is wrong with it.


func _initialize() -> void:
	for path in OS.get_cmdline_user_args():
		load("res://" + path)
	print("Type check complete")
	quit()
