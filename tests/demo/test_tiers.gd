extends "level_case.gd"

const SOLDIER := 1
const SCOUT := 2
const LEDGE := Vector2i(5, 6)


func _ready() -> void:
	start("res://tiers/tiers.tscn")


func test_the_scout_jumps_where_the_soldier_takes_the_ramp() -> void:
	await player.hover(LEDGE)
	check(Vector2i(3, 7) in level.overlay.get_quote().path, "by the ramp")
	await player.click(moves.get_unit_cell(SCOUT))
	await player.click(LEDGE)
	check_has(moves.get_unit(SCOUT), {"cell": LEDGE, "ap": 3})
	check_sprites()


func test_every_cell_is_picked_where_it_is_drawn() -> void:
	for cell in moves.get_cells():
		check_eq(
			level.get_node("Board").global_to_cell(level.get_node("Board").cell_to_global(cell)),
			cell
		)


func test_reaching_the_top_wins() -> void:
	for id: int in [SOLDIER, SCOUT]:
		var goal := Vector2i(0, id - 1)
		await player.click(moves.get_unit_cell(id))
		for turn in 5:
			if moves.get_unit_cell(id) != goal:
				await player.press(KEY_SPACE)
				await player.click(moves.quote_move_toward(id, goal).target_cell)
	check_eq(status(), "Both have reached the top!")
	check_sprites()
