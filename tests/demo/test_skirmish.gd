extends "level_case.gd"

const SOLDIER := 1
const GATEKEEPER := 2
const FLYER := 3
const GOLEM := 4
const RED_SOLDIER := 5
const HOME := Vector2i(4, 6)
const DOOR := Vector2i(4, 2)
const SAVE_PATH := "user://test_skirmish.json"


func _ready() -> void:
	start("res://skirmish/skirmish.tscn")
	level.set("save_path", SAVE_PATH)


func test_hover_shows_the_price_or_the_refusal_and_changes_nothing() -> void:
	var revision := moves.get_board_revision()
	await player.hover(Vector2i(7, 6))
	check_eq(level.overlay.get_caption(), "5 AP")
	await player.hover(Vector2i(9, 6))
	check_eq(level.overlay.get_caption(), "Needs 7 AP; 5 available")
	await player.hover(Vector2i(17, 3))
	check_eq(level.overlay.get_caption(), "", "over the side panel")
	check_eq(moves.get_board_revision(), revision)


func test_click_confirms_and_keys_undo_and_redo() -> void:
	check(not moves.can_undo())
	await player.click(Vector2i(6, 6))
	check_has(moves.get_unit(SOLDIER), {"cell": Vector2i(6, 6), "ap": 1})
	check_sprites()
	await player.press(KEY_Z)
	check_has(moves.get_unit(SOLDIER), {"cell": HOME, "ap": 5})
	check_sprites()
	await player.press(KEY_Y)
	check_has(moves.get_unit(SOLDIER), {"cell": Vector2i(6, 6), "ap": 1})
	check_sprites()


func test_a_click_too_far_away_is_refused() -> void:
	await player.click(Vector2i(9, 6))
	check_eq(status(), "Needs 7 AP; 5 available")
	check(not moves.can_undo())


func test_a_second_unit_is_refused_the_first_ones_cell() -> void:
	await player.click(level.cell_of(FLYER))
	await player.hover(HOME)
	check_eq(level.overlay.get_caption(), "Occupied")
	await player.click(HOME, MOUSE_BUTTON_RIGHT)
	check("occupied" in status(), status())
	check(not moves.can_undo())


func test_only_the_flyer_crosses_water() -> void:
	var water := Vector2i(8, 5)
	moves.place_unit(FLYER, Vector2i(6, 5))
	await player.click(water)
	check_eq(moves.unit_at(water), 0)
	await player.click(level.cell_of(FLYER))
	await player.click(water)
	check_has(moves.get_unit(FLYER), {"cell": water, "ap": 4})


func test_the_golem_is_selected_by_any_cell_and_moves_all_four() -> void:
	await player.click(Vector2i(2, 8))
	await player.click(Vector2i(2, 7))
	var cells := [Vector2i(2, 7), Vector2i(3, 7), Vector2i(2, 8), Vector2i(3, 8)]
	check_eq(moves.get_unit(GOLEM).cells, cells)
	check_sprites()


func test_the_golem_fits_the_wide_bridge_but_not_the_narrow_one() -> void:
	moves.place_unit(SOLDIER, Vector2i(0, 5))
	check(not moves.find_path(level.cell_of(GOLEM), Vector2i(8, 6), GOLEM).is_empty())
	check(moves.find_path(level.cell_of(GOLEM), Vector2i(8, 2), GOLEM).is_empty())


func test_the_door_opens_only_from_beside_it_and_undo_shuts_it() -> void:
	await player.click(DOOR)
	check(moves.get_cell(DOOR).blocked)
	await player.click(level.cell_of(GATEKEEPER))
	await player.click(DOOR)
	check_eq(level.get_node("Door").frame, 1)
	await player.click(DOOR + Vector2i.RIGHT)
	check_has(moves.get_unit(GATEKEEPER), {"cell": DOOR + Vector2i.RIGHT, "ap": 2})
	await player.press(KEY_Z)
	await player.press(KEY_Z)
	check(moves.get_cell(DOOR).blocked)
	check_eq(level.get_node("Door").frame, 0)


func test_a_strike_removes_an_enemy_until_it_is_undone() -> void:
	moves.place_unit(RED_SOLDIER, HOME + Vector2i.RIGHT)
	await player.click(HOME + Vector2i.RIGHT)
	check(not moves.get_unit(RED_SOLDIER).ok)
	check_eq(moves.get_unit(SOLDIER).ap, 0)
	check_sprites()
	await player.press(KEY_Z)
	check_eq(moves.unit_at(HOME + Vector2i.RIGHT), RED_SOLDIER)
	check_sprites()


func test_nobody_strikes_through_a_thin_wall() -> void:
	moves.place_unit(RED_SOLDIER, HOME + Vector2i.RIGHT)
	moves.set_edge_blocked(HOME, HOME + Vector2i.RIGHT, true)
	await player.click(HOME + Vector2i.RIGHT)
	check(moves.get_unit(RED_SOLDIER).ok)


func test_the_threats_key_shows_reds_reach() -> void:
	await player.press(KEY_T)
	check(RED_SOLDIER in level.overlay.threats.get_attackers(level.cell_of(RED_SOLDIER)))


func test_no_group_is_open_while_red_walks() -> void:
	player.hold(KEY_SPACE, true)
	player.hold(KEY_SPACE, false)
	check(level.busy and moves.can_undo())
	await player.until(func(): return not level.busy)


func test_red_approaches_and_one_undo_takes_it_back() -> void:
	await player.click(Vector2i(5, 6))
	var before := moves.state_hash()
	await player.press(KEY_SPACE)
	check(level.cell_of(RED_SOLDIER).x < 13)
	check_eq(moves.get_unit(SOLDIER).ap, 5)
	check_sprites()
	await player.press(KEY_Z)
	check_eq(moves.state_hash(), before)


func test_red_strikes_the_selected_unit_and_play_goes_on() -> void:
	moves.place_unit(SOLDIER, Vector2i(11, 6))
	await player.press(KEY_SPACE)
	check(not moves.get_unit(SOLDIER).ok)
	check_sprites()
	await player.click(Vector2i(5, 7))
	await player.click(level.cell_of(FLYER))
	check_eq(level.overlay.unit_id, FLYER)


func test_keys_do_nothing_while_a_unit_walks() -> void:
	level.walker.seconds_per_step = 1000.0
	player.click(Vector2i(5, 6))
	player.hold(KEY_Z, true)
	player.hold(KEY_Z, false)
	check_eq(level.cell_of(SOLDIER), Vector2i(5, 6))
	level.walker.seconds_per_step = 0.0
	await player.hover(HOME)
	await player.press(KEY_Z)
	check_eq(level.cell_of(SOLDIER), HOME)


func test_load_restores_the_save() -> void:
	await player.press(KEY_L)
	check_eq(status(), "Nothing has been saved yet.")
	await player.click(Vector2i(5, 7))
	await player.press(KEY_S)
	var saved := moves.state_hash()
	await player.press(KEY_SPACE)
	check(moves.state_hash() != saved)
	await player.press(KEY_L)
	check_eq(moves.state_hash(), saved)
	check_sprites()
	DirAccess.remove_absolute(SAVE_PATH)
