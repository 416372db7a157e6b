extends "res://tests/support/board_case.gd"
## Every exported method, found through ClassDB, is called with junk.
##
## Each call starts from good arguments and spoils one value at any depth, so that the junk gets
## past the checks on the others.

const ChildGodot := preload("res://tests/support/child_godot.gd")
const MAX := 0x7FFFFFFFFFFFFFFF
const INTS := [0, -1, 2, 17, 65536, 1 << 31, 1 << 32, MAX, -MAX - 1]
const CELLS := [
	Vector2i.MAX,
	Vector2i.MIN,
	Vector2i(2147483647, 0),
	Vector2i(1, -2147483648),
	Vector2i(1_000_000_000, -1_000_000_000),
	Vector2i(-1, -1),
	Vector2i.ZERO,
]

## What GDScript lets through for an argument of each declared type.
var _typed_junk := {
	TYPE_INT: INTS + [NAN, INF, 1.5, true],
	TYPE_BOOL: [true, false, 7, NAN],
	TYPE_STRING: ["", &"junk", "森".repeat(2000)],
	TYPE_FLOAT: [NAN, INF, -0.5, 0, 1e300],
	TYPE_VECTOR2I: CELLS + [Vector2(NAN, INF), Vector2(0.5, 0.5)],
	TYPE_RECT2I:
	[
		Rect2i(),
		Rect2i(5, 5, -9, -9),
		Rect2i(Vector2i.MAX, Vector2i.MAX),
		Rect2i(Vector2i.MIN, Vector2i.MAX),
		Rect2i(Vector2i.MIN, Vector2i.MIN),
		Rect2i(Vector2i.ZERO, Vector2i.MAX),
	],
}
var _junk := []
var _loops := [{}, [], {"ok": false, "reason": "NO_PATH"}]
var _reasons := (MoveReason as Script).get_script_constant_map()
var _layer := Boards.paint(self, Boards.tile_set({"move_cost": TYPE_INT}, [{}]), ["00"])
var _grid_map := Boards.grid_map(self, {Vector3i.ZERO: "grass"})


func _init() -> void:
	_loops[0].merge({"size": _loops[0], "path": _loops[0], Vector2i.ZERO: _loops[0]})
	_loops[1].append(_loops[1])
	_loops[2].own = _loops[2]
	var freed := TileMapLayer.new()
	_junk = [null, true, NAN, INF, -0.5, 1e300, 1e-300, "", "junk", &"junk", "森".repeat(2000)]
	_junk += INTS + CELLS + _loops + [Vector2(NAN, 0), Vector3i.ONE, Color.RED, RID(), ^"path"]
	_junk += [[], {}, [null], {null: null}, PackedByteArray([1]), PackedFloat32Array([NAN])]
	_junk += [self, freed, [freed], {freed: freed}, Resource.new(), Callable(), ready]
	var layers: Array[TileMapLayer] = [freed, null]
	_junk.append(layers)
	freed.free()


func _exit_tree() -> void:
	for loop: Variant in _loops:
		loop.clear()


func test_a_square_board() -> void:
	_try_every_method(_board.bind({}))


func test_a_hex_board() -> void:
	_try_every_method(_board.bind(Boards.HEX))


func test_an_isometric_board() -> void:
	_try_every_method(_board.bind({"tile_shape": TileSet.TILE_SHAPE_ISOMETRIC}))


func test_a_board_that_was_never_set_up() -> void:
	_try_every_method(func() -> Object: return MoveTransaction.new())


func test_a_boards_table() -> void:
	_try_every_method(func() -> Object: return _board(Boards.HEX).get_reservation_table())


func test_a_standalone_table() -> void:
	_try_every_method(table_with.bind([ORIGIN, at(3, 3)]))


func test_fields() -> void:
	_try_every_method(func() -> Object: return _board({}).movement_range(1))
	_try_every_method(func() -> Object: return _board(Boards.HEX).distance_field([ORIGIN], {}))
	_try_every_method(func() -> Object: return _board({}).get_threats({1: {}}, 2))


func test_resources_and_the_boards_that_read_them() -> void:
	var board := _board({})
	var readers := {
		"MovementProfile": func(profile: Resource) -> Array: return ["set_profile", [1, profile]],
		"MovementRules": func(rules: Resource) -> Array: return ["set_rules", [rules]],
		"TerrainMapping":
		func(mapping: Resource) -> Array: return ["setup_from_tilemap_with", [_layer, mapping]],
	}
	for title: String in readers:
		for method in ClassDB.class_get_method_list(title, true):
			if method.args.is_empty():
				ClassDB.instantiate(title).call(method.name)
				continue
			for value: Variant in _junk_of_type(method.args[0].type):
				var resource: Resource = ClassDB.instantiate(title)
				resource.callv(method.name, [value])
				for property in ClassDB.class_get_property_list(title, true):
					resource.get(property.name)
				var reading: Array = readers[title].call(resource)
				_judge(board.duplicate_board(), reading[0], reading[1], method.name)


func test_a_typed_array_of_nodes_does_not_spoil_later_imports() -> void:
	if is_skipped_on_the_web():
		return
	var child := ChildGodot.new("res://tests/api/children/typed_node_arrays.gd")
	check_eq(await child.finish(self), {"layer": true, "legacy": true, "grid": true})


func _try_every_method(make: Callable) -> void:
	var methods := ClassDB.class_get_method_list(make.call().get_class(), true)
	methods = methods.filter(func(method): return not method.name.begins_with("_"))
	check(not methods.is_empty())
	var good := _good_collections()
	for method in methods:
		var arguments := []
		for argument: Dictionary in method.args:
			arguments.append(_good_value(method.name, argument, good))
		_judge(make.call(), method.name, arguments, "good arguments")
		for index in arguments.size():
			var type: int = method.args[index].type
			var spoilt: Array = _spoil(arguments[index]) if type == TYPE_NIL else _typed_junk[type]
			for number in spoilt.size():
				var attempt := arguments.duplicate()
				attempt[index] = spoilt[number]
				var note := "%s, junk %d" % [method.args[index].name, number]
				_judge(make.call(), method.name, attempt, note)


