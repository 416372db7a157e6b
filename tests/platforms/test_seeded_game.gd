extends "res://tests/support/board_case.gd"
## A seeded game, plans included, that prints its routes and hashes for platforms to be compared by.

const Draws := preload("draws.gd")
const SIDE := 20
const UNITS := 24
const TURNS := 3


func test_a_seeded_game_is_the_same_twice() -> void:
	for shape in 4:
		var lines := _play(shape)
		check_eq(_play(shape), lines)
		for line in lines:
			print("seeded: ", line)


func test_a_fogged_game_on_floors_is_the_same_twice_and_on_a_client() -> void:
	for shape in 4:
		var lines := _play_on_floors(shape)
		check_eq(_play_on_floors(shape), lines)
		for line in lines:
			print("seeded: ", line)


## Units take turns by initiative, on rough ground under decks, while a feed tells team 0.
func _play_on_floors(shape: int) -> PackedStringArray:
	var draws := Draws.new(shape)
	var records := {}
	for index in SIDE * SIDE:
		var column := Vector3i(index % SIDE, 0, floori(float(index) / SIDE))
		var has_deck := column.x % 10 > 4 and not draws.one_in(8)
		var is_step := not has_deck and draws.one_in(4)
		records[column + Vector3i.UP * int(is_step)] = {"move_cost": draws.pick([1, 1, 1.5, -1])}
		if has_deck:
			records[column + 2 * Vector3i.UP] = {"base": 1.75}
	var board := MoveTransaction3i.new()
	board.set_rules({"fog": true, "diagonals": "no_squeezing", "turn_order": "initiative"})
	ok(board.setup_with(records, {"tile_shape": shape}))
	var cells := board.get_cells()
	for id in range(1, 13):
		var record := {"cell": draws.pick(cells), "max_ap": 9, "team": id % 2}
		board.add_unit_from(record.merged({"initiative": draws.below(9), "data": {"hp": id}}))
	var feed := board.make_feed(0, ["hp"])
	var client := MoveTransaction3i.new()
	var lines := PackedStringArray()
	var levels := {}
	for turn in 24:
		var mover: int = board.next_turn().unit_id
		var move := ok(board.confirm_move(mover, board.quote_move_toward(mover, draws.pick(cells))))
		board.erase_cell(draws.pick(cells))
		var take := feed.take()
		ok(client.apply_changes(take))
		check_eq(client.state_hash(), board.duplicate_board_for(0, ["hp"]).state_hash())
		levels[move.target_cell.y] = true
		lines.append("route %s, take %d, hash %s" % [move.path, take.hash(), board.state_hash()])
	check_eq(levels.size(), 3)
	return lines


func _play(shape: int) -> PackedStringArray:
	var draws := Draws.new(shape)
	var any_cell := func() -> Vector2i: return at(draws.below(SIDE), draws.below(SIDE))
	var rows := []
	for y in SIDE:
		rows.append("".join(range(SIDE).map(func(_x): return "......fsr#"[draws.below(10)])))
	var board := MoveTransaction.new()
	board.set_rules({"diagonals": "no_corner_cutting", "zoc_cost": 0.5})
	board.setup_with(Boards.cells(rows), {"tile_shape": shape})
	for id in range(1, UNITS + 1):
		board.add_unit(id, any_cell.call(), 40, {"cost_multiplier": 0.7 + id % 3 * 0.3}, id % 2)
	var lines := PackedStringArray()
	for turn in TURNS:
		var mover := board.get_unit_ids()[turn]
		var move := ok(board.confirm_move(mover, board.quote_move_toward(mover, any_cell.call())))
		var orders := []
		for id in board.get_unit_ids():
			board.refresh_ap(id)
			orders.append({"unit_id": id, "target_cell": any_cell.call()})
		var plan := board.plan_moves(orders)
		check(ok(board.confirm_moves(plan)).moves.size() > 1, "the plan moves units")
		lines.append("route %s, plan %s, hash %s" % [move.path, plan.checksum, board.state_hash()])
	return lines
