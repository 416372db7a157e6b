extends "res://tests/bench/suite.gd"
## Every query on every kind of map, with and without fog, while one setting at a time is varied.
## It prints the steepest step, the dearest doubling and the slowest call of each query.
##
## The variable TACTICAL_MOVE_SWEEP limits the sweep to the maps and settings that it names, as in
## "hills range", and then every measurement is printed.

const Landscapes := preload("res://tests/bench/landscapes.gd")
const USUAL := {
	"range": 5, "AP": 8, "targets": 4, "units": 100, "profiles": 4, "size": 1, "side": 128
}
const VALUES := {
	"range": [4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 16, 17, 24, 25, 32, 33],
	"AP": [4, 5, 8, 9, 16, 17, 32],
	"targets": [4, 5, 8, 9, 16, 17, 32, 33],
	"units": [25, 26, 50, 51, 100, 101, 200, 400],
	"profiles": [4, 5, 8, 9, 16, 17, 32, 33],
	"size": [1, 2, 3, 4],
	"side": [64, 65, 128, 129, 256],
}
## The settings that only some queries depend on.
const CONCERNED := {
	"range":
	[
		"quote_approach",
		"attack_cells",
		"attack_origins",
		"get_strikes",
		"get_threats",
		"visible_cells",
		"area_cells",
		"get_seen_cells"
	],
	"targets": ["quote_approach", "distance_field"],
}
## The armies overlap a little, and stand in the same places on a map of any size.
const OUR_SIDE := Rect2i(1, 1, 34, 60)
const THEIR_SIDE := Rect2i(27, 1, 34, 60)
const SAMPLED_UNITS := 8
const MOST_STEP := 2.5
const MOST_DOUBLING := 1.5
const MOST_FIELDS := 20.0

var _only := OS.get_environment("TACTICAL_MOVE_SWEEP").split(" ", false)
## From a query and a kind of finding to the worst figure, and where it was found.
var _worst := {}
## A Callable does not keep its board alive.
var _boards: Array[MoveTransaction] = []


func bench_sweep() -> void:
	for kind: String in _chosen(Landscapes.KINDS):
		for has_fog: bool in [false, true]:
			for setting: String in _chosen(VALUES.keys()):
				_vary(kind, has_fog, setting)
	var findings := {
		"step": ["One more of anything, times as long", MOST_STEP],
		"doubling": ["A doubling, times as long beyond the answer's growth", MOST_DOUBLING],
		"fields": ["On 128 x 128 with 100 units, in distance fields", MOST_FIELDS],
		"slowest": ["The slowest call, in microseconds", INF],
	}
	for finding: String in findings:
		print(findings[finding][0])
		for key: Array in _worst.keys().filter(func(key): return key[1] == finding):
			var is_missed: bool = _worst[key][0] > findings[finding][1]
			var row: Array = [key[0]] + _worst[key] + [" MISSED" if is_missed else ""]
			print("  %-20s %9.2f  %s%s" % row)


func _chosen(names: Array) -> Array:
	var chosen := names.filter(func(each): return each in _only)
	return chosen if chosen else names


func _vary(kind: String, has_fog: bool, setting: String) -> void:
	_boards.clear()
	var values: Array = VALUES[setting]
	var scenes := values.map(
		func(n): return _queries(kind, has_fog, USUAL.merged({setting: n}, true))
	)
	# An island's field is small, so the yardstick is never less than a field on open ground.
	var fields := [kind, "open"].map(func(each): return _queries(each, false, USUAL).distance_field)
	var field: float = _measure(fields).max().x
	for query: String in CONCERNED.get(setting, scenes[0].keys()):
		var found := _measure(scenes.map(func(scene): return scene[query]))
		var place := "%s%s, %s" % [kind, " under fog" if has_fog else "", setting]
		if _only:
			print(query, ", ", place, ": ", found.map(func(each): return "%.0f" % each.x))
		for index in values.size():
			var value: int = values[index]
			var where := "%s %d" % [place, value]
			_note(query, "slowest", found[index].x, where)
			var is_ordinary: bool = value <= (12 if setting == "range" else USUAL[setting])
			if is_ordinary and not query.begins_with("plan") and setting != "side":
				_note(query, "fields", found[index].x / field, where)
			if value > 4 and value - 1 in values:
				_note(query, "step", found[index].x / found[values.find(value - 1)].x, where)
			if value >= 8 and value % 2 == 0 and value >> 1 in values:
				var growth: Vector2 = found[index] / found[values.find(value >> 1)]
				_note(query, "doubling", growth.x / maxf(growth.y, 1.0), where)


