extends RefCounted
## Readers for the Moving AI benchmark formats.

const HEADER_LINES := 4


## The cells of a `.map` file, for setup(). Walls are cells with a move_cost of -1.
static func read_map(path: String) -> Dictionary:
	var ground := {"terrain": "ground", "move_cost": 1}
	var wall := {"terrain": "wall", "move_cost": -1}
	var cells := {}
	var rows := _lines(path).slice(HEADER_LINES)
	for y in rows.size():
		var row := rows[y]
		for x in row.length():
			cells[Vector2i(x, y)] = ground if row[x] == "." else wall
	return cells


## The rows of a `.scen` file, each with a start, a goal and the published length.
static func read_scenario(path: String) -> Array[Dictionary]:
	var trips: Array[Dictionary] = []
	for line in _lines(path).slice(1):
		var fields := line.replace("\t", " ").split(" ", false)
		var start := Vector2i(int(fields[4]), int(fields[5]))
		var goal := Vector2i(int(fields[6]), int(fields[7]))
		trips.append({"start": start, "goal": goal, "length": float(fields[8])})
	return trips


static func _lines(path: String) -> PackedStringArray:
	var text := FileAccess.get_file_as_string(path)
	if text.is_empty():
		push_error("Cannot read " + path)
	return text.replace("\r", "").split("\n", false)
