extends "res://tests/support/board_case.gd"
## Contested batches of destinations.

var table := table_with(Boards.along([0, 1, 2]))


func test_initiative_then_sequence_then_id_wins_in_any_order() -> void:
	var cases := [
		[{}, {}, 1],
		[{"sequence": 1}, {}, 3],
		[{"initiative": -1}, {"sequence": 9}, 3],
		[{"initiative": 2.0, "sequence": 9}, {"initiative": 1}, 1],
	]
	for case: Array in cases:
		var requests := [_ask(1, at(9)).merged(case[0]), _ask(3, at(9)).merged(case[1])]
		for order in 2:
			requests.reverse()
			var results: Array = ok(table.resolve_requests(requests)).results
			check_eq(pluck(results, "agent_id"), pluck(requests, "agent_id"))
			for result: Dictionary in results:
				var code := "OK" if result.agent_id == case[2] else "LOST_CONTEST"
				check_has(result, {"code": code, "reason": code, "reserved_by": case[2]})


func test_a_column_advances_as_one_entry() -> void:
	var before := observe(table)
	var requests := [_ask(1, at(1)), _ask(2, at(2)), _ask(3, at(3))]
	check_eq(_codes(table.resolve_requests(requests)), ["OK", "OK", "OK"])
	check_eq(observe(table), before)
	ok(table.confirm_requests(requests))
	check_eq(Boards.along([0, 1, 2, 3]).map(table.reserved_by), [0, 1, 2, 3])
	ok(table.undo())
	check_eq(table.state_hash(), before[0])


func test_a_blocked_leader_stops_everyone_behind_it() -> void:
	var before := observe(table)
	var results: Array = table.confirm_requests([_ask(1, at(1)), _ask(2, at(2))]).results
	check_eq(pluck(results, "code"), ["TARGET_OCCUPIED", "TARGET_OCCUPIED"])
	check_eq(pluck(results, "reserved_by"), [2, 3])
	check_eq(observe(table), before)


func test_a_leader_that_loses_a_contest_stops_its_follower() -> void:
	var outcome := table.confirm_requests([_ask(1, at(9)), _ask(2, at(9)), _ask(3, at(1))])
	check_eq(_codes(outcome), ["OK", "LOST_CONTEST", "TARGET_OCCUPIED"])
	check_eq(table.get_reserved_cells(), Boards.along([1, 2, 9]))


func test_a_ring_rotates_and_a_pair_swaps_only_if_allowed() -> void:
	var pair := [_ask(1, at(1)), _ask(2, ORIGIN)]
	check_eq(_codes(table.resolve_requests(pair)), ["TARGET_OCCUPIED", "TARGET_OCCUPIED"])
	check_eq(_codes(table.confirm_requests(pair, true)), ["OK", "OK"])
	table.undo_last()
	table.confirm_requests([_ask(1, at(1)), _ask(2, at(2)), _ask(3, ORIGIN)])
	check_eq(Boards.along([0, 1, 2]).map(table.reserved_by), [3, 1, 2])


func test_a_loser_takes_its_next_candidate() -> void:
	table.claim(3, at(7))
	var options := Boards.along([2, 7, 8, 9])
	var requests := [{"agent_id": 2, "candidates": options}, {"agent_id": 1, "candidates": options}]
	check_eq(pluck(table.confirm_requests(requests).results, "to_cell"), [at(9), at(8)])


func test_an_agent_that_stays_keeps_its_cell_against_any_initiative() -> void:
	var outcome := table.resolve_requests(
		[_ask(1, at(1)).merged({"initiative": 9}), _ask(2, at(1))]
	)
	check_eq(pluck(outcome.results, "ok"), [false, true])


func test_an_unknown_agent_fails_alone_and_own_keys_are_dropped() -> void:
	var requests := [_ask(9, at(5)).merged({"initiative": 9}), _ask(1, at(5)).merged({"mood": 1})]
	check_eq(_codes(table.confirm_requests(requests)), ["UNKNOWN_UNIT", "OK"])


func test_a_malformed_request_refuses_the_batch() -> void:
	var bad := {
		"to_cell": {"agent_id": 2},
		"agent_id": {"to_cell": ORIGIN},
		"initiative": _ask(2, at(6)).merged({"initative": 1}),
		"candidates": {"agent_id": 2, "candidate": [at(6)]},
		"requests[1]": 7,
	}
	for naming: String in bad:
		invalid(table, table.confirm_requests.bind([_ask(1, at(5)), bad[naming]]), naming)


func test_shuffled_requests_of_mixed_sizes_agree_and_never_overlap() -> void:
	for number in 200:
		var rng := Boards.seeded(number)
		var pick := func() -> Vector2i: return at(rng.randi() % 5, rng.randi() % 4)
		table = ReservationTable.new()
		var requests := []
		for id in range(1, 12):
			if table.reserve_start(id, pick.call(), 2 if id % 5 == 0 else 1).ok:
				var options := [pick.call(), pick.call()]
				requests.append(
					{"agent_id": id, "candidates": options, "initiative": rng.randi() % 2}
				)
		var other := table.duplicate_board()
		var held := table.get_reserved_cells().size()
		var results: Array = ok(table.confirm_requests(requests, number % 2 == 0)).results
		requests.reverse()
		results.reverse()
		check_eq(other.confirm_requests(requests, number % 2 == 0).results, results)
		check_eq(
			[other.state_hash(), other.get_reserved_cells().size()], [table.state_hash(), held]
		)


func _ask(agent_id: int, cell: Vector2i) -> Dictionary:
	return {"agent_id": agent_id, "to_cell": cell}


func _codes(outcome: Dictionary) -> Array:
	return pluck(ok(outcome).get("results", []), "code")
