extends "res://tests/support/board_case.gd"
## The base of tests whose boards have their units drawn on them.
##
## `@` is unit 1 of team 0, `a` its ally, `E` an enemy, `n` a neutral and `h` a hidden enemy. They
## are numbered in that order, and then by row.

const GROUNDS := {
	"f": ["forest", 2], "m": ["mountain", 3], "#": ["wall", -1], "~": ["water", 1], "q": ["sand", 1]
}
const TEAMS := {"a": 0, "E": 1, "n": 2, "h": 1}


## The cells with that mark, or all for none.
func marked(rows: Array, mark: String) -> Array:
	var cells := []
	for y in rows.size():
		for x in rows[y].length():
			if mark.is_empty() or rows[y][x] == mark:
				cells.append(at(x, y))
	return cells


## Takes rows that are split by " / ".
func drawn(rows: String, ap: int, profile := {}, rules := {}) -> MoveTransaction:
	var case := {"rows": rows.split(" / "), "ap": ap, "max_ap": ap, "profile": profile}
	return board_of(case.merged({"rules": rules, "hex": false}))


func board_of(case: Dictionary) -> MoveTransaction:
	var cells := {}
	for cell: Vector2i in marked(case.rows, ""):
		var ground: Array = GROUNDS.get(case.rows[cell.y][cell.x], ["grass", 1])
		var height: float = case.heights[cell.y][cell.x] if case.has("heights") else 0.0
		cells[cell] = {"terrain": ground[0], "move_cost": ground[1], "height": height}
	var board := MoveTransaction.new()
	ok(board.setup_with(cells, (Boards.HEX if case.hex else {}).merged({"heights": true})))
	ok(board.set_rules(case.rules))
	ok(board.add_unit(1, marked(case.rows, "@")[0], case.max_ap, case.profile))
	ok(board.set_ap(1, case.ap))
	for mark: String in TEAMS:
		for cell: Vector2i in marked(case.rows, mark):
			var id := board.get_unit_ids().size() + 1
			ok(board.add_unit(id, cell, 0, {}, TEAMS[mark]))
			ok(board.set_hidden(id, 1 if TEAMS[mark] == 0 else 0, mark == "h"))
	ok(board.set_relation(0, 2, "neutral"))
	for edge: Array in case.get("edges", []):
		ok(
			board.set_edge_cost(
				at(edge[0][0], edge[0][1]), at(edge[1][0], edge[1][1]), edge[2], edge[3], edge[4]
			)
		)
	return board
