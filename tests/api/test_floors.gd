extends "res://tests/support/test_case.gd"
## A yard of 7 x 3, with a deck on level 2 over its last four columns. A step on level 1 at (2, 0)
## leads up to the deck.

const Boards := preload("res://tests/support/boards.gd")
const UNDER := Vector3i(5, 0, 1)
const OVER := Vector3i(5, 2, 1)

var flat := MoveTransaction.new()
var moves := flat.as_3i()


func _ready() -> void:
	var cells := {Vector3i(2, 1, 0): {"base": -1}}
	for index in 21:
		var column := Vector3i(index % 7, 0, floori(index / 7.0))
		cells[column] = {"terrain": "grass"}
		if column.x > 2:
			cells[column + 2 * Vector3i.UP] = {"terrain": "deck"}
	cells.erase(Vector3i(2, 0, 0))
	check(flat.setup(cells).ok)
	moves.add_unit(1, Vector3i.ZERO, 9, {})


func test_a_unit_walks_under_a_deck_and_over_it() -> void:
	check_eq(moves.get_column(UNDER), [UNDER, OVER])
	check_has(moves.get_cell(OVER), {"cell": OVER, "base": 1, "height": 2})
	var reach := moves.movement_range(1)
	check_eq([UNDER, OVER].map(reach.has_cell), [true, true])
	var quote := moves.quote_move_to(1, OVER)
	check_eq(quote.path.slice(1, 4), [Vector3i(1, 0, 0), Vector3i(2, 1, 0), Vector3i(3, 2, 0)])
	check_has(moves.confirm_move(1, quote), {"ok": true, "remaining_ap": 3})
	check(moves.add_unit(2, UNDER, 3, {}, 1).ok)
	check_eq(
		[moves.has_sight(UNDER, OVER), moves.can_strike(2, 1, {"min_range": 0})], [false, false]
	)
	check_eq(moves.get_reservation_table().reserved_by(UNDER), 2)


func test_a_tall_unit_stays_out_from_under_the_deck() -> void:
	moves.set_profile(1, {"headroom": 1.5})
	var reach := moves.movement_range(1)
	check_eq([UNDER, OVER].map(reach.has_cell), [false, true])
	check_has(moves.place_unit(1, UNDER), {"cause": "no_headroom", "at_cell": UNDER})
	check("(5, 0, 1)" in moves.place_unit(1, UNDER).message)
	check(moves.erase_cell(OVER).ok and moves.place_unit(1, UNDER).ok)
	check_eq(moves.erase_cell(UNDER).reason, MoveReason.TARGET_OCCUPIED)


func test_a_profile_decides_who_climbs_a_ladder() -> void:
	moves.place_unit(1, UNDER)
	check(moves.add_link(UNDER, OVER, 2, "ladder").ok)
	check_eq(moves.get_links(UNDER), [{"to_cell": OVER, "move_cost": 2, "terrain": "ladder"}])
	var prices := [{}, {"cost_overrides": {"ladder": 0}}, {"blocked_terrains": ["Ladder"]}].map(
		func(profile): return moves.path_cost([UNDER, OVER], profile)
	)
	check_eq(prices, [2 * MoveTransaction.COST_ONE, 0, MoveTransaction.BLOCKED_COST])


func test_a_thin_wall_belongs_to_the_higher_floor_and_outlives_a_larger_map() -> void:
	var rail := [Vector3i(3, 2, 2), Vector3i(2, 0, 2)]
	moves.set_edge_blocked(rail[1], rail[0], true)
	moves.set_cell(Vector3i(-40, 5, 30), "cloud", 1)
	var copy := MoveTransaction3i.new()
	copy.load_state(moves.save_state())
	for board: MoveTransaction3i in [moves, copy]:
		check_has(
			board.get_edge(rail[0], rail[1]), {"blocked": true, "terrain": "", "move_cost": 0}
		)
		check_has(board.get_edge(Vector3i(3, 0, 2), rail[1]), {"blocked": false})
	check_eq(moves.get_edge(UNDER, OVER).reason, MoveReason.INVALID_ARGUMENT)


func test_a_push_goes_over_the_edge_and_a_blast_can_keep_to_one_floor() -> void:
	moves.place_unit(1, Vector3i(3, 2, 1))
	check_has(
		moves.push_unit(1, OVER, 1), {"path": [Vector3i(3, 2, 1), Vector3i(2, 0, 1)], "fall": 2}
	)
	var blast := {"size": 0, "needs_sight": false}
	check_eq(moves.area_cells(OVER, OVER, blast), [UNDER, OVER])
	check_eq(moves.area_cells(OVER, OVER, blast.merged({"max_height": 1})), [OVER])
	check_eq(moves.get_line(Vector3i(3, 2, 1), OVER), [Vector3i(3, 2, 1), Vector3i(4, 2, 1), OVER])


