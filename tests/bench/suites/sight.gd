extends "res://tests/bench/suite.gd"
## Sight and threats beside typed GDScript.

const Dijkstra := preload("res://tests/bench/baselines/dijkstra.gd")
const Shadowcaster := preload("res://tests/bench/baselines/shadowcaster.gd")
const SIDE := 64
const UNITS := 40
const AP := 8
const BLIND := {"needs_sight": false}


func bench_visible_cells() -> void:
	var cells := random_map(SIDE)
	for cell: Vector2i in cells:
		cells[cell].terrain = "wall" if cells[cell].move_cost == WALL else "floor"
	var moves := board_of(cells)
	moves.set_rules({"opaque_terrains": ["wall"], "diagonals": "always"})
	var caster := Shadowcaster.new(cells, SIDE)
	var region := main_region(moves)
	var origins := range(200).map(func(_index): return pick(region))
	for origin: Vector2i in origins:
		agree(
			moves.visible_cells(origin, 10).size(), caster.visible_cells(origin, 10).size(), "Sight"
		)
	var ours := func() -> void:
		for origin: Vector2i in origins:
			moves.visible_cells(origin, 10)
	var theirs := func() -> void:
		for origin: Vector2i in origins:
			caster.visible_cells(origin, 10)
	race("visible_cells, radius 10", 25, origins.size(), ours, theirs)


func bench_threats() -> void:
	var cells := random_map(SIDE)
	var moves := board_of(cells)
	var region := main_region(moves)
	var starts: Array[Vector2i] = []
	while starts.size() < UNITS:
		var start := pick(region)
		if moves.add_unit(starts.size() + 1, start, AP, {}).ok:
			starts.append(start)
	var dijkstra := Dijkstra.new(cells, SIDE)
	var viewer := UNITS + 1
	while not moves.add_unit(viewer, pick(region), AP, {}, 1).ok:
		pass
	for reach: int in [1, 3]:
		var attacks := {"all": {"max_range": reach, "needs_sight": reach == 1}}
		var theirs := _threats.bind(dijkstra, starts, reach)
		agree(
			Array(moves.get_threats(attacks, viewer).get_counts()),
			Array(theirs.call()).filter(func(count): return count > 0),
			"Threats"
		)
		var title := "get_threats, %d units of range %d" % [UNITS, reach]
		race(
			title,
			25,
			10,
			repeated(10, moves.get_threats.bind(attacks, viewer)),
			repeated(10, theirs)
		)


## A sword among walls, which has to check for contact, beside the range that it starts from.
func bench_melee() -> void:
	var moves := board_of(random_map(SIDE))
	var start := pick(main_region(moves))
	moves.add_unit(1, start, AP, {})
	var target: Vector2i = moves.attack_cells(1, {})[-1]
	var reach := repeated(500, moves.movement_range.bind(1))
	var calls := {
		"attack_cells": moves.attack_cells.bind(1, {}),
		"attack_origins": moves.attack_origins.bind(1, target, {}),
		"quote_approach": moves.quote_approach.bind(1, target, {}),
	}
	for title: String in calls:
		slowdown(title + " of {}, vs movement_range", 0, repeated(500, calls[title]), reach)


func bench_huge_ranges() -> void:
	for walls: float in [0.15, 0.01]:
		var cells := random_map(256, walls)
		for cell: Vector2i in cells:
			cells[cell].terrain = "wall" if cells[cell].move_cost == WALL else "floor"
			cells[cell].height = rng.randi_range(0, 3) + (9 if cell.x < 64 else 0)
		var moves := MoveTransaction.new()
		moves.setup_with(cells, {"heights": true})
		moves.set_rules({"opaque_terrains": ["wall"]})
		var start := main_region(moves)[-20_000]
		moves.add_unit(1, start, 20, {})
		var calls := {"visible_cells": moves.visible_cells.bind(start, 1 << 40)}
		for attack: Dictionary in [{}, BLIND, BLIND.merged({"max_height": 1})]:
			var huge := attack.merged({"max_range": 1 << 40})
			calls["attack_cells %s" % attack] = moves.attack_cells.bind(1, huge)
		for title: String in calls:
			var row := "Huge %s, %d%% walls, vs get_cells" % [title, walls * 100]
			slowdown(row, 0, calls[title], moves.get_cells)


## For each cell, how many of the units, all of one team, could strike it.
func _threats(dijkstra: Dijkstra, starts: Array[Vector2i], reach: int) -> PackedInt32Array:
	var offsets: Array[Vector2i] = []
	for y in range(-reach, reach + 1):
		for x in range(absi(y) - reach, reach - absi(y) + 1):
			offsets.append(Vector2i(x, y))
	offsets.erase(Vector2i.ZERO)
	var counts := PackedInt32Array()
	counts.resize(SIDE * SIDE)
	var last_attacker := counts.duplicate()
	var owners := counts.duplicate()
	for id in range(1, starts.size() + 1):
		owners[starts[id - 1].y * SIDE + starts[id - 1].x] = id
	var bounds := Rect2i(0, 0, SIDE, SIDE)
	for id in range(1, starts.size() + 1):
		for stop in dijkstra.reach(starts[id - 1], AP):
			var owner := owners[stop.y * SIDE + stop.x]
			if owner != 0 and owner != id:
				continue
			for offset in offsets:
				var cell := stop + offset
				var index := cell.y * SIDE + cell.x
				if bounds.has_point(cell) and last_attacker[index] != id:
					last_attacker[index] = id
					counts[index] += 1
	return counts
