extends "level_case.gd"

const SOLDIER := 1
const SCOUT := 2
const IN_THE_ZONE := Vector2i(5, 4)
const PAST_THE_GUARD := Vector2i(8, 4)


func _ready() -> void:
	start("res://hex/hex.tscn")


func test_a_zone_stops_the_soldier_but_not_the_scout() -> void:
	await player.click(PAST_THE_GUARD)
	check_eq(moves.unit_at(PAST_THE_GUARD), 0)
	await player.click(moves.get_unit_cell(SCOUT))
	await player.click(PAST_THE_GUARD)
	check_eq(moves.unit_at(PAST_THE_GUARD), SCOUT)
	check_sprites()


func test_the_rule_key_cycles_to_exhaust_and_then_off() -> void:
	await player.press(KEY_R)
	await player.click(IN_THE_ZONE)
	check_has(moves.get_unit(SOLDIER), {"cell": IN_THE_ZONE, "ap": 0})
	await player.press(KEY_SPACE)
	await player.press(KEY_R)
	check_eq(level.overlay._view._highlights[&"zones"][0], [])
	await player.click(PAST_THE_GUARD)
	check_eq(moves.unit_at(PAST_THE_GUARD), SOLDIER)


func test_reaching_the_flag_wins() -> void:
	await player.click(moves.get_unit_cell(SCOUT))
	await player.click(PAST_THE_GUARD)
	await player.press(KEY_SPACE)
	await player.click(Vector2i(12, 5))
	check("flag" in status(), status())


func test_the_road_is_cheap_and_bridges_the_river() -> void:
	check_eq(moves.get_steps(SOLDIER, Vector2i(6, 8))[Vector2i(7, 8)], 512)
	check_eq(moves.get_steps(SOLDIER, Vector2i(6, 9))[Vector2i(7, 9)], 3 * 1024)


func test_the_trader_blocks_and_has_no_zone() -> void:
	moves.place_unit(SOLDIER, Vector2i(8, 6))
	var through := [Vector2i(8, 6), Vector2i(8, 7), Vector2i(9, 7)]
	check_has(moves.quote_move(SOLDIER, through), {"reason": "PATH_BLOCKED", "cause": "unit"})
	check(Vector2i(9, 7) not in level.overlay._view._highlights[&"zones"][0])


func test_an_undo_takes_back_a_go_to_order() -> void:
	var before := moves.state_hash()
	await player.click(Vector2i(13, 9))
	await player.press(KEY_Z)
	check_eq(moves.state_hash(), before)


func test_a_go_to_order_carries_on_each_turn_and_arrives_when_it_said() -> void:
	var far := Vector2i(13, 9)
	await player.hover(far)
	var turns: int = level.overlay.get_caption().to_int()
	check(turns > 2, level.overlay.get_caption())
	await player.click(far)
	for turn in turns - 1:
		check_eq(moves.unit_at(far), 0)
		await player.press(KEY_SPACE)
	check_eq(moves.unit_at(far), SOLDIER)
	check_sprites()
