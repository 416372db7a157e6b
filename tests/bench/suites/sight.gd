extends "res://tests/bench/suite.gd"
## Sight and threats beside typed GDScript.

const Dijkstra := preload("res://tests/bench/baselines/dijkstra.gd")
const Shadowcaster := preload("res://tests/bench/baselines/shadowcaster.gd")
const SIDE := 64
const UNITS := 40
const AP := 8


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
	for reach: int in [1, 3]:
		var attacks := {}
		for id in moves.get_unit_ids():
			attacks[id] = {"max_range": reach}
		var theirs := _threats.bind(dijkstra, starts, reach)
		agree(
			Array(moves.get_threats(attacks).get_counts()),
			Array(theirs.call()).filter(func(count): return count > 0),
			"Threats"
		)
		var title := "get_threats, %d units of range %d" % [UNITS, reach]
		race(title, 25, 10, repeated(10, moves.get_threats.bind(attacks)), repeated(10, theirs))


func bench_threat_map() -> void:
	for side: int in [64, 256]:
		var moves := board_of(random_map(side))
		var region := main_region(moves)
		while moves.get_unit_ids().size() < 200:
			moves.add_unit(moves.get_unit_ids().size() + 1, pick(region), AP, {})
		var title := "threat_map, 200 units on side %d, range 30 vs 1" % side
		slowdown(title, 4, moves.threat_map.bind(0, 30), moves.threat_map.bind(0, 1))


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
		for attack: Dictionary in [{}, {"max_height": 1}, {"needs_sight": true}]:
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
