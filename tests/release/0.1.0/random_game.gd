extends RefCounted
## One seeded game of the corpus. Its number picks the grid, and the draws pick everything else.

const Draws := preload("../draws.gd")
const Transcript := preload("../transcript.gd")
const TURNS := 10
const UNITS := 6
const GROUNDS := [
	["grass", 1],
	["grass", 1],
	["grass", 1],
	["grass", 1],
	["grass", 1],
	["forest", 2],
	["swamp", 3.5],
	["road", 0.25],
	["portal", 0],
	["water", -1],
	[7, 1],
]

var _board := MoveTransaction.new()
var _table := _board.get_reservation_table()
var _transcript: Transcript
var _draws: Draws
var _corner: Vector2i
var _side: int


func play(transcript: Transcript, number: int) -> void:
	_transcript = transcript
	_draws = Draws.new(number)
	for source: Object in [_board, _table]:
		for title: String in ["board_changed", "move_confirmed", "move_undone"]:
			source.connect(title, _hear.bind("%s.%s signal" % [source.get_class(), title]))
	_set_up(number)
	for turn in TURNS:
		var id := 1 + _draws.below(UNITS)
		_look_around(id)
		_draws.pick([_move, _move, _edit_map, _edit_unit, _reserve, _batch, _rewind]).call(id)
	_ask("state_hash")
	var copy := MoveTransaction.new()
	_transcript.ask(copy, "load_state", [_ask("save_state")])
	_transcript.ask(copy, "state_hash")


func _hear(value: Variant, title: String) -> void:
	_transcript.note(title, value)


func _set_up(number: int) -> void:
	_corner = Vector2i(_draws.below(7) - 5, _draws.below(7) - 5)
	_side = 5 + _draws.below(4)
	var grounds: Array = [GROUNDS[0]] if _draws.one_in(4) else GROUNDS
	var cells := {}
	for y in _side:
		for x in _side:
			if not _draws.one_in(16):
				var ground: Array = _draws.pick(grounds)
				var record := {"terrain": ground[0], "move_cost": ground[1]}
				cells[_corner + Vector2i(x, y)] = _with_own_keys(record)
	var grid := {
		"tile_shape": number % 4,
		"tile_layout": (number >> 3) % 6,
		"tile_offset_axis": number >> 2 & 1
	}
	_ask("setup_with", [cells, grid])
	_ask("set_rules", [_rules()])
	for id in range(1, UNITS + 1):
		for attempt in 3:
			if _ask("add_unit", [id, _cell(), 2 + _draws.below(9), _profile(), id % 3]).ok:
				break
	for edit in _draws.below(5):
		_edit_map(0)


## Adds words that a game may already use, and that a later release must still leave alone.
func _with_own_keys(record: Dictionary) -> Dictionary:
	for key: String in ["height", "jump", "hidden", "level"]:
		if _draws.one_in(3):
			record[key] = _draws.pick([0, 3, 2.5, true, "tall"])
	return record


func _rules() -> Dictionary:
	return {
		"diagonals": _draws.pick(["never", "always", "no_corner_cutting"]),
		"diagonal_cost": _draws.pick([1.414214, 1, 1.5, 2.5, 0.5]),
		"free_zero_cost": _draws.one_in(2),
		"zone_of_control": _draws.pick(["off", "off", "stop", "exhaust"]),
		"zoc_cost": _draws.pick([0, 0, 0.5, 2]),
	}


func _profile() -> Dictionary:
	var choices := {
		"blocked_terrains": [["swamp"], [7, "forest"]],
		"cost_overrides": [{"water": 2}, {"forest": 0.5, 7: -1}],
		"cost_multiplier": [0.5, 1.25],
		"size": [2, Vector2i(2, 1)],
		"pass_allies": [false],
		"pass_enemies": [true],
		"exerts_zoc": [false],
		"ignores_zoc": [true],
	}
	var profile := {}
	for key: String in choices:
		if _draws.one_in(5):
			profile[key] = _draws.pick(choices[key])
	return _with_own_keys(profile)


func _look_around(id: int) -> void:
	var here := _place(id)
	var is_placed: bool = _board.get_unit(id).ok
	var profile: Variant = _board.get_unit(id).get("profile")
	_ask("quote_move_to", [id, _cell()])
	_ask("quote_move_toward", [id, _cell()])
	_ask("quote_move", [id, _wander(here)])
	_ask("find_path", [_cell(), _cell(), id if is_placed and _draws.one_in(2) else 0])
	match _draws.below(6):
		0, 1, 2:
			if is_placed:
				_ask("movement_range", [id])
		3:
			_ask("distance_field", [[_cell(), _cell()], profile])
		4:
			_ask("threat_map", [id % 3, _draws.below(3)])
			_ask("get_unit", [id])
		5:
			_ask("path_cost", [_wander(here), profile])
			_ask("movement_cost_for", [_cell(), profile])
			_ask("get_cell", [_cell()])
			_ask("get_neighbors", [_cell()])


