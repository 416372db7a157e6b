extends "res://tests/support/board_case.gd"
## A map edit names the reserved routes that use what it edited, and leaves them reserved.

var board := squad(Boards.grass(6, 6), [at(2, 2), ORIGIN, at(5, 5)])
var table := board.get_reservation_table()


func _ready() -> void:
	ok(table.reserve_route(2, Boards.along([0, 1, 2, 3])))
	ok(table.reserve_route(1, [at(2, 2), at(2, 1), at(2, 0)], 3))


func test_an_edited_cell_names_the_routes_through_it() -> void:
	ok(board.set_blocked(at(2), true), {"crossed_routes": [1, 2]})
	ok(board.set_cell(at(2, 1), "mud", 3), {"crossed_routes": [1]})
	ok(board.set_cell(at(9, 9), "mud", 3), {"crossed_routes": []})
	ok(board.set_blocked(at(5, 5), true), {"crossed_routes": []})
	check_eq(table.get_route(2), Boards.along([0, 1, 2, 3]))
	table.advance(2)
	ok(board.set_blocked(at(1), true), {"crossed_routes": []})


func test_an_edited_edge_names_only_the_routes_across_it() -> void:
	ok(board.set_edge_blocked(at(2), at(1), true), {"crossed_routes": [2]})
	ok(board.set_edge_blocked(at(2), at(2, 1), false), {"crossed_routes": [1]})
	ok(board.set_edge_blocked(at(1), at(1, 1), true), {"crossed_routes": []})


func test_an_edited_link_names_the_routes_that_go_its_way() -> void:
	ok(board.add_link(at(1), at(2), -1), {"crossed_routes": [2]})
	ok(board.add_link(at(2), at(1), -1), {"crossed_routes": []})
	ok(board.remove_link(at(1), at(2)), {"crossed_routes": [2]})


func test_diagonal_steps_and_whole_footprints_count() -> void:
	ok(table.reserve_route(3, [at(5, 5), at(4, 4)]))
	ok(board.set_edge_blocked(at(4, 4), at(5, 4), true), {"crossed_routes": [3]})
	ok(board.set_edge_blocked(at(4, 4), at(3, 4), true), {"crossed_routes": []})
	ok(table.reserve_start(4, at(0, 3), 2))
	ok(table.reserve_route(4, [at(0, 3), at(1, 3)]))
	ok(board.set_blocked(at(2, 4), true), {"crossed_routes": [4]})
	ok(board.set_edge_blocked(at(2, 3), at(2, 4), true), {"crossed_routes": [4]})
	ok(board.set_edge_blocked(at(0, 4), at(1, 4), true), {"crossed_routes": [4]})
