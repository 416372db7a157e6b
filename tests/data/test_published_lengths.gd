extends "res://tests/support/board_case.gd"
## Routes on the Moving AI grid maps are as long as their published optima.

const MovingAi := preload("res://tests/support/moving_ai.gd")
## Allows for costs being kept in 1024ths.
const TOLERANCE := 0.02


func test_arena() -> void:
	_reproduce("arena")


func test_den312d() -> void:
	_reproduce("den312d")


func test_den520d() -> void:
	_reproduce("den520d")


func test_brc202d() -> void:
	_reproduce("brc202d")


func _reproduce(map: String) -> void:
	var board := MoveTransaction.new()
	ok(board.setup(MovingAi.read_map(data_path("grid/%s.map" % map))))
	board.set_rules({"diagonals": "no_corner_cutting"})
	var trips := MovingAi.read_scenario(data_path("grid/%s.map.scen" % map))
	check(not trips.is_empty())
	for trip in trips:
		var route := board.find_path(trip.start, trip.goal)
		var length := 0.0
		for index in range(1, route.size()):
			length += route[index].distance_to(route[index - 1])
		check(absf(length - trip.length) <= TOLERANCE, "%s is %f long" % [trip, length])
		check_eq([route.front(), route.back()], [trip.start, trip.goal])
		check(board.path_cost(route, {}) != BLOCKED, str(trip))
	print("%s: %d published lengths" % [map, trips.size()])
