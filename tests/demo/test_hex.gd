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
	await player.click(level.cell_of(SCOUT))
	await player.click(PAST_THE_GUARD)
	check_eq(moves.unit_at(PAST_THE_GUARD), SCOUT)
	check_sprites()


func test_the_rule_key_cycles_to_exhaust_and_then_off() -> void:
	await player.press(KEY_R)
	await player.click(IN_THE_ZONE)
	check_has(moves.get_unit(SOLDIER), {"cell": IN_THE_ZONE, "ap": 0})
	await player.press(KEY_SPACE)
	await player.press(KEY_R)
	check_eq(level.get_node("Zones").cells, [])
	await player.click(PAST_THE_GUARD)
	check_eq(moves.unit_at(PAST_THE_GUARD), SOLDIER)


func test_reaching_the_flag_wins() -> void:
	await player.click(level.cell_of(SCOUT))
	await player.click(PAST_THE_GUARD)
	await player.press(KEY_SPACE)
	await player.click(Vector2i(12, 5))
	check("flag" in status(), status())
