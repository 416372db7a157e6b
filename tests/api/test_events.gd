extends "res://tests/support/board_case.gd"

const RandomPlay := preload("res://tests/support/random_play.gd")

var board := squad(Boards.grass(6, 2), [at(0), at(5)], 5)
var heard := []
var mirror := {}


func test_a_move_its_undo_and_a_death() -> void:
	ok(board.set_unit_data(2, "hp", 3))
	board.board_changed.connect(func(_revision): heard.append("changed"))
	board.board_events.connect(heard.append)
	board.begin_group()
	walk(board, 1, at(2))
	ok(board.post_event({"kind": "swing"}))
	ok(board.remove_unit(2))
	board.end_group()
	var moved := {"kind": "moved", "unit_id": 1, "how": "walk", "together": false}
	var paid := {"kind": "unit_changed", "unit_id": 1, "key": "ap"}
	var done := {"undone": false}
	check_eq(
		heard.map(func(one): return one if one is String else one.size()),
		["changed", 3, 1, "changed", 1]
	)
	check_eq(heard[1][0], moved.merged(done).merged({"path": Boards.along([0, 1, 2])}))
	check_eq(heard[1][1], paid.merged(done).merged({"from": 5, "to": 3}))
	check_eq(heard[2][0], done.merged({"kind": "swing"}))
	check_eq(heard[4][0], done.merged({"kind": "removed", "unit_id": 2, "cell": at(5)}))
	ok(board.undo())
	check_eq(pluck(heard[-1], "kind"), ["added", "moved", "unit_changed", "unit_changed"])
	check_has(heard[-1][1], {"undone": true, "path": Boards.along([2, 1, 0])})


func test_each_kind_of_write() -> void:
	board.board_events.connect(heard.append)
	var writes := [
		[board.push_unit.bind(1, at(-1), 1), {"how": "push", "path": Boards.along([0, 1])}],
		[board.swap_units.bind(1, 2), {"unit_id": 2, "how": "place", "together": true}],
		[board.set_vision.bind(1, 3), {"key": "vision", "from": -1, "to": 3}],
		[board.set_cell_data.bind(at(1), "fire", 2), {"cell": at(1), "key": "fire", "from": null}],
		[board.set_board_data.bind("turn", 2), {"kind": "data_changed", "to": 2}],
		[board.set_blocked.bind(at(3), true), {"kind": "cell_changed", "cell": at(3)}],
		[board.set_hidden.bind(1, 4, true), {"kind": "hidden", "unit_id": 1, "team": 4}],
		[board.undo, {"kind": "shown", "undone": true}],
		[board.load_state.bind(board.save_state()), {"kind": "reset"}],
	]
	for write: Array in writes:
		ok(write[0].call())
		check_has(heard[-1][-1], write[1])
	check_eq(heard.size(), writes.size())
	for event: Variant in [{}, {"kind": 1}, {"kind": "moved"}, "swing"]:
		invalid(board, board.post_event.bind(event), "event")


func test_an_event_that_a_handler_posts_waits_its_turn() -> void:
	board.board_changed.connect(func(_revision): board.post_event({"kind": "after"}))
	board.board_events.connect(heard.append_array)
	ok(board.set_ap(1, 2))
	check_eq(pluck(heard, "kind"), ["unit_changed", "after"])


func test_a_mirror_that_rereads_only_what_events_name_equals_the_board() -> void:
	for number in 24:
		var play := RandomPlay.new(number)
		board = play.board
		mirror = _everything()
		board.board_events.connect(_follow)
		for index in 250:
			var command := play.command()
			command.call()
			if index % 100 == 99:
				play.load_earlier()
			var truth := _everything()
			for key: Variant in truth.merged(mirror) if mirror != truth else {}:
				var note := "seed %d, command %d: %s" % [number, index, command]
				if not check_eq(mirror.get(key), truth.get(key), note):
					return


func _follow(events: Array[Dictionary]) -> void:
	for event in events:
		var id: int = event.get("unit_id", 0)
		match event.kind:
			"reset":
				mirror = _everything()
			"added":
				mirror[id] = _unit(id).merged({"cell": event.cell, "hidden": {}}, true)
			"removed":
				mirror.erase(id)
			"moved":
				check_eq(mirror[id].cell, event.path[0])
				mirror[id].cell = event.path[-1]
			"unit_changed":
				mirror[id][event.key] = event.to
			"cell_changed":
				mirror.merge(_cell(event.cell), true)
			"data_changed":
				var data: Dictionary = mirror[event.get("cell", id)].get_or_add("data", {})
				data[event.key] = event.to
				if event.to == null:
					data.erase(event.key)
			"hidden":
				mirror[id].hidden[event.team] = true
			"shown":
				mirror[id].hidden.erase(event.team)
	# Nothing is told about a team that has no units, so its view is read when it gets its first.
	for team in 3:
		if board.get_team_units(team).is_empty() or not mirror[0].teams.has(team):
			for id in board.get_unit_ids():
				mirror[id].hidden.erase(team)
				mirror[id].hidden.merge({team: true} if board.is_hidden(id, team) else {})
	mirror[0].teams = _teams()


func _everything() -> Dictionary:
	var turn: Variant = board.get_board_data("turn")
	var all := {0: {"teams": _teams(), "data": {} if turn == null else {"turn": turn}}}
	for id in board.get_unit_ids():
		all[id] = _unit(id)
	for index in RandomPlay.SIDE ** 2:
		var cell := at(index % RandomPlay.SIDE, floori(index / float(RandomPlay.SIDE)))
		all.merge(_cell(cell))
	return all


func _teams() -> Array:
	return range(3).filter(func(team): return not board.get_team_units(team).is_empty())


func _unit(id: int) -> Dictionary:
	var unit := board.get_unit(id).merged({"hidden": {}})
	unit.erase("cells")
	unit.erase("hidden_from")
	for team in 3:
		if unit.ok and board.is_hidden(id, team):
			unit.hidden[team] = true
	return unit


## A cell, and whether each step across its sides is open, which shows its walls and links.
func _cell(cell: Vector2i) -> Dictionary:
	var read := {cell: board.get_cell(cell)}
	read[cell].erase("occupied_by")
	for other in board.get_neighbors(cell):
		for step: Array in [[cell, other], [other, cell]]:
			read[step] = board.path_cost(step, {}) != BLOCKED
	return read
