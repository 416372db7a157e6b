extends "res://tests/support/board_case.gd"
## The game's own data.

const SCALARS := [
	true,
	false,
	0,
	-1,
	9007199254740993,
	-9223372036854775807,
	0.1,
	1.0,
	-0.0,
	1e-300,
	1.7e308,
	"",
	"5",
	"int:5",
	"100%41",
	&"name",
	&"",
	Vector2i.MIN,
	Vector2i(3, -4),
]

var board := squad(Boards.grass(6, 2), [at(0), at(5)], 5)


func test_data_is_state_wherever_it_is_kept() -> void:
	is_state(board, board.set_unit_data.bind(1, "hp", 10))
	is_state(board, board.set_cell_data.bind(at(2), &"fire", 3))
	is_state(board, board.set_board_data.bind("turn", 1))
	ok(board.set_cell_data(at(1), "fire", 1))
	ok(board.set_cell(at(2), "ash", 2))
	check_eq([board.get_unit(1).data, board.get_cell(at(2)).data], [{"hp": 10}, {"fire": 3}])
	check_eq(board.get_cells_with_data("fire"), Boards.along([1, 2]))
	is_state(board, board.set_cell_data.bind(at(1), "fire", null))
	check_eq(board.get_cells_with_data("fire"), Boards.along([2]))
	check_eq([board.get_unit_data(2, "hp"), board.get_cell_data(at(99), "fire")], [null, null])
	ok(board.remove_unit(1))
	ok(board.add_unit(1, at(0), 5, {}))
	check_eq(board.get_unit(1).data, {})
	ok(board.undo())
	ok(board.undo())
	check_eq(board.get_unit_data(1, "hp"), 10)
	ok(board.setup(Boards.cells(["..."])))
	check_eq([board.get_board_data("turn"), board.get_cell(at(2)).data], [null, {}])


func test_every_value_keeps_its_type_and_exact_value() -> void:
	for number in 300:
		var rng := Boards.seeded(number)
		var value: Variant = _random_value(rng, 3)
		var key := _random_text(rng)
		ok(board.set_unit_data(1, key, value))
		ok(board.set_unit_data(1, key, 7))
		ok(board.undo())
		var parsed: Variant = JSON.parse_string(board.save_state())
		var indented := String.chr(0xFEFF) + JSON.stringify(parsed, "  ").replace("\n", "\r\n")
		var copies := [board, board.duplicate_board()]
		for text: String in [board.save_state(), JSON.stringify(parsed), indented]:
			copies.append(MoveTransaction.new())
			ok(copies[-1].load_state(text))
		for copy: MoveTransaction in copies:
			check_eq(_exactly(copy.get_unit(1).data), _exactly({key: value}), "seed %d" % number)
			check_eq(_exactly(copy.get_unit_data(1, key)), _exactly(value), "seed %d" % number)
			check_eq(copy.state_hash(), board.state_hash())
		ok(board.undo())


func test_values_are_copied_in_and_out() -> void:
	var bag := {"items": ["key"]}
	ok(board.set_board_data("bag", bag))
	bag.items.append("mine")
	board.get_board_data("bag").items.append("theirs")
	check_eq(board.get_board_data("bag"), {"items": ["key"]})


func test_the_hash_follows_the_data_and_not_the_order_of_writing() -> void:
	var twin := board.duplicate_board()
	for pair: Array in [[board, ["a", "b"]], [twin, ["b", "gone", "a"]]]:
		for key: String in pair[1]:
			pair[0].set_unit_data(1, key, key)
		pair[0].set_unit_data(1, "gone", null)
	check_eq([twin.state_hash(), twin.save_state()], [board.state_hash(), board.save_state()])
	var hashes := {}
	for value: Variant in SCALARS + [[], {}, [[]], ["a", "b"], ["ab", ""]]:
		ok(twin.set_board_data("x", value))
		hashes[twin.state_hash()] = true
	check_eq(hashes.size(), SCALARS.size() + 5)


