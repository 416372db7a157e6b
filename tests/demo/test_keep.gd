extends "res://tests/support/test_case.gd"

const Player := preload("res://tour/player.gd")
const JUMPER := 1
const HEAVY := 2
const FLYER := 3
const SENTRY := 4

var player := Player.new()
var keep: DemoKeep = load("res://keep/keep.tscn").instantiate()


func _ready() -> void:
	add_child(player)
	add_child(keep)
	keep.walker.seconds_per_step = 0.0
	player.take_over(keep)


func test_each_piece_has_its_own_way_up() -> void:
	var ledge := Vector2i(4, 5)
	var routes := {}
	for id: int in [JUMPER, HEAVY, FLYER]:
		await player.click(_cell_of(id))
		await player.hover(ledge)
		routes[id] = keep.overlay.get_quote().path
	check_eq(routes[JUMPER].size(), 5, "straight up the cliff")
	check(Vector2i(3, 6) in routes[HEAVY], "by the ramp")
	check(routes[FLYER].any(func(cell): return keep.moves.get_cell(cell).terrain == "water"))


func test_a_move_can_be_undone_unless_it_finds_the_sentry() -> void:
	var piece := keep.walker.get_sprite(JUMPER)
	await player.click(Vector2i(5, 7))
	check_eq(piece.global_position, keep.board.cell_to_global(Vector2i(5, 7)))
	await player.press(KEY_Z)
	check_eq(piece.global_position, keep.board.cell_to_global(Vector2i(6, 7)))
	check(not keep.walker.get_sprite(SENTRY).visible)
	await player.click(Vector2i(4, 5))
	await player.press(KEY_Z)
	check(keep.walker.get_sprite(SENTRY).visible and "revealed" in keep.hud.status.text)


func test_a_click_on_the_golems_head_selects_the_golem() -> void:
	await player.click(_cell_of(JUMPER))
	var head := keep.walker.get_sprite(HEAVY).global_position + Vector3.UP * 0.9
	await player.click_at(get_viewport().get_camera_3d().unproject_position(head))
	check_eq([keep.overlay.unit_id, _cell_of(JUMPER)], [HEAVY, Vector2i(6, 7)])


func test_all_three_on_top_wins() -> void:
	for id: int in [HEAVY, JUMPER, FLYER]:
		var goal := Vector2i(0, id - 1)
		await player.click(_cell_of(id))
		for turn in 8:
			if _cell_of(id) != goal:
				await player.press(KEY_SPACE)
				await player.click(keep.moves.quote_move_toward(id, goal).target_cell)
	check_eq(keep.hud.status.text, "All three hold the keep!")


func _cell_of(id: int) -> Vector2i:
	return keep.moves.get_unit(id).cell
