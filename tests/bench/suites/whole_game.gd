extends "res://tests/bench/suite.gd"
## The game's data, vision and strikes.

const FOG := {"fog": true, "free_scouting": true}


func bench_data() -> void:
	var plain := _armies(400, 128, {})
	var full := plain.duplicate_board()
	for id in full.get_unit_ids():
		for key in 20:
			full.set_unit_data(id, "key %d" % key, key * id)
	var jobs := {
		"duplicate_board": func(moves): moves.duplicate_board(),
		"movement_range": func(moves): moves.movement_range(1),
		"A data write and state_hash": _write_and_hash,
	}
	for title: String in jobs:
		var calls := [full, plain].map(func(moves): return repeated(100, jobs[title].bind(moves)))
		slowdown("%s, 8,000 values vs none" % title, 1.2, calls[0], calls[1])
	for moves: MoveTransaction in [full, plain]:
		var title := (
			"get_unit_cell vs get_unit().cell, %s data" % ("with" if moves == full else "no")
		)
		race(title, 5, 400, _read_cells.bind(moves), _read_units.bind(moves))


func bench_moves_under_fog() -> void:
	for rules: Dictionary in [FOG, {"fog": true}]:
		var plays := [400, 40].map(func(count): return _play.bind(_armies(count, 128, rules)))
		var title := "A range, a move and an undo, 400 vs 40, %s" % ",".join(rules.keys())
		slowdown(title, 2, plays[0], plays[1])
	var both := [FOG, {}].map(func(rules): return _play.bind(_armies(400, 128, rules)))
	slowdown("The same with fog vs without", 0, both[0], both[1])


func bench_a_teams_vision() -> void:
	var moves := _armies(400, 128, {})
	var foggy := _armies(400, 128, FOG)
	var ours := func() -> void:
		foggy.get_seen_cells(0)
		foggy.get_known_enemies(0)
	race("A team's seen cells and known enemies", 15, 1, ours, _scripted_vision.bind(moves))
	var by_hand := func() -> void:
		_scripted_hiding(moves)
		_play(moves, 1)
	race("A move and its undo, with hidden units kept right", 15, 1, _play.bind(foggy, 1), by_hand)
	agree(foggy.get_known_enemies(0), moves.get_known_enemies(0), "The known enemies")


func bench_strikes() -> void:
	for attack: Dictionary in [{}, {"min_range": 2, "max_range": 4}]:
		for side: int in [16, 32]:
			var moves := _armies(40, side, {})
			var one_by_one := func() -> void:
				for id in moves.get_team_units(0):
					for enemy in moves.get_known_enemies(0):
						moves.attack_origins(id, enemy, attack)
			var at_once := func() -> void:
				for id in moves.get_team_units(0):
					moves.get_strikes(id, attack)
			var title := (
				"get_strikes, 20 enemies on %d, range %d" % [side, attack.get("max_range", 1)]
			)
			race(title, 5, 20, at_once, one_by_one)


## Odd ids are on team 1.
func _armies(count: int, side: int, rules: Dictionary) -> MoveTransaction:
	var moves := board_of(random_map(side))
	var region := main_region(moves)
	moves.set_rules(rules)
	var id := 1
	while id <= count:
		id += int(moves.add_unit(id, pick(region), 8, {}, id % 2).ok)
	return moves


func _write_and_hash(moves: MoveTransaction) -> void:
	moves.set_unit_data(1, "hp", rng.randi())
	moves.state_hash()


func _read_cells(moves: MoveTransaction) -> Vector2i:
	var cell: Vector2i
	for id in range(1, 401):
		cell = moves.get_unit_cell(id)
	return cell


func _read_units(moves: MoveTransaction) -> Vector2i:
	var cell: Vector2i
	for id in range(1, 401):
		cell = moves.get_unit(id).cell
	return cell


func _play(moves: MoveTransaction, count := 40) -> int:
	for id in range(1, count + 1):
		var target: Vector2i = moves.movement_range(id).get_cells()[-1]
		moves.confirm_move(id, moves.quote_move_to(id, target))
		moves.undo()
	return count


func _scripted_vision(moves: MoveTransaction) -> void:
	var seen := {}
	for id in moves.get_team_units(0):
		for cell in moves.visible_cells(moves.get_unit_cell(id), 5):
			seen[cell] = true
	_scripted_hiding(moves)


## What a game without the rule does after every write, here for one team only. It tests the
## distance first, and writes only what has changed.
func _scripted_hiding(moves: MoveTransaction) -> void:
	var eyes: Array[Vector2i] = []
	for id in moves.get_team_units(0):
		eyes.append(moves.get_unit_cell(id))
	for id in moves.get_team_units(1):
		var cell := moves.get_unit_cell(id)
		var is_hidden := true
		for eye in eyes:
			var gap := (eye - cell).abs()
			if gap.x + gap.y <= 5 and moves.has_sight(eye, cell):
				is_hidden = false
				break
		if moves.is_hidden(id, 0) != is_hidden:
			moves.set_hidden(id, 0, is_hidden)