func test_what_is_not_plain_data_is_refused() -> void:
	var nodes: Array[Node] = []
	var bad := [
		self, NAN, INF, Vector2.ONE, [null], {1: 2}, {"a": [Color.RED]}, nodes, PackedFloat32Array()
	]
	for value: Variant in bad:
		invalid(board, board.set_unit_data.bind(1, "x", value), "value")
	invalid(board, board.set_board_data.bind(5, 1), "key")
	refused(board, board.set_unit_data.bind(9, "hp", 1), "UNKNOWN_UNIT")
	refused(board, board.set_cell_data.bind(at(99), "hp", 1), "OUT_OF_BOUNDS")
	check_eq(logged(board.get_unit_data.bind(9, "hp")), null)


func test_past_a_limit_nothing_is_written() -> void:
	var itself := []
	itself.append_array([itself, itself])
	var doubled := [1]
	var deepest := []
	for level in 23:
		doubled = [doubled, doubled, doubled]
		deepest = [deepest]
	is_state(board, board.set_cell_data.bind(at(0), "x", deepest))
	for value: Variant in [itself, doubled, [deepest], "x".repeat(3_000_000)]:
		refused(board, func(): return board.set_board_data("x", value), "LIMIT_EXCEEDED")
	itself.clear()
	refused(board, board.set_board_data.bind("k".repeat(1025), 1), "LIMIT_EXCEEDED")
	var large := "é".repeat(1_000_000)
	for index in 11:
		ok(board.set_board_data(str(index), large))
	refused(board, board.set_board_data.bind("more", large), "LIMIT_EXCEEDED", {"limit": 64 << 20})
	ok(board.set_board_data("0", large))
	ok(MoveTransaction.new().load_state(board.save_state()))


func test_nobody_strikes_and_then_takes_the_move_back() -> void:
	walk(board, 1, at(4))
	ok(board.set_cell_data(at(4), "trap", true))
	mentions(refused(board, board.undo_last_move, "UNDO_BARRED").message, "data")
	board.begin_group()
	walk(board, 1, at(3))
	ok(board.set_unit_data(2, "hp", 3))
	board.end_group()
	check_eq(pluck(ok(board.undo_last_move()).changed_units, "unit_id"), [1, 2])
	check_eq(board.get_unit_data(2, "hp"), null)


func test_a_copy_for_a_team_keeps_only_its_own_and_the_public_data() -> void:
	for id: int in [3, 4, 5]:
		ok(board.add_unit(id, at(id, 1), 5, {}, 1 if id < 5 else 2))
	ok(board.set_relation(0, 2, "allied"))
	ok(board.set_hidden(4, 0, true))
	for key: String in ["hp", "plan"]:
		for id in board.get_unit_ids():
			ok(board.set_unit_data(id, key, "%s%d" % [key, id]))
		ok(board.set_cell_data(at(0), key, "%s0" % key))
		ok(board.set_board_data(key, "%s9" % key))
	var kept := func(copy: MoveTransaction) -> Array:
		var found := Array(copy.save_state().split("text:")).slice(1)
		return found.map(func(rest): return rest.get_slice('"', 0))
	var own := ["hp1", "plan1", "hp2", "plan2"]
	check_eq(kept.call(board.duplicate_board_for(0)), own + ["hp5", "plan5"])
	var expected := ["hp9"] + own + ["hp3", "hp5", "plan5", "hp0"]
	check_eq(kept.call(board.duplicate_board_for(0, ["hp"])), expected)


func test_typed_getters_and_what_a_team_knows() -> void:
	ok(board.add_unit(3, at(3), 4, {}, 1))
	ok(board.add_unit(4, at(4), 4, {}, 1))
	ok(board.set_hidden(4, 0, true))
	var cell := board.get_unit_cell(3)
	check_eq([cell, board.get_unit_ap(3), board.get_unit_team(3)], [at(3), 4, 1])
	check_eq([board.has_unit(3), board.has_unit(9)], [true, false])
	check_eq(logged(board.get_unit_cell.bind(9)), Vector2i.MIN)
	check_eq([Array(board.get_team_units(1)), Array(board.get_known_enemies(0))], [[3, 4], [3]])
	check_eq([board.known_unit_at(at(4), 0), board.known_unit_at(at(4), 1)], [0, 4])
	for id: int in [1, 3, 4]:
		ok(board.set_ap(id, 0))
	is_state(board, board.refresh_team.bind(1))
	check_eq([1, 3, 4].map(board.get_unit_ap), [0, 4, 4])


