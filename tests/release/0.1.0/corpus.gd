extends RefCounted
## The calls whose answers release 0.1.0 is pinned by. Editing them would unpin it.

const Boards := preload("res://tests/support/boards.gd")
const Draws := preload("../draws.gd")
const RandomGame := preload("random_game.gd")
const Transcript := preload("../transcript.gd")
## Two for each tile shape, layout and axis.
const RANDOM_GAMES := 96
const IMPORTS := 12
const TILES := [
	{"terrain": "grass", "move_cost": 1.0, "height": 2},
	{"terrain": "forest", "move_cost": 2.5, "walkable": true},
	{"terrain": "water", "move_cost": -1.0, "jump": 1},
	{"terrain": "road", "walkable": true, "hidden": true},
	{"move_cost": 99.0, "solid": true},
	{},
]
const DATA_LAYERS := {
	"terrain": TYPE_STRING,
	"move_cost": TYPE_FLOAT,
	"walkable": TYPE_BOOL,
	"solid": TYPE_BOOL,
	"height": TYPE_INT,
	"jump": TYPE_INT,
	"hidden": TYPE_BOOL,
}

var _transcript: Transcript


## Makes every call. Returns the digests of each game's answers, by the game's name.
func play(transcript: Transcript) -> Dictionary:
	_transcript = transcript
	var games := {"table": _table, "mistakes": _mistakes, "plans": _plans}
	for number in RANDOM_GAMES:
		games["game %d" % number] = func() -> void: RandomGame.new().play(transcript, number)
	for number in IMPORTS:
		games["import %d" % number] = _import.bind(number)
	var digests := {}
	for title: String in games:
		var first := transcript.answers.size()
		games[title].call()
		digests[title] = transcript.digests(first)
	return digests


func _import(number: int) -> void:
	var draws := Draws.new(number)
	var tile_set := Boards.tile_set(DATA_LAYERS, TILES)
	tile_set.tile_shape = number % 4 as TileSet.TileShape
	var parent := Node.new()
	var layers := []
	for layer in 1 + number % 3:
		var rows := []
		for y in 6:
			rows.append("".join(range(6).map(func(_x): return "012345  "[draws.below(8)])))
		layers.append(Boards.paint(parent, tile_set, rows, Vector2i(-2, -3)))
	var board := MoveTransaction.new()
	_ask_all(board, [["setup_from_tilemap", layers], ["state_hash"]])
	var walls := [
		{},
		{"walkable_layer": "Walkable"},
		{"blocked_layer": "solid", "terrain_layer": "height"},
		{"blocked_at_cost": 99},
		{"zero_is_blocked": true, "cost_layer": "jump"},
	]
	for mapping: Dictionary in walls:
		for stacking: String in ["top", "top_painted", "highest"]:
			var stacked := mapping.merged({"stacking": stacking})
			_ask_all(board, [["setup_from_tilemap_with", layers, stacked], ["state_hash"]])
	_ask_all(board, [["setup_from_tilemap_with", layers, {"cost_layer": "price"}]])
	parent.free()


