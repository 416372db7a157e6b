extends "res://tests/support/test_case.gd"
## On a flat board, the Vector3i classes are the Vector2i classes with every cell on level 0.

const Boards := preload("res://tests/support/boards.gd")
const CLASSES := ["MoveTransaction", "ReservationTable", "MovementField", "TacticalMoveThreats"]


func test_each_twin_has_the_same_methods_with_its_own_types() -> void:
	for plain: String in CLASSES:
		var expected := _signatures(plain).replace("Vector2i", "Vector3i")
		for other: String in CLASSES:
			expected = expected.replace(other + " ", other + "3i ")
		check_eq(_signatures(plain + "3i"), expected)


func test_a_cell_can_be_inferred_from_either_handle() -> void:
	var moves := Boards.with_unit([".."], 2)
	var cell := moves.get_unit_cell(1)
	var with_level := moves.as_3i().get_unit_cell(1)
	var reached := moves.as_3i().movement_range(1).get_cells()[1]
	check_eq([cell, with_level, reached], [Vector2i.ZERO, Vector3i.ZERO, Vector3i.RIGHT])


func test_both_handles_give_the_same_answers_in_random_play() -> void:
	var rng := Boards.seeded(1)
	var moves := Boards.ascii(Boards.random_rows(rng, 9), {"fog": true, "zone_of_control": "stop"})
	var twin := moves.duplicate_board().as_3i()
	for turn in 3000:
		var call := _random_call(rng, moves)
		var on_table: bool = call[0] in ["claim", "reserved_by", "cells_of", "reserve_route"]
		var handles := [moves, twin].map(
			func(it): return it.get_reservation_table() if on_table else it
		)
		var answers: Array = may_log(
			func():
				return [
					handles[0].callv(call[0], call[1]), handles[1].callv(call[0], _lifted(call[1]))
				]
		)
		if not check_eq(_plain(answers[1]), _lifted(_plain(answers[0])), call[0]):
			return
	check_eq(twin.state_hash(), moves.state_hash())


func _random_call(rng: RandomNumberGenerator, moves: MoveTransaction) -> Array:
	var id := rng.randi_range(1, 6)
	var a := Vector2i(rng.randi() % 9, rng.randi() % 9)
	var b := moves.get_neighbors(a)[rng.randi() % 4]
	var bow := {"max_range": 3}
	var calls := {
		"add_unit": [id, a, 6, {}, id % 2],
		"confirm_move": [id, moves.quote_move_toward(id, a)],
		"confirm_moves": [moves.plan_group_move([1, 3, 5], a)],
		"refresh_team": [id % 2],
		"undo": [],
		"get_unit": [id],
		"movement_range": [id],
		"distance_field": [[a], {}],
		"quote_trip": [id, a],
		"quote_approach": [id, [a, 2], bow],
		"get_strikes": [id, bow],
		"get_threats": [{"all": bow}, id],
		"area_cells": [a, b, {"shape": "cone", "size": 3}],
		"push_unit": [id, a, 2],
		"get_steps": [id, a],
		"get_last_seen": [id % 2],
		"get_seen_cells": [id % 2],
		"set_edge_blocked": [a, b, rng.randf() < 0.3],
		"get_edge": [a, b],
		"add_link": [a, b, 2, "ladder"],
		"get_links": [a],
		"erase_cell": [b],
		"set_cell": [b, "grass", 1],
		"claim": [id, a],
		"cells_of": [id],
	}
	var method: String = calls.keys()[rng.randi() % calls.size()]
	return [method, calls[method]]


## An answer without its objects, and without the message, which spells out its cells.
func _plain(answer: Variant) -> Variant:
	if answer is Object:
		return answer.get_cells()
	if answer is Array:
		return Array(answer).map(_plain)
	if answer is not Dictionary:
		return answer
	var copy := {}
	for key: Variant in answer:
		if str(key) != "message":
			copy[key] = _plain(answer[key])
	return copy


func _lifted(value: Variant) -> Variant:
	if value is Array:
		return Array(value).map(_lifted)
	if value is not Dictionary:
		return Vector3i(value.x, 0, value.y) if value is Vector2i else value
	var copy := {}
	for key: Variant in value:
		copy[_lifted(key)] = _lifted(value[key])
	return copy


func _signatures(of_class: String) -> String:
	var lines := []
	for method: Dictionary in ClassDB.class_get_method_list(of_class, true):
		var types: Array = ([method.return] + method.args).map(
			func(it): return "%s %s %s " % [type_string(it.type), it["class_name"], it.hint_string]
		)
		lines.append(method.name + " " + "".join(types))
	lines.sort()
	return "\n".join(lines)
