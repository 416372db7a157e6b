extends "board_case.gd"

var overlay := TacticalMoveOverlay.new()
var _draws := 0


class WithInit:
	extends TacticalMoveOverlay
	var captions := -1

	func _init() -> void:
		captions = 0

	func get_caption() -> String:
		captions += 1
		return super()


func _ready() -> void:
	moves.add_unit(1, Vector2i.ZERO, 5, {})
	overlay.board = board
	overlay.unit_id = 1
	overlay._view.draw.connect(func() -> void: _draws += 1)
	add_child(overlay)


func test_the_caption_is_the_price_or_the_refusal() -> void:
	overlay.show_route(Vector2i(3, 0))
	check_eq(overlay.get_caption(), "3 AP")
	check_eq(overlay.get_quote(), moves.quote_move_to(1, Vector2i(3, 0)))
	overlay.show_route(Vector2i(7, 0))
	check_eq(overlay.get_caption(), "Needs 7 AP; 5 available")
	overlay.hide_route()
	check_eq(overlay.get_caption(), "")
	check_eq(overlay.get_quote(), {})


func test_it_redraws_when_the_board_changes_and_only_then() -> void:
	overlay.show_route(Vector2i(3, 0))
	await frames(2)
	_draws = 0
	overlay.show_route(Vector2i(3, 0))
	await frames(2)
	check_eq(_draws, 0)
	moves.add_unit(2, Vector2i(3, 0), 5, {})
	await frames(2)
	check_eq(_draws, 1)
	check_eq(overlay.get_caption(), "Occupied")


func test_it_follows_a_board_that_another_thread_writes_to() -> void:
	overlay.show_route(Vector2i(3, 0))
	var churn := func() -> void:
		for count in 3000:
			moves.remove_unit(1)
			moves.undo()
	var thread := Thread.new()
	thread.start(churn)
	while thread.is_alive():
		await frames(1)
	thread.wait_to_finish()
	await frames(2)
	_draws = 0
	thread.start(moves.set_ap.bind(1, 1))
	thread.wait_to_finish()
	await frames(2)
	check_eq([_draws, overlay.get_caption()], [1, "Needs 3 AP; 1 available"])


func test_drawing_never_changes_the_board() -> void:
	overlay.show_costs = true
	overlay.show_owners = true
	for shape in 4:
		ground.tile_set.tile_shape = shape as TileSet.TileShape
		board.rebuild()
		check(moves.add_unit(1, Vector2i(3, 3), 5, {"size": 2}).ok)
		check(moves.get_reservation_table().claim(1, Vector2i(8, 3)).ok)
		var revision := moves.get_board_revision()
		for target: Vector2i in [Vector2i(3, 3), Vector2i(5, 3), Vector2i(-9, -9)]:
			overlay.show_route(target)
			await frames(2)
		check_eq(moves.get_board_revision(), revision)


func test_it_has_no_quote_once_its_unit_or_board_is_gone() -> void:
	overlay.show_route(Vector2i(3, 0))
	moves.remove_unit(1)
	await frames(2)
	check_eq(overlay.get_quote(), {})
	board.free()
	moves.undo()
	await frames(2)
	check_eq(overlay.get_quote(), {})
	overlay.board = null


func test_an_attack_shows_the_move_to_the_best_cell() -> void:
	moves.add_unit(2, Vector2i(6, 0), 5, {}, 1)
	overlay.show_attack(2)
	check_eq([overlay.get_caption(), overlay.get_quote().target_cell], ["Attack", Vector2i(5, 0)])
	overlay.attack = {"max_range": 3}
	check_eq(overlay.get_quote().target_cell, Vector2i(3, 0))
	overlay.show_attack(Vector2i(11, 7))
	check_eq(overlay.get_caption(), "Out of reach")
	moves.set_hidden(2, 0, true)
	overlay.show_attack(2)
	await frames(2)
	check_eq(overlay.get_quote().reason, "UNKNOWN_UNIT")
	logged(overlay.show_attack.bind("2"))
	logged(overlay.set.bind("threats", [2]))


func test_a_hover_draws_only_the_route_again() -> void:
	overlay.attack = {}
	await frames(2)
	var areas: Array = overlay._view._drawn_from[&"areas"]
	overlay.show_route(Vector2i(3, 0))
	await frames(2)
	check(is_same(overlay._view._drawn_from[&"areas"], areas))
	moves.set_unit_data(1, "hp", 3)
	await frames(2)
	check(is_same(overlay._view._drawn_from[&"areas"], areas), "No area depends on data")


func test_a_subclass_may_have_an_init_of_its_own() -> void:
	var own := WithInit.new()
	own.board = board
	own.unit_id = 1
	add_child(own)
	own.show_route(Vector2i(3, 0))
	await frames(2)
	check(own.captions > 0)


func test_a_trip_shows_its_turns_and_quotes_the_first() -> void:
	overlay.show_trip(Vector2i(11, 0))
	await frames(2)
	check_eq([overlay.get_caption(), overlay.get_quote().target_cell], ["3 turns", Vector2i(5, 0)])
	check_eq(overlay._view._turn_ends, [[Vector3i(5, 0, 0)], [Vector3i(10, 0, 0)]])


func test_a_drawn_path_and_waypoints_are_priced_as_given() -> void:
	var detour := [Vector2i.ZERO, Vector2i(0, 1), Vector2i(1, 1), Vector2i(1, 0)]
	overlay.show_path(detour)
	check_eq([overlay.get_caption(), overlay.get_quote().path], ["3 AP", detour])
	overlay.show_waypoints([Vector2i(0, 2), Vector2i(1, 0)])
	check_eq(overlay.get_caption(), "5 AP")
	check(moves.confirm_move(1, overlay.get_quote()).ok)
	overlay.show_waypoints([Vector2i(-5, 0)])
	check_has(overlay.get_quote(), {"cause": "off_map", "at_cell": Vector2i(-5, 0)})
	check_eq(overlay.get_caption(), "No path")
	overlay.show_path([Vector2i(1, 0), Vector2i(4, 4)])
	await frames(2)
	check("not next to" in overlay.get_caption())
	logged(overlay.show_path.bind(["junk"]))


func test_captions_are_translated() -> void:
	var german := Translation.new()
	german.locale = TranslationServer.get_locale()
	german.add_message("%d AP", "%d AP nötig")
	german.add_message("Needs %d AP; %d available", "%d AP nötig, %d übrig")
	TranslationServer.add_translation(german)
	for case: Array in [[3, "3 AP nötig"], [7, "7 AP nötig, 5 übrig"]]:
		overlay.show_route(Vector2i(case[0], 0))
		check_eq(overlay.get_caption(), case[1])
	TranslationServer.remove_translation(german)


func test_with_no_unit_the_danger_is_that_to_any_unit_of_the_team() -> void:
	for y in range(1, 8):
		moves.set_cell(Vector2i(3, y), "wall", -1)
	moves.add_unit(2, Vector2i(3, 0), 5, {})
	moves.add_unit(3, Vector2i(5, 0), 3, {}, 1)
	overlay.unit_id = 0
	overlay.threats = {"all": {}}
	await frames(2)
	var drawn: Array = overlay._view._layers[overlay._view.Order.DANGER][1]
	var behind_the_door := board.moves_3i.get_threats({"all": {}}, 2).get_cells()
	check_eq(drawn, behind_the_door.filter(func(cell): return cell.x != 3 or cell.z == 0))
	check(Vector3i(1, 0, 0) in drawn)
