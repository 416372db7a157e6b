extends "level_case.gd"


func test_the_crowd_keeps_moving_while_it_plans_and_then_crosses_and_comes_back() -> void:
	start("res://crowd/crowd.tscn")
	var before := Array(moves.get_unit_ids()).map(moves.get_unit_cell)
	check_eq(before.size(), 200)
	player.hold(KEY_SPACE, true)
	player.hold(KEY_SPACE, false)
	var poses := {}
	while level.job != null:
		poses[level.get_node("Walker").get_sprite(1).rotation] = true
		await get_tree().process_frame
	check(poses.size() > 1)
	await level.get_node("Walker").settled()
	for id in moves.get_unit_ids():
		check_eq(moves.get_unit_cell(id).x > 18, id in moves.get_team_units(0))
	check_sprites()
	await player.press(KEY_SPACE)
	check_eq(Array(moves.get_unit_ids()).map(moves.get_unit_cell), before)
