extends "res://tests/support/test_case.gd"

const ChildGodot := preload("res://tests/support/child_godot.gd")
const GodotProcess := preload("res://tests/support/godot_process.gd")
const KeepPlayer := preload("keep_player.gd")
const SCOUT := 1
const SOLDIER := 2
const GOLEM := 3
const PORTER := 4
const SENTRY := 5

var player := KeepPlayer.new()
var moves: MoveTransaction3i:
	get:
		return player.moves


func _init() -> void:
	add_child(player)


func test_it_is_won_in_a_window() -> void:
	var display: Variant = GodotProcess.display_prefix(self)
	if display != null:
		var settings := {"folder": OS.get_environment("TACTICAL_MOVE_PICTURES")}
		var script := "res://tests/demo/children/keep.gd"
		var child := ChildGodot.new(script, settings, display, GodotProcess.WINDOWED)
		check_has(await child.finish(self), {"banner": "Victory"})


func test_the_golem_takes_no_ladder_and_no_window_and_passes_under_the_bridge() -> void:
	await player.start(self)
	for step: Array in [
		[Vector3i(11, 0, 4), Vector3i(11, 2, 3)], [Vector3i(6, 0, 6), Vector3i(6, 0, 5)]
	]:
		check_eq(
			[SCOUT, GOLEM].map(func(id): return step[1] in moves.get_steps(id, step[0])),
			[true, false]
		)
	check(Vector3i(9, 0, 3) in moves.find_path(Vector3i(9, 0, 4), Vector3i(9, 0, 2), GOLEM))
	check(not moves.find_path(Vector3i(5, 0, 3), Vector3i(3, 4, 3), GOLEM).is_empty(), "the stairs")


func test_the_blast_opens_the_wall_and_hurts_only_its_own_floor() -> void:
	await player.start(self)
	moves.place_unit(GOLEM, Vector3i(8, 0, 4))
	moves.place_unit(PORTER, Vector3i(7, 0, 3))
	moves.place_unit(SENTRY, Vector3i(7, 2, 4))
	await player.scene.walker.settled()
	await player.choose(Vector3i(8, 0, 4))
	await player.press(KEY_O)
	check_eq([moves.has_unit(PORTER), moves.get_unit_data(SENTRY, "hp")], [false, 6])
	check(player.scene.get_node("Fixtures/EastCrack").size.y < 0.1)
	await player.choose(Vector3i(7, 0, 4))
	check_eq([moves.get_unit_cell(GOLEM), player.scene.board.top_level], [Vector3i(7, 0, 4), 1])


func test_overwatch_fires_once_at_no_cost_in_ap_and_cover_halves_a_shot() -> void:
	await player.start(self)
	moves.place_unit(SENTRY, Vector3i(13, 0, 5))
	moves.set_unit_data(SENTRY, "watching", true)
	await player.scene.walker.settled()
	var price: int = moves.quote_move_to(SCOUT, Vector3i(11, 0, 8)).required_ap
	await player.choose(Vector3i(11, 0, 8))
	check_has(
		moves.get_unit(SCOUT), {"cell": Vector3i(11, 0, 8), "ap": 8 - price, "data": {"hp": 6}}
	)
	check(player.scene.has_cover(Vector3i(7, 0, 8), Vector3i(7, 0, 6)))
	check(not player.scene.has_cover(Vector3i(7, 0, 8), Vector3i(7, 0, 10)))
	check(player.scene.has_cover(Vector3i(7, 4, 3), Vector3i(11, 2, 3)), "a parapet")
	check(not player.scene.has_cover(Vector3i(7, 2, 3), Vector3i(3, 2, 3)))


func test_a_door_looks_as_the_player_last_saw_it() -> void:
	await player.start(self)
	moves.set_edge_blocked(Vector3i(6, 0, 0), Vector3i(6, 0, 1), false)
	moves.set_edge_blocked(Vector3i(4, 0, 6), Vector3i(4, 0, 5), false)
	await player.scene.walker.settled()
	var is_open := func(door): return player.scene.get_node("Fixtures/" + door).size.y < 0.1
	check_eq(["NorthDoor", "SouthDoor"].map(is_open), [false, true])
