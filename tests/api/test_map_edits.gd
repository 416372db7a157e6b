extends "res://tests/support/board_case.gd"
## Setups, repainted cells, doors, thin walls and links.

var board := Boards.with_unit([".f.", "..."], 9)


func test_a_setup_clears_units_and_history_and_keeps_rules() -> void:
	board.set_rules({"diagonals": "always"})
	board.add_link(ORIGIN, at(2), 1)
	var revision := board.get_board_revision()
	var table := board.get_reservation_table()
	ok(board.setup(Boards.cells(["..."])), {"cell_count": 3})
	check_eq([board.get_unit_ids(), board.can_undo(), table.reserved_by(ORIGIN)], [[], false, 0])
	check(board.get_board_revision() > revision)
	check_eq(board.state_hash(), Boards.ascii(["..."], {"diagonals": "always"}).state_hash())


func test_a_board_with_no_cells_answers_everything() -> void:
	ok(board.setup({}), {"cell_count": 0})
	for empty: MoveTransaction in [board, MoveTransaction.new()]:
		refused(empty, empty.add_unit.bind(1, ORIGIN, 1, {}), "OUT_OF_BOUNDS")
		check_eq([empty.get_cells(), empty.find_path(ORIGIN, at(1))], [[], []])
		ok(empty.load_state(empty.save_state()))
		ok(empty.set_cell(at(-70000, 70000), "grass", 1))
		check_eq(empty.get_cells(), [at(-70000, 70000)])


func test_a_cell_describes_itself() -> void:
	ok(board.get_cell(at(1)), {"terrain": "forest", "move_cost": 2, "blocked": false})
	ok(board.get_cell(ORIGIN), {"cell": ORIGIN, "occupied_by": 1})
	refused(board, board.get_cell.bind(at(3)), "OUT_OF_BOUNDS")
	check_eq(board.get_cells(), Boards.path([0, 0, 1, 0, 2, 0, 0, 1, 1, 1, 2, 1]))


func test_the_terrains_are_those_now_on_the_map() -> void:
	check_eq(board.get_terrains(), ["forest", "grass"])
	ok(board.set_cell(at(1), "ash", 1))
	check_eq([board.get_terrains(), MoveTransaction.new().get_terrains()], [["ash", "grass"], []])


func test_adding_a_cell_keeps_units_doors_walls_and_links_in_place() -> void:
	board.set_blocked(at(1, 1), true)
	board.set_edge_blocked(ORIGIN, at(1), true)
	board.add_link(at(0, 1), at(2, 1), 2)
	var before := board.state_hash()
	var route := board.find_path(ORIGIN, at(1), 1)
	ok(board.set_cell(at(-1), "mud", 2.5))
	ok(board.set_cell(at(-40, -33), "mud", 1))
	ok(board.quote_move_to(1, at(-1)), {"cost": 2560})
	ok(board.quote_move_to(1, at(1)), {"cost": 6 * ONE, "path": route})
	check_eq(board.unit_at(ORIGIN), 1)
	board.undo()
	board.undo()
	check_eq(board.state_hash(), before)


func test_a_door_keeps_the_terrain_underneath() -> void:
	var before := board.state_hash()
	ok(board.set_blocked(at(1), true))
	ok(board.get_cell(at(1)), {"terrain": "forest", "move_cost": 2, "blocked": true})
	refused(board, board.quote_move.bind(1, [ORIGIN, at(1)]), "TERRAIN_FORBIDDEN")
	ok(board.set_blocked(at(1), false))
	check_eq(board.state_hash(), before)
	refused(board, board.set_blocked.bind(at(9), true), "OUT_OF_BOUNDS")


func test_a_thin_wall_blocks_both_ways() -> void:
	var before := board.state_hash()
	ok(board.set_edge_blocked(ORIGIN, at(1), true))
	check_eq(board.path_cost([ORIGIN, at(1)], {}), BLOCKED)
	check_eq(board.path_cost([at(1), ORIGIN], {}), BLOCKED)
	ok(board.quote_move_to(1, at(1)), {"cost": 4 * ONE})
	ok(board.set_edge_blocked(at(1), ORIGIN, false))
	check_eq(board.state_hash(), before)
	for other: Vector2i in [ORIGIN, at(1, 1), at(2)]:
		invalid(board, board.set_edge_blocked.bind(ORIGIN, other, true))


func test_diagonals_cannot_slip_past_a_thin_wall() -> void:
	board.set_rules({"diagonals": "always"})
	var ring := Boards.path([0, 0, 1, 0, 1, 1, 0, 1, 0, 0])
	for side in 4:
		board.set_edge_blocked(ring[side], ring[side + 1], true)
		for corner in 4:
			check_eq(board.path_cost([ring[corner], ring[(corner + 2) % 4]], {}), BLOCKED)
		board.undo()


func test_corner_cutting_follows_the_rule_and_the_profile() -> void:
	var step := [ORIGIN, at(1, 1)]
	var wary := {"blocked_terrains": ["forest"]}
	check_eq(board.path_cost(step, {}), BLOCKED)
	board.set_rules({"diagonals": "always"})
	check_eq(board.path_cost(step, wary), 1448)
	board.set_rules({"diagonals": "no_corner_cutting"})
	check_eq([board.path_cost(step, wary), board.path_cost(step, {})], [BLOCKED, 1448])


func test_a_link_is_one_way_and_replaces_the_entry_cost() -> void:
	board = Boards.with_unit([".# s"], 9)
	var before := board.state_hash()
	ok(board.add_link(ORIGIN, at(3), 4))
	ok(board.add_link(ORIGIN, at(3), 0.5))
	ok(board.quote_move_to(1, at(3)), {"cost": 512, "path": [ORIGIN, at(3)]})
	check_eq(board.path_cost([ORIGIN, at(3)], {"cost_multiplier": 2}), ONE)
	check_eq(board.path_cost([ORIGIN, at(3)], {"blocked_terrains": ["swamp"]}), BLOCKED)
	check_eq(board.find_path(at(3), ORIGIN), [])
	refused(board, board.add_link.bind(ORIGIN, at(2), 1), "OUT_OF_BOUNDS")
	ok(board.remove_link(ORIGIN, at(3)))
	check_eq(board.state_hash(), before)


func test_a_link_crosses_a_thin_wall_but_not_into_a_closed_door() -> void:
	board.set_edge_blocked(ORIGIN, at(1), true)
	board.add_link(ORIGIN, at(1), 3)
	ok(board.quote_move_to(1, at(1)), {"cost": 3 * ONE})
	board.set_blocked(at(1), true)
	refused(board, board.quote_move_to.bind(1, at(1)), "NO_PATH")