func _move(id: int) -> void:
	var method: String = _draws.pick(["quote_move_to", "quote_move_toward"])
	var quote: Dictionary = _board.call(method, id, _cell())
	if _draws.one_in(8):
		_draws.pick([_edit_unit, _edit_map]).call(id)
	if _draws.one_in(3):
		_ask("confirm_move_until", [id, quote, _draws.below(4)])
	else:
		_ask("confirm_move", [id + int(_draws.one_in(12)), quote])


func _edit_map(_id: int) -> void:
	var cell := _cell()
	var beside: Vector2i = _draws.pick(_board.get_neighbors(cell))
	var edits := [
		["set_cell", [cell] + _draws.pick(GROUNDS)],
		["set_blocked", [cell, not _draws.one_in(4)]],
		["set_edge_blocked", [cell, beside, not _draws.one_in(4)]],
		["set_edge_blocked", [beside, cell, true]],
		["add_link", [cell, _cell(), _draws.pick([0, 1, 2.5])]],
		["add_link", [cell, beside, _draws.pick([-1, 4])]],
		["remove_link", [cell, beside]],
		["set_rules", [_rules()]],
	]
	callv("_ask", _draws.pick(edits))


func _edit_unit(id: int) -> void:
	var edits := [
		["spend_ap", [id, _draws.below(7)]],
		["set_ap", [id, _draws.below(20)]],
		["refresh_ap", [id]],
		["set_max_ap", [id, _draws.below(9)]],
		["set_team", [id, _draws.below(3)]],
		["set_profile", [id, _profile()]],
		["place_unit", [id, _cell()]],
		["swap_units", [id, 1 + _draws.below(UNITS)]],
		["remove_unit", [id]],
	]
	callv("_ask", _draws.pick(edits))


func _reserve(id: int) -> void:
	var route := _board.find_path(_place(id), _cell())
	var writes := [
		["claim", [id, _cell()]],
		["claim_first_free", [id, [_cell(), _cell()]]],
		["reserve_route", [id, route, _draws.below(3)]],
		["reserve_route", [id, _wander(_place(id))]],
		["preview_route", [id, route]],
		["preview_move", [id, _place(id), _cell()]],
		["confirm_move", [id, _place(id), _cell()]],
		["release_route", [id]],
		["advance", [1 + _draws.below(2)]],
	]
	for count in 3:
		var write: Array = _draws.pick(writes)
		_transcript.ask(_table, write[0], write[1])
	_transcript.ask(_table, "get_route", [id])
	_transcript.ask(_table, "reserved_at", [_cell(), _draws.below(4)])


func _batch(_id: int) -> void:
	var orders := []
	var requests := []
	var contested := _cell()
	for id in range(1, UNITS + 1):
		if _draws.one_in(5):
			continue
		var rank := _with_own_keys({"initiative": _draws.below(3), "sequence": _draws.below(2)})
		var target := contested if _draws.one_in(2) else _place(1 + _draws.below(UNITS))
		var path := _board.find_path(_place(id), target).slice(0, 4)
		orders.append(rank.merged({"unit_id": id, "path": path}))
		requests.append(rank.merged({"agent_id": id, "candidates": [target, contested]}))
	if _draws.one_in(2):
		_ask("confirm_moves", [_ask("resolve_moves", [orders])])
	else:
		var method: String = _draws.pick(["resolve_requests", "confirm_requests"])
		_transcript.ask(_table, method, [requests, _draws.one_in(2)])


func _rewind(id: int) -> void:
	var is_grouped := _draws.one_in(3)
	if is_grouped:
		_ask("begin_group")
	_move(id)
	_draws.pick([_edit_unit, _edit_map, _move]).call(1 + _draws.below(UNITS))
	if is_grouped:
		_ask(_draws.pick(["end_group", "cancel_group"]))
	_ask(_draws.pick(["undo", "undo_last_move", "undo_last_move"]))
	if _draws.one_in(2):
		_ask("redo")


## A few steps in any direction, legal or not.
func _wander(start: Vector2i) -> Array[Vector2i]:
	var path: Array[Vector2i] = [start]
	for step in _draws.below(5):
		var aside := Vector2i(_draws.below(3) - 1, _draws.below(3) - 1)
		path.append(
			path[-1] + aside if _draws.one_in(3) else _draws.pick(_board.get_neighbors(path[-1]))
		)
	return path


func _place(id: int) -> Vector2i:
	return _board.get_unit(id).get("cell", _corner)


func _cell() -> Vector2i:
	return _corner + Vector2i(_draws.below(_side), _draws.below(_side))


func _ask(method: String, arguments := []) -> Variant:
	return _transcript.ask(_board, method, arguments)
