extends "res://tests/support/board_case.gd"
## Random commands through both classes agree with a naive model after every one.

const NaiveBoard := preload("res://tests/api/naive_board.gd")
const SIDE := 5
const GAMES := 20
const COMMANDS := 300

var board: MoveTransaction
var model: NaiveBoard


func test_both_classes_follow_the_model() -> void:
	for number in GAMES:
		var rng := Boards.seeded(number)
		board = Boards.ascii(Boards.grass(SIDE, SIDE))
		model = NaiveBoard.new(SIDE)
		var hashes := {}
		for index in COMMANDS:
			var command := _command(rng)
			var note := "seed %d, command %d: %s" % [number, index, command[0]]
			var before := observe(board)
			var done: bool = command[0].call().reason == "OK"
			if not check_eq(done, command[1].call(), note) or not _agrees(note):
				return
			check(done or observe(board) == before, note)
			check_eq(
				board.state_hash(), hashes.get_or_add(board.save_state(), board.state_hash()), note
			)


## The same random command for the board and for the model.
func _command(rng: RandomNumberGenerator) -> Array:
	var table := board.get_reservation_table()
	var either: Object = [board, table][rng.randi() % 2]
	var id := rng.randi_range(1, 6) << 33
	var cell := at(rng.randi_range(-1, SIDE - 1), rng.randi_range(0, SIDE))
	var size := 2 if rng.randi() % 4 == 0 else 1
	var ap := rng.randi() % 9
	var from: Vector2i = board.get_unit(id).get("cell", cell)
	var commands := [
		[board.add_unit.bind(id, cell, 6, {"size": size}), model.add.bind(id, cell, size, 6)],
		[
			board.confirm_move.bind(id, board.quote_move_to(id, cell)),
			model.move.bind(id, cell, true)
		],
		[board.place_unit.bind(id, cell), model.move.bind(id, cell, false)],
		[table.confirm_move.bind(id, from, cell), model.move.bind(id, cell, false)],
		[table.claim.bind(id, cell), model.claim.bind(id, cell)],
		[board.set_ap.bind(id, ap), model.set_ap.bind(id, ap)],
		[either.undo, model.undo],
		[either.redo, model.redo],
	]
	if id not in model.units:
		commands.append(
			[table.reserve_start.bind(id, cell, size), model.add.bind(id, cell, size, 0)]
		)
	if ap < 2:
		commands.append([board.remove_unit.bind(id), model.remove.bind(id)])
		commands.append([table.release_agent.bind(id), model.remove.bind(id)])
		commands.append([either.load_state.bind(board.save_state()), model.clear_history])
	return commands[rng.randi() % commands.size()]


func _agrees(note: String) -> bool:
	var table := board.get_reservation_table()
	var actual := [board.get_unit_ids().size()]
	var expected := [model.units.size()]
	for cell in board.get_cells():
		var holder := model.covering(cell, "cell")
		actual += [board.unit_at(cell), table.reserved_by(cell), table.claimed_by(cell)]
		expected += [holder, holder, model.covering(cell, "claim")]
	for id: int in model.units:
		actual.append(board.get_unit(id).get("ap"))
		expected.append(model.units[id].ap)
	return check_eq(actual, expected, note)


## The model leaves these out, but they are part of the hash.
func _maximums() -> Array:
	return pluck(Array(board.get_unit_ids()).map(board.get_unit), "max_ap")