func test_a_hole_that_is_made_out_of_sight_is_found_by_looking() -> void:
	moves.set_rules({"fog": true, "vision": 3})
	moves.next_turn()
	var feed := moves.make_feed(0)
	var client := MoveTransaction3i.new()
	moves.erase_cell(OVER)
	check(client.apply_changes(feed.take()).ok and client.get_cell(OVER).ok)
	check(moves.load_state(moves.save_state()).ok and client.apply_changes(feed.take()).ok)
	moves.confirm_move(1, moves.quote_move_to(1, Vector3i(3, 2, 0)))
	check(client.apply_changes(feed.take()).ok and not client.get_cell(OVER).ok)
	check_eq(client.state_hash(), moves.duplicate_board_for(0).state_hash())


func test_cells_that_overlap_are_refused() -> void:
	var hash := moves.state_hash()
	for refusal: Dictionary in [
		moves.set_cell(Vector3i(5, 1, 1), "", 1),
		moves.set_height(UNDER, 1),
		moves.setup({Vector3i.ZERO: {}, Vector3i.UP: {}}),
		moves.setup({Vector3i.ZERO: {"base": 2}}),
		moves.setup({Vector3i.ZERO: {}, Vector2i.ONE: {}}),
		Boards.ascii(["."]).as_3i().set_cell(Vector3i.UP, "", 1),
	]:
		check_eq(refusal.reason, MoveReason.INVALID_ARGUMENT, refusal.message)
	for far: Vector3i in [Vector3i(0, 64, 0), Vector3i(0, 1001, 0), Vector3i(2000, 2, 2000)]:
		check_eq(moves.setup({Vector3i.ZERO: {}, far: {}}).reason, MoveReason.LIMIT_EXCEEDED)
	check_eq(moves.state_hash(), hash)


func test_the_flat_handles_refuse_cells_and_name_the_remedy() -> void:
	var hash := moves.state_hash()
	for refusal: Dictionary in [
		flat.get_unit(1),
		flat.quote_move_to(1, Vector2i.RIGHT),
		flat.set_blocked(Vector2i.RIGHT, true),
		flat.confirm_move(1, moves.quote_move_to(1, UNDER)),
		flat.get_reservation_table().claim(1, Vector2i.RIGHT),
	]:
		check("as_3i()" in refusal.get("message", ""), str(refusal))
	check_eq(logged(flat.get_cells), [])
	check_eq(logged(flat.movement_range.bind(1)).get_cells(), [])
	check_eq(moves.state_hash(), hash)
	check(flat.set_ap(1, 3).ok and flat.undo().ok and moves.as_3i() == moves)


func test_every_handle_tells_of_a_move() -> void:
	var paths := []
	for handle: Object in [flat, moves, moves.get_reservation_table()]:
		handle.board_events.connect(func(events): paths.append(events[0].path))
	moves.confirm_move(1, moves.quote_move_to(1, Vector3i.RIGHT))
	check_eq(paths, [0, 1, 2].map(func(_n): return [Vector3i.ZERO, Vector3i.RIGHT]))


func test_a_squad_is_planned_across_floors_in_the_background() -> void:
	moves.add_unit(2, OVER, 9, {})
	var orders := [
		{"unit_id": 1, "target_cell": OVER}, {"unit_id": 2, "target_cell": Vector3i.ZERO}
	]
	check(moves.confirm_moves(await moves.plan_moves_async(orders).wait()).ok)
	check_eq([1, 2].map(moves.get_unit_cell), [OVER, Vector3i.ZERO])


func test_layers_become_levels_by_their_heights() -> void:
	var tiles := Boards.tile_set({}, [{}])
	var layers := [["000"], ["0"], [" 0"]].map(func(rows): return Boards.paint(self, tiles, rows))
	check(moves.setup_from_tilemap_with(layers, {"surface": "all", "layer_heights": [0, 1, 2]}).ok)
	var expected := [Vector3i(1, 0, 0), Vector3i(2, 0, 0), Vector3i(0, 1, 0), Vector3i(1, 2, 0)]
	check_eq(moves.get_cells(), expected)
	var halves := {"surface": "all", "layer_heights": [0, 0.5, 2]}
	check("whole" in moves.setup_from_tilemap_with(layers, halves).message)


func test_a_building_of_half_a_million_cells_is_saved_loaded_and_copied() -> void:
	var cells := {}
	var record := {}
	for level in 8:
		var sheet := {"base": level}
		for index in 256 * 256:
			cells[Vector3i(index & 255, level, index >> 8)] = sheet if level else record
	check_has(moves.setup(cells), {"cell_count": 256 * 256 * 8})
	var copy := moves.duplicate_board()
	check(copy.erase_cell(Vector3i(9, 7, 9)).ok and copy.state_hash() != moves.state_hash())
	check(copy.load_state(moves.save_state()).ok and copy.state_hash() == moves.state_hash())
