extends "res://tests/support/board_case.gd"
## Random play with every feature mixed in, on every shape, keeps the board's promises.

const RandomPlay := preload("res://tests/support/random_play.gd")
const GAMES := 48
const COMMANDS := 250

var board: MoveTransaction
var table: ReservationTable


func test_the_board_stays_consistent_and_its_history_unwinds() -> void:
	for number in GAMES:
		var play := RandomPlay.new(number)
		board = play.board
		table = play.table
		var start := board.state_hash()
		for index in COMMANDS:
			var command := play.command()
			var note := "seed %d, command %d: %s" % [number, index, command]
			var before := observe(board)
			var done: bool = command.call().ok
			if not check(done or observe(board) == before, note) or not _is_consistent(note):
				return
		while board.end_group().ok:
			pass
		var end := board.state_hash()
		var entries := 0
		while board.undo().ok and _is_consistent("seed %d, unwinding" % number):
			entries += 1
		check_eq(board.state_hash(), start, "seed %d" % number)
		for entry in entries:
			ok(board.redo())
		check_eq(board.state_hash(), end, "seed %d" % number)


## No cell has two holders at any tick, and a save loads as the same board.
func _is_consistent(note: String) -> bool:
	var holders := {}
	for id in board.get_unit_ids():
		var unit := board.get_unit(id)
		var route: Array = table.get_route(id) if table.get_route(id) else [unit.cell]
		for tick in route.size() + 3:
			for cell in table.footprint_cells(
				route[mini(tick, route.size() - 1)], unit.profile.size
			):
				if (
					holders.get_or_add([cell, tick], id) != id
					or table.reserved_at(cell, tick) != id
				):
					return check(
						false, "%s: %s is not unit %d's at tick %d" % [note, cell, id, tick]
					)
	var copy := MoveTransaction.new()
	var loaded := check_has(copy.load_state(board.save_state()), {"ok": true}, note)
	return loaded and check_eq(copy.state_hash(), board.state_hash(), note)
