extends "res://tests/support/marked_case.gd"
## Adding, editing, pushing and removing units.

var board := Boards.with_unit(["...#", "....", "...."], 6)


func test_a_unit_starts_at_full_ap_on_its_whole_footprint() -> void:
	ok(board.add_unit(2, at(1, 1), 4, {"size": 2}, -3))
	var cells := Boards.path([1, 1, 2, 1, 1, 2, 2, 2])
	ok(board.get_unit(2), {"cell": at(1, 1), "cells": cells, "ap": 4, "max_ap": 4, "team": -3})
	check_eq(cells.map(board.unit_at), [2, 2, 2, 2])
	ok(board.remove_unit(2))
	check_eq(cells.map(board.unit_at), [0, 0, 0, 0])


func test_a_unit_that_cannot_be_added_is_refused() -> void:
	refused(board, board.add_unit.bind(1, at(1), 1, {}), "ALREADY_PLACED")
	refused(board, board.add_unit.bind(2, ORIGIN, 1, {}), "TARGET_OCCUPIED", {"occupied_by": 1})
	refused(board, board.add_unit.bind(2, at(-1), 1, {}), "OUT_OF_BOUNDS")
	refused(board, board.add_unit.bind(2, at(3, 1), 1, {"size": 2}), "OUT_OF_BOUNDS")
	invalid(board, board.add_unit.bind(2, at(1), -1, {}), "max_ap")
	for id: int in [0, -1, Resource.new().get_instance_id()]:
		invalid(board, board.add_unit.bind(id, at(1), 1, {}), "unit_id")


func test_ids_are_64_bit_and_ascend() -> void:
	var ids := [1, (1 << 32) + 1, get_instance_id() | 1 << 40, 0x7FFFFFFFFFFFFFFF]
	for index: int in [3, 1, 2]:
		ok(board.add_unit(ids[index], at(index, 1), 2, {}))
		check_eq(walk(board, ids[index], at(index, 2)).unit_id, ids[index])
		check_eq(board.unit_at(at(index, 2)), ids[index])
	check_eq(board.get_unit_ids(), ids)
	check_eq(typeof(board.get_unit_ids()), TYPE_PACKED_INT64_ARRAY)


func test_an_unknown_unit_is_named_as_such() -> void:
	var actions := [
		board.get_unit,
		board.remove_unit,
		board.refresh_ap,
		board.spend_ap.bind(1),
		board.set_ap.bind(1),
		board.set_max_ap.bind(1),
		board.set_team.bind(1),
		board.set_profile.bind({}),
		board.place_unit.bind(at(1)),
		board.swap_units.bind(1),
	]
	for action: Callable in actions:
		refused(board, action.bind(9), "UNKNOWN_UNIT")


func test_ap_is_spent_set_and_refreshed() -> void:
	ok(board.spend_ap(1, 4), {"remaining_ap": 2})
	var payload := {"required_ap": 3, "available_ap": 2}
	refused(board, board.spend_ap.bind(1, 3), "INSUFFICIENT_AP", payload)
	invalid(board, board.spend_ap.bind(1, -1), "amount")
	invalid(board, board.set_ap.bind(1, -1), "ap")
	ok(board.set_ap(1, 8))
	ok(board.set_max_ap(1, 3))
	check_has(board.get_unit(1), {"ap": 8, "max_ap": 3})
	ok(board.refresh_ap(1), {"remaining_ap": 3})


func test_forced_placing_is_free_and_ignores_terrain_but_not_units() -> void:
	board.add_unit(2, at(1), 1, {})
	ok(board.place_unit(1, at(3), true), {"remaining_ap": 6})
	refused(board, board.place_unit.bind(1, at(1)), "TARGET_OCCUPIED", {"occupied_by": 2})
	refused(board, board.place_unit.bind(1, at(4)), "OUT_OF_BOUNDS")
	check_eq(walk(board, 1, at(2)).spent_ap, 1, "it can walk out of the wall")


func test_a_swap_exchanges_anchors_if_both_fit() -> void:
	board.add_unit(2, at(2, 1), 1, {"size": 2})
	ok(board.swap_units(1, 2))
	check_eq(positions(board), [at(2, 1), ORIGIN])
	check_eq([board.unit_at(at(1, 1)), board.unit_at(at(3, 2))], [2, 0])
	board.place_unit(1, at(3, 2))
	refused(board, board.swap_units.bind(1, 2), "OUT_OF_BOUNDS")
	board.place_unit(2, at(1))
	board.place_unit(1, ORIGIN)
	refused(board, board.swap_units.bind(1, 2), "TARGET_OCCUPIED")


func test_a_unit_grows_only_where_it_fits() -> void:
	board.add_unit(2, at(1, 1), 1, {})
	refused(board, board.set_profile.bind(1, {"size": 2}), "TARGET_OCCUPIED", {"occupied_by": 2})
	ok(board.set_profile(2, {"size": 2}))
	check_eq(board.unit_at(at(2, 2)), 2)
	ok(board.set_profile(2, {}))
	check_eq(board.unit_at(at(2, 2)), 0)


func test_a_ref_counteds_instance_id_is_explained() -> void:
	var empty := Boards.ascii([".."])
	var id := RefCounted.new().get_instance_id()
	var results := [
		empty.add_unit(id, ORIGIN, 1, {}), empty.get_reservation_table().reserve_start(id, ORIGIN)
	]
	for result: Dictionary in results:
		mentions(result.message, "RefCounted or a Resource is negative")
		mentions(result.message, "number your units from 1")


func test_a_team_inside_the_profile_is_refused_unless_it_is_the_units() -> void:
	var board := squad(["..."], [])
	invalid(board, board.add_unit.bind(1, at(0), 5, {"team": 1}), "team")
	ok(board.add_unit(2, at(1), 5, {"team": 1}, 1))
	invalid(board, board.set_profile.bind(2, {"team": "red"}), "team")


func test_an_unknown_id_is_called_unknown() -> void:
	var board := drawn("@.", 1)
	for action: Callable in [
		board.quote_move_to.bind(9, at(1)),
		board.quote_move_toward.bind(9, at(1)),
		board.quote_trip.bind(9, at(1)),
		board.quote_approach.bind(9, at(1), {}),
		board.quote_safest_move.bind(9, at(1), {}),
		board.spend_ap.bind(9, 1),
		board.place_unit.bind(9, at(1)),
		board.swap_units.bind(1, 9),
		board.set_hidden.bind(9, 1, true),
	]:
		refused(board, action, "UNKNOWN_UNIT")