func _table() -> void:
	var a := Vector2i(0, 0)
	var b := Vector2i(1, 0)
	var c := Vector2i(4, 4)
	var calls := [
		["undo_last"],
		["reserve_start", 1, a],
		["reserve_start", 1, b],
		["reserve_start", 0, b],
		["reserve_start", 2, b],
		["reserve_start", 3, c, 2],
		["reserve_start", 4, c],
		["save_state"],
		["set_bounds", Rect2i(0, 0, 2, 2)],
		["set_bounds", Rect2i(-1, -1, 9, 9)],
		["preview_move", 1, b, c],
		["footprint_cells", c, 2],
		["cells_of", 3],
		["get_reserved_cells", 1],
		["reserved_by", c],
		["resolve_single_cell_requests", [9, 8, 7], [a + Vector2i.DOWN, a + Vector2i.DOWN, c]],
		["reserve_route", 2, [b, b, Vector2i(2, 0)]],
		["preview_route", 1, [a, b]],
		["reserve_route", 1, [a, a, b]],
		["release_route", 2],
		["reserve_route", 2, [b, b, a]],
		["reserve_route", 3, [c, c + b], 70000],
		["claim", 3, Vector2i(6, 6)],
		["claimed_by", Vector2i(7, 7)],
		["save_state"],
		["release_claim", 3],
		["clear_claims"],
		["begin_group"],
		["confirm_move", 3, c, c + b],
		["undo"],
		["end_group"],
		["end_group"],
		["undo_last"],
		["redo"],
		["can_undo"],
		["can_redo"],
		["begin_group"],
		["release_agent", 3],
		["release_agent", 3],
		["cancel_group"],
		["undo"],
		["clear_history"],
		["undo"],
		["get_history_limit"],
		["get_board_revision"],
		["state_hash"],
		["load_state", ReservationTable.new().save_state()],
	]
	_ask_all(ReservationTable.new(), calls)


func _mistakes() -> void:
	var board := Boards.with_unit(["..f", ".#."], 3)
	var quote := board.quote_move_to(1, Vector2i(1, 0))
	var calls := [
		["get_rules"],
		["get_cells"],
		["get_unit_ids"],
		["unit_at", Vector2i.ZERO],
		["cost_to_ap", 1025],
		["confirm_move", 1, quote.merged({"required_ap": 0}, true)],
		["confirm_move", 1, {}],
		["confirm_move", 1, quote],
		["confirm_move", 1, quote],
		["quote_move", 1, []],
		["quote_move", 1, [Vector2i(2, 1)]],
		["quote_move", 1, "north"],
		["add_unit", 1, Vector2i(0, 1), 1, null],
		["add_unit", 2, Vector2i(0, 1), 1, {"Size": 2}],
		["add_unit", 2, Vector2i(0, 1), 1, {"size": 17}],
		["set_rules", {"weather": "rain"}],
		["load_state", "{}"],
		["load_state", '{"format": "tactical_move", "version": 9999}'],
		["clear_history"],
		["undo_last_move"],
		["setup", {Vector2i.ZERO: {"height": "tall"}}],
		["save_state"],
	]
	_ask_all(board, calls)


## Which routes the planner picks is not pinned, so of its plans only the keys and types are.
func _plans() -> void:
	var board := Boards.ascii([".....", ".....", "#####", "....."])
	var starts := [Vector2i(0, 0), Vector2i(4, 0), Vector2i(2, 1), Vector2i(0, 1), Vector2i(4, 1)]
	var targets := [Vector2i(4, 0), Vector2i(0, 0), Vector2i(4, 0), Vector2i(0, 3), Vector2i(2, 0)]
	var orders := [{"unit_id": 9, "target_cell": Vector2i.ZERO}]
	for index in starts.size():
		board.add_unit(index + 1, starts[index], 1 if index == 4 else 20, {})
		orders.append({"unit_id": index + 1, "target_cell": targets[index], "height": 3})
	board.add_unit(6, Vector2i(0, 3), 9, {})
	board.add_unit(7, Vector2i(1, 3), 9, {})
	orders[4].target_cell = Vector2i(4, 3)
	orders.append({"unit_id": 6, "target_cell": Vector2i(3, 3)})
	var plan: Dictionary = _transcript.ask_shape(board, "plan_moves", [orders])
	_transcript.note("the plan's reasons", plan.moves.map(func(move): return move.reason))
	_transcript.ask_shape(board, "confirm_moves", [plan])
	_ask_all(board, [["confirm_moves", plan], ["plan_moves", [orders[1], orders[1]]]])
	_transcript.note("the cells held", board.get_reservation_table().get_reserved_cells())


## Each call is a method's name, followed by its arguments.
func _ask_all(object: Object, calls: Array) -> void:
	for parts: Array in calls:
		_transcript.ask(object, parts[0], parts.slice(1))
