extends "level_case.gd"

const HERO := 1


func _ready() -> void:
	start("res://chasers/chasers.tscn")


func test_nothing_moves_until_the_hero_does_and_the_edge_stops_the_hero() -> void:
	var before := moves.state_hash()
	await _run(KEY_LEFT, Engine.get_process_frames, Engine.get_process_frames() + 4)
	check_eq(moves.state_hash(), before)


func test_chasers_surround_the_hero_without_sharing_a_cell() -> void:
	await _run(KEY_UP, moves.get_unit_cell.bind(HERO), Vector2i(0, 0))
	await player.until(_is_cornered)
	var taken := {}
	for id in moves.get_unit_ids():
		check(moves.get_cell(moves.get_unit_cell(id)).move_cost > 0)
		taken[moves.get_unit_cell(id)] = true
	check_eq(taken.size(), 7)


func test_the_flag_ends_the_chase() -> void:
	moves.place_unit(HERO, Vector2i(13, 4))
	await _run(KEY_RIGHT, status, "You escaped!")
	check_eq(moves.get_unit_cell(HERO), Vector2i(14, 4))


## Holds a key until [param probe] returns [param goal].
func _run(key: Key, probe: Callable, goal: Variant) -> void:
	player.hold(key, true)
	await player.until(func() -> bool: return probe.call() == goal)
	player.hold(key, false)


func _is_cornered() -> bool:
	return moves.unit_at(Vector2i(1, 0)) != 0 and moves.unit_at(Vector2i(0, 1)) != 0
