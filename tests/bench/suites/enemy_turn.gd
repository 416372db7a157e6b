extends "res://tests/bench/suite.gd"
## A whole enemy turn: 30 enemies each approach a hero and move, and the danger zone is made again.

const Dijkstra := preload("res://tests/bench/baselines/dijkstra.gd")
const Simple := preload("res://tests/bench/baselines/simple_enemy_turn.gd")
const Exact := preload("res://tests/bench/baselines/exact_enemy_turn.gd")
const ENEMIES := 30
const HEROES := 8
const AP := 8
const FIRST_TURNS := 100


func bench_armies_far_apart() -> void:
	_compare(48, 20)


func bench_armies_in_contact() -> void:
	_compare(16, 10)


## The fight takes place on a square with the side [param field], whatever the size of the map.
func _compare(field: int, goal: float) -> void:
	var turns := []
	for side: int in [64, 256]:
		var cells := random_map(side)
		cells.merge(random_map(64), true)
		var moves := _fight(cells, field)
		var heroes: Array[Vector2i] = []
		for id in range(1, (HEROES >> 1) + 1):
			heroes.append(moves.get_unit(100 + id).cell)
		var starts: Array[Vector2i] = []
		for id in range(1, ENEMIES + 1):
			starts.append(moves.get_unit(id).cell)
		var simple := Simple.new(astar_of(cells), Dijkstra.new(cells, side), heroes, AP)
		var exact := Exact.new(cells, side, heroes, AP)
		for id in range(1, ENEMIES + 1):
			exact.place(starts)
			exact.approach(id - 1)
			var approach := moves.quote_approach(id, heroes[(id - 1) % heroes.size()], {})
			agree(approach.turns, exact.turns, "The turns of unit %d" % id)
		var play := func(script: RefCounted) -> void:
			script.place(starts)
			script.play(ENEMIES >> 1)
		turns.append(_play.bind(moves, heroes))
		var title := "An enemy turn on %d, within %d" % [side, field]
		_print_first_turns(title, turns[-1], play.bind(exact))
		var ours := repeated(5, turns[-1])
		race(title + ", vs the same rule", goal, 5, ours, repeated(5, play.bind(exact)))
		race(title + ", vs a search a unit", 0, 5, ours, repeated(5, play.bind(simple)))
	slowdown("An enemy turn, 256 vs 64", 1.5, repeated(5, turns[1]), repeated(5, turns[0]))


## The board builds its search tables during these, so the later figures are without that work.
func _print_first_turns(title: String, ours: Callable, theirs: Callable) -> void:
	var times := range(FIRST_TURNS).map(func(_turn): return Vector2(time(ours), time(theirs)))
	var total: Vector2 = times.reduce(func(sum, each): return sum + each)
	var row := [title, FIRST_TURNS, total.y / total.x, times.max().x]
	print("%s: the first %d are %.2fx faster, and the slowest takes %d us" % row)


func _play(start: MoveTransaction, heroes: Array[Vector2i]) -> void:
	var moves := start.duplicate_board()
	for id in range(1, ENEMIES + 1):
		moves.confirm_move(id, moves.quote_approach(id, heroes[(id - 1) % heroes.size()], {}))
	moves.get_threats({"all": {}}, 101)


## The later half of each side is hidden from the other.
func _fight(cells: Dictionary, side: int) -> MoveTransaction:
	var moves := board_of(cells)
	moves.set_rules({"zone_of_control": "stop"})
	var field := main_region(board_of(random_map(64))).filter(
		func(cell): return mini(cell.x, cell.y) > 8 and maxi(cell.x, cell.y) < 8 + side
	)
	for id: int in range(1, ENEMIES + 1) + range(101, 101 + HEROES):
		var team := int(id < 100)
		while not moves.add_unit(id, pick(field), AP, {}, team).ok:
			pass
		moves.set_hidden(id, 1 - team, id % 100 > (ENEMIES if team == 1 else HEROES) >> 1)
	return moves
