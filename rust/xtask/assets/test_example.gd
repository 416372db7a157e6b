extends "res://tests/support/test_case.gd"
## Runs the example.gd beside it, which is a block from the README or the manual.

const ExampleScene := preload("res://tests/support/example_scene.gd")


func test_runs() -> void:
	var folder: String = get_script().resource_path.get_base_dir()
	var example := load(folder.path_join("example.gd")) as GDScript
	if not check(example != null and example.can_instantiate(), "the example must compile"):
		return
	var node: Node = example.new()
	ExampleScene.furnish(node)
	if "$Board" in example.source_code:
		ExampleScene.add_helper_nodes(node)
		# A script that takes the player's orders relies on the units of the tutorial's scene.
		if "$Cursor.accepted" in example.source_code:
			ExampleScene.add_unit_nodes(node)
	add_child(node)
	# The example's _ready() has this name so that it can be awaited to its end.
	if node.has_method("_example_ready"):
		await node.call("_example_ready")
	await get_tree().process_frame