func _random_text(rng: RandomNumberGenerator) -> String:
	var codes := [1, 7, 10, 11, 34, 37, 92, 97, 127, 233, 0xFEFF, 0x68EE, 0x1F600]
	var text := ""
	for index in rng.randi() % 5:
		text += String.chr(codes[rng.randi() % codes.size()])
	return text


func _random_value(rng: RandomNumberGenerator, depth: int) -> Variant:
	var kind := rng.randi() % (8 if depth > 0 else 5)
	if kind < 5:
		var float_bits := PackedInt64Array([rng.randi() << 30 ^ rng.randi()]).to_byte_array()
		var text := _random_text(rng)
		var scalar: Variant = SCALARS[rng.randi() % SCALARS.size()]
		return [scalar, text, StringName(text), float_bits.decode_double(0), rng.state][kind]
	var items := range(rng.randi() % 4).map(func(_n): return _random_value(rng, depth - 1))
	var table := {}
	for item: Variant in items:
		table[_random_text(rng)] = item
	var typed := Array(items.slice(0, 1), typeof(items[0]) if items else TYPE_INT, "", null)
	return [items, table, typed][kind - 5]


## A form of a value in which types and every bit of a float count, and the order of keys does not.
func _exactly(value: Variant) -> Variant:
	if value is Array:
		return [value.get_typed_builtin()] + Array(value, TYPE_NIL, "", null).map(_exactly)
	if value is Dictionary:
		var keys: Array = value.keys()
		keys.sort()
		return ["dictionary"] + keys.map(func(key): return [_exactly(key), _exactly(value[key])])
	return var_to_bytes(value).hex_encode()


func test_a_dictionary_keeps_its_order_in_saves_and_the_hash() -> void:
	var board := Boards.with_unit([".."], 1)
	ok(board.set_board_data("arms", {"axe": 5, "sword": 30}))
	is_state(board, board.set_board_data.bind("arms", {"sword": 30, "axe": 5}))
	var sorted := board.duplicate_board()
	ok(sorted.set_board_data("arms", {"axe": 5, "sword": 30}))
	check(sorted.state_hash() != board.state_hash())
	ok(board.load_state(JSON.stringify(JSON.parse_string(board.save_state()), "", true)))
	check_eq(board.get_board_data("arms").keys(), ["sword", "axe"])


func test_packed_arrays_and_vector3i_come_back_with_their_types() -> void:
	var board := Boards.with_unit([".."], 1)
	var values := [board.get_team_units(0), PackedInt32Array([-5]), PackedByteArray([0, 255])]
	values += [PackedStringArray(["é", ""]), PackedInt64Array(), Vector3i.MIN]
	values.append([Vector3i(1, 2, 3)] as Array[Vector3i])
	for value: Variant in values:
		is_state(board, board.set_unit_data.bind(1, "value", value))
		ok(board.load_state(board.save_state()))
		check_eq(var_to_str(board.get_unit_data(1, "value")), var_to_str(value))


func test_a_getter_gives_its_default_for_a_missing_key() -> void:
	var board := Boards.with_unit([".."], 1)
	ok(board.set_unit_data(1, "hp", 0))
	check_eq([board.get_unit_data(1, "hp", 9), board.get_unit_data(1, "mp", 9)], [0, 9])
	check_eq([board.get_cell_data(ORIGIN, "a", []), board.get_cell_data(at(9), "a", 2)], [[], 2])
	check_eq([board.get_board_data("a", "b"), board.get_board_data("a")], ["b", null])
