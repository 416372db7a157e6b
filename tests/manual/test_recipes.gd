extends "res://tests/support/test_case.gd"
## The recipes away from the open field: among walls, with a large unit, and under fog.

const ExampleScene := preload("res://tests/support/example_scene.gd")
const GIANT := 99


func test_no_recipe_fails_or_leaves_a_unit_in_a_wall() -> void:
	var recipes := _recipes_in("recipes.md") + _recipes_in("attacks.md")
	check(recipes.size() >= 8)
	for recipe: String in recipes:
		var script := GDScript.new()
		script.source_code = "extends Node2D\nfunc run():\n" + recipe.indent("\t")
		check_eq(script.reload(), OK)
		for number in 20:
			var level: Node = script.new()
			ExampleScene.furnish(level)
			ExampleScene.add_helper_nodes(level)
			level.get_node("Walker").free()
			add_child(level)
			var moves: MoveTransaction = level.get_node("Board").moves
			_roughen(moves, recipe, number)
			level.run()
			for id in moves.get_unit_ids():
				for cell: Vector2i in moves.get_unit(id).cells:
					check(moves.get_cell(cell).terrain != "wall", "%s in %s" % [cell, recipe])
			level.free()


## The cells that the recipe names stay open.
func _roughen(moves: MoveTransaction, recipe: String, number: int) -> void:
	var rng := RandomNumberGenerator.new()
	rng.seed = number
	moves.set_rules({"fog": true})
	moves.add_unit(GIANT, Vector2i(5, 2), 4, {"size": 2}, 1)
	for cell in moves.get_cells():
		if rng.randf() < 0.25 and moves.unit_at(cell) == 0 and not str(cell) in recipe:
			moves.set_cell(cell, "wall", -1)


## The examples that use the board node, without the lines that print answers for the open field.
func _recipes_in(page: String) -> Array:
	var path := OS.get_environment("TACTICAL_MOVE_ROOT").path_join("docs").path_join(page)
	var blocks := FileAccess.get_file_as_string(path).replace("\r", "").split("```gdscript\n")
	var prints := RegEx.create_from_string("(?m)^print.*$")
	var recipes := []
	for block in blocks.slice(1):
		if "$Board" in block:
			recipes.append(prints.sub(block.get_slice("```", 0), "", true))
	return recipes
