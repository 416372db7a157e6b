extends "level_case.gd"

const SCOUT := 1
const ARCHER := 2
const LURKER := 4
const HIDEOUT := Vector2i(8, 5)


func _ready() -> void:
	start("res://fog/fog.tscn")


func test_nothing_gives_the_lurker_away() -> void:
	await player.hover(HIDEOUT)
	check_eq(
		[level.overlay.get_caption(), level.walker.get_sprite(LURKER).visible], ["4 AP", false]
	)


func test_an_ambush_stops_the_scout_for_good_and_the_archer_answers() -> void:
	await player.click(Vector2i(9, 5))
	check_has(moves.get_unit(SCOUT), {"cell": Vector2i(7, 5), "ap": 0})
	check_eq([status(), level.walker.get_sprite(LURKER).visible], ["Ambush!", true])
	await player.press(KEY_Z)
	check_eq(level.cell_of(SCOUT), Vector2i(7, 5))
	await player.click(level.cell_of(ARCHER))
	await player.click(Vector2i(5, 6))
	await player.click(HIDEOUT)
	check(not moves.get_unit(LURKER).ok)


func test_red_closes_in_and_is_seen() -> void:
	await player.press(KEY_SPACE)
	check(level.cell_of(LURKER) != HIDEOUT)
	for id in level.members(DemoUnit.Team.RED):
		check_eq(level.walker.get_sprite(id).visible, not moves.is_hidden(id, DemoUnit.Team.BLUE))
