extends "res://tests/support/child_script.gd"
## Hands over input past each limit. Reports the reason given, and whether the board changed.

const FAR := Vector2i(1_000_000_000, 0)
const HUGE := 1 << 40

var _board := Boards.with_unit(Boards.grass(20, 20), 5)
var _table := ReservationTable.new()


func _run(_settings: Dictionary) -> Dictionary:
	_table.reserve_start(1, Vector2i.ZERO, 16)
	var attempts := _map_attempts().merged(_unit_attempts()).merged(_save_attempts())
	var report := {}
	for title: String in attempts:
		var before := _board.state_hash() + _table.state_hash()
		var reason: String = attempts[title].call().reason
		report[title] = reason if before == _board.state_hash() + _table.state_hash() else "changed"
	return report


func _map_attempts() -> Dictionary:
	var layer := Boards.paint(root, Boards.tile_set({}, [{}]), ["0"])
	layer.set_cell(Vector2i(30000, 30000), 0, Vector2i.ZERO)
	return {
		"cells a billion apart": _board.setup.bind({Vector2i.ZERO: {}, FAR: {}}),
		"opposite corners": _board.setup.bind({Vector2i.MIN: {}, Vector2i.MAX: {}}),
		"one row too many": _board.setup.bind({Vector2i.ZERO: {}, Vector2i(2047, 2048): {}}),
		"one side too long": _board.setup.bind({Vector2i.ZERO: {}, Vector2i(32768, 0): {}}),
		"a far cell added": _board.set_cell.bind(FAR, "grass", 1),
		"a stray tile": _board.setup_from_tilemap.bind(layer),
		"a long name": _board.set_cell.bind(Vector2i.ZERO, "x".repeat(1025), 1),
	}


func _unit_attempts() -> Dictionary:
	var long_path := PackedVector2Array()
	long_path.resize(2048 * 2048 + 1)
	var waits := long_path.slice(0, 65537)
	return {
		"a footprint of 17": _board.set_profile.bind(1, {"size": 17}),
		"a giant footprint": _board.add_unit.bind(2, Vector2i.ONE, 1, {"size": Vector2i.MAX}),
		"a giant agent": _table.reserve_start.bind(2, FAR / 2, HUGE),
		"a far agent": _table.reserve_start.bind(2, FAR + Vector2i.RIGHT),
		"too much AP": _board.set_ap.bind(1, 1 << 31),
		"a long path": _board.quote_move.bind(1, long_path),
		"a long order": _board.resolve_moves.bind([{"unit_id": 1, "path": long_path}]),
		"a long route": _board.get_reservation_table().reserve_route.bind(1, waits),
		"a late route": _table.reserve_route.bind(1, [Vector2i.ZERO, Vector2i.RIGHT], HUGE),
		"a wide route": _table.reserve_route.bind(1, [Vector2i.ZERO, Vector2i.RIGHT], 60000),
	}


func _save_attempts() -> Dictionary:
	var tall: Dictionary = JSON.parse_string(_board.save_state())
	var row: String = tall.space.map.rows[0]
	tall.space.map.rows.resize(300000)
	tall.space.map.rows.fill(row)
	return {
		"a deep save": _board.load_state.bind("[".repeat(1_000_000)),
		"a tall map in a save": _board.load_state.bind(JSON.stringify(tall)),
	}