func _note(query: String, finding: String, figure: float, where: String) -> void:
	if figure > _worst.get([query, finding], [0.0])[0]:
		_worst[[query, finding]] = [figure, where]


## For each list of calls, the microseconds and the size of the answer of an average call. The lists
## take turns, and the quickest round counts, so a search table's one-off cost is left out.
func _measure(lists: Array) -> Array[Vector2]:
	var found: Array[Vector2] = []
	for calls: Array in lists:
		var sizes := calls.map(func(each): return _size_of(each.call()))
		found.append(Vector2(INF, 1.0 + sizes.reduce(func(a, b): return a + b) / calls.size()))
	for attempt in 5:
		for index in lists.size():
			var start := Time.get_ticks_usec()
			for each: Callable in lists[index]:
				each.call()
			var taken: float = Time.get_ticks_usec() - start + 1
			found[index].x = minf(found[index].x, taken / lists[index].size())
	return found


func _size_of(answer: Variant) -> float:
	if answer is TacticalMoveThreats:
		return Array(answer.get_counts()).reduce(func(a, b): return a + b, 0)
	if answer is MovementField:
		return answer.get_cells().size()
	if answer is Dictionary:
		var paths: Array = answer.get("moves", [answer])
		return paths.reduce(func(sum, each): return sum + each.get("path", []).size(), 0)
	return answer.size()


## From the name of each query to some calls of it.
func _queries(kind: String, has_fog: bool, settings: Dictionary) -> Dictionary:
	var moves := Landscapes.board(kind, settings.side)
	_boards.append(moves)
	moves.set_rules({"zone_of_control": "stop", "fog": has_fog, "vision": settings.range + 3})
	var profiles := range(settings.profiles).map(_profile.bind(settings.size))
	var ours := Landscapes.add_army(moves, 0, settings.units >> 1, OUR_SIDE, settings.AP, profiles)
	var theirs := Landscapes.add_army(
		moves, 1, settings.units - ours.size(), THEIR_SIDE, settings.AP, profiles
	)
	var targets := theirs.slice(0, settings.targets)
	var places := targets.map(moves.get_unit_cell)
	moves.reveal(0, places)
	var bow := {"max_range": settings.range}
	var dangers := moves.get_threats({"all": bow}, ours[0])
	var free := moves.movement_range(targets[0]).get_cells()[0]
	var queries := {
		"distance_field": [moves.distance_field.bind(places, profiles[0])],
		"get_threats": [moves.get_threats.bind(_arming(ours + theirs, bow), ours[0])],
		"get_seen_cells": [moves.get_seen_cells.bind(0)],
		"plan_group_move": [moves.plan_group_move.bind(ours.slice(0, 6), free)],
	}
	for id in ours.slice(0, SAMPLED_UNITS):
		var here := moves.get_unit_cell(id)
		var near := moves.movement_range(id).get_cells()[-1]
		var calls := {
			"movement_range": moves.movement_range.bind(id),
			"quote_move_to": moves.quote_move_to.bind(id, near),
			"quote_safest_move": moves.quote_safest_move.bind(id, near, dangers),
			"find_path": moves.find_path.bind(here, free, id),
			"quote_trip": moves.quote_trip.bind(id, free),
			"quote_move_toward": moves.quote_move_toward.bind(id, places[0]),
			"quote_approach": moves.quote_approach.bind(id, targets, bow),
			"attack_cells": moves.attack_cells.bind(id, bow),
			"attack_origins": moves.attack_origins.bind(id, near, bow),
			"get_strikes": moves.get_strikes.bind(id, bow),
			"visible_cells": moves.visible_cells.bind(here, settings.range),
			"area_cells": moves.area_cells.bind(here, here, {"size": settings.range}),
		}
		for query: String in calls:
			queries.get_or_add(query, []).append(calls[query])
	return queries


## Past the four usual profiles, each profile differs from the others in one price.
func _profile(index: int, size: int) -> Dictionary:
	var usual: Dictionary = Landscapes.PROFILES[index % 4]
	return usual.merged({"size": size, "drop_cost": 0.01 * (index >> 2)})


func _arming(ids: Array, attack: Dictionary) -> Dictionary:
	var attacks := {}
	for id: int in ids:
		attacks[id] = attack
	return attacks