func _judge(target: Object, method: String, arguments: Array, detail: String) -> void:
	var note := "%s: %s" % [method, detail]
	if target is MovementField or target is TacticalMoveThreats:
		check(target.callv(method, arguments) != null, note)
		return
	var before := observe(target)
	var result: Variant = may_log(target.callv.bind(method, arguments))
	if method == "set_history_limit":
		check(target.history_limit >= 0 and target.state_hash() == before[0], note)
		return
	check(result != null or method.ends_with("_data"), note)
	if result is Dictionary and result.get("ok") == true:
		if observe(target) != before:
			var copy: Object = ClassDB.instantiate(target.get_class())
			check(copy.load_state(target.save_state()).ok, note + " leaves a board that loads")
		return
	check_eq(observe(target), before, note)
	if result is Dictionary and result.has("ok") and not result.has("own"):
		check(result.reason in _reasons, note)
		var length: int = result.get("message", "").length()
		check(length > 10 and length < 400, note + " has a short message")


## Copies of [param value], each with junk in place of it or of one thing inside it.
func _spoil(value: Variant) -> Array:
	var copies := _junk.duplicate()
	if value is Dictionary or value is Array:
		for key: Variant in value.keys() if value is Dictionary else range(value.size()):
			for inner: Variant in _spoil(value[key]):
				var copy: Variant = value.duplicate() if value is Dictionary else [] + value
				copy[key] = inner
				copies.append(copy)
	return copies


func _junk_of_type(type: int) -> Array:
	return _junk.filter(func(value: Variant) -> bool: return type in [TYPE_NIL, typeof(value)])


func _board(grid: Dictionary) -> MoveTransaction:
	var board := MoveTransaction.new()
	board.setup_with(Boards.cells(["..f.", ".#..", "....", "...."]), grid)
	board.set_rules({"fog": not grid.is_empty()})
	board.add_unit(1, ORIGIN, 5, {})
	board.add_unit(2, at(3, 3), 5, {}, 1)
	return board


func _good_value(method: String, argument: Dictionary, collections: Dictionary) -> Variant:
	if argument.type == TYPE_INT:
		var is_new: bool = (
			method in ["add_unit", "reserve_start"] and argument.name.ends_with("_id")
		)
		return 3 if is_new else 1
	if argument.type == TYPE_VECTOR2I:
		return ORIGIN if argument.name in ["a", "from", "from_cell"] else at(1)
	if argument.type == TYPE_BOOL:
		return true
	if method in ["claim_first_free", "reveal"]:
		return collections.goals
	if method == "setup_from_gridmap" and argument.name == "mapping":
		return {"terrain_heights": {"grass": 1}, "ignored_terrains": [""]}
	return collections["take" if method == "apply_changes" else argument.name]


## A good value for each name of an argument that is no int, bool or cell.
func _good_collections() -> Dictionary:
	var path := [ORIGIN, at(1)]
	var order := {"unit_id": 1, "path": path, "target_cell": at(1), "initiative": 1, "sequence": 1}
	return {
		"path": path,
		"cells": {ORIGIN: {"terrain": "grass", "move_cost": 1}},
		"goals": [at(1)],
		"agent_ids": [1],
		"target_cells": [at(1)],
		"grid": {"tile_shape": 0, "tile_layout": 0, "tile_offset_axis": 0, "heights": true},
		"source": [_layer],
		"mapping":
		{
			"cost_layer": "move_cost",
			"tile_costs": {"0:0,0": 2},
			"blocked_at_cost": 9,
			"stacking": "top",
			"layer_heights": [1],
			"wall_layers": [0],
			"terrain_costs": {"grass": 1},
			"region": Rect2i(0, 0, 2, 2),
		},
		"rules": _board({}).get_rules(),
		"profile":
		{
			"size": 1,
			"max_climb": 1,
			"cost_multiplier": 1,
			"blocked_terrains": ["wall"],
			"cost_overrides": {"grass": 1}
		},
		"quote": _board({}).quote_move(1, path),
		"orders": [order],
		"plan": _board({}).resolve_moves([order]),
		"requests": [{"agent_id": 1, "to_cell": at(1)}, {"agent_id": 2, "candidates": [at(1)]}],
		"terrain": "mud",
		"size": 1,
		"move_cost": 2,
		"height": 1.5,
		"effort": 1.0,
		"record":
		_board({}).get_unit(1).merged({"unit_id": 3, "cell": at(1), "data": {"hp": 1}}, true),
		"relation": "allied",
		"attack":
		{
			"min_range": 1,
			"max_range": 2,
			"needs_sight": false,
			"max_height": 1,
			"ap_cost": 1,
			"range_per_height": 1
		},
		"unit_ids": [1],
		"public_keys": ["hp"],
		"key": "hp",
		"default": 0,
		"team": 0,
		"value": {"a": [1]},
		"event": {"kind": "swing"},
		"target": 2,
		"area": {"shape": "line", "size": 2, "distance": "euclidean", "needs_sight": false},
		"options": {"max_climb": 1, "into": ["wall"]},
		"attacks": {2: {"max_range": 2, "needs_sight": true}, "all": {"pattern": [at(1)]}},
		"dangers": {at(1): 1},
		"grid_map": _grid_map,
		"text": _board({}).save_state(),
		"take": _board(Boards.HEX).make_feed(0).take(),
		"rect": Rect2i(0, 0, 9, 9),
	}
