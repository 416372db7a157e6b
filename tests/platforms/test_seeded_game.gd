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
