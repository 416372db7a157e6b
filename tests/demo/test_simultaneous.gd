extends "level_case.gd"

const SOLDIER := 1
const FLYER := 3


func test_orders_wait_for_the_end_of_the_turn_and_undo_as_one() -> void:
	start("res://simultaneous/orders.tscn")
	var before := moves.state_hash()
	await player.click(Vector2i(1, 4))
	check_eq(moves.state_hash(), before)
	await player.press(KEY_SPACE)
	check_has(moves.get_unit(SOLDIER), {"cell": Vector2i(1, 4), "ap": 5})
	check_eq(level.get("paths"), {})
	check_sprites()
	await player.press(KEY_Z)
	check_eq(moves.state_hash(), before)


func test_the_faster_unit_wins_a_contested_cell() -> void:
	start("res://simultaneous/orders.tscn")
	var contested := Vector2i(1, 4)
	moves.place_unit(FLYER, Vector2i(1, 2))
	await player.click(contested)
	await player.click(moves.get_unit_cell(FLYER))
	await player.click(contested)
	await player.press(KEY_SPACE)
	check_eq(moves.get_unit_cell(FLYER), contested)
	check_eq(moves.get_unit_cell(SOLDIER), Vector2i(2, 4))
	check_sprites()


func test_the_crowd_keeps_moving_while_it_plans_and_then_crosses_and_comes_back() -> void:
	start("res://simultaneous/crowd.tscn")
	var before := Array(moves.get_unit_ids()).map(moves.get_unit_cell)
	check_eq(before.size(), 200)
	player.hold(KEY_SPACE, true)
	player.hold(KEY_SPACE, false)
	var poses := {}
	while level.busy:
		poses[level.walker.get_sprite(1).rotation] = true
		await get_tree().process_frame
	check(poses.size() > 1)
	for id in moves.get_unit_ids():
		check_eq(moves.get_unit_cell(id).x > 18, id in moves.get_team_units(DemoUnit.Team.BLUE))
	check_sprites()
	await player.press(KEY_SPACE)
	check_eq(Array(moves.get_unit_ids()).map(moves.get_unit_cell), before)
