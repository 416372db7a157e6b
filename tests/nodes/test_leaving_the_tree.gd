extends "res://tests/support/test_case.gd"
## A level may leave the tree at any moment: for good when the scene changes, or for a while when a
## game keeps its battle aside.

const Yard := preload("res://tests/support/yard.gd")
const START := Vector3i(0, 0, 0)
const GOAL := Vector3i(3, 0, 0)

var level: Node
var board: Node
var walker: Node
var hero: Node


func test_a_level_may_leave_in_any_of_its_first_frames_and_come_back() -> void:
	for kind: String in Yard.KINDS:
		for frames in 3:
			_open(kind)
			await _frames(frames)
			remove_child(level)
			await _frames(2)
			add_child(level)
			await board.map_ready()
			await walker.settled()
			check_eq(board.moves_3i.get_column(Yard.UNDER), [Yard.UNDER, Yard.DECK], kind)
			check_eq(board.moves.get_unit_ids(), [1], kind)
			_check_stands(hero, START, kind)
			level.free()


func test_a_level_may_be_freed_before_it_has_read_its_shapes() -> void:
	_open("csg")
	check(not board.hub.is_map_read)
	level.free()
	await _frames(2)


func test_what_is_written_while_a_level_is_away_shows_when_the_level_is_back() -> void:
	for kind: String in Yard.KINDS:
		_open(kind)
		await board.map_ready()
		var moves: MoveTransaction3i = board.moves_3i
		walker.make_sprite = func(_id): return _new_piece()
		level.get_node("Overlay").unit_id = 1
		level.get_node("Overlay").show_route(GOAL)
		check(moves.confirm_move(1, moves.quote_move_to(1, GOAL)).ok, kind)
		remove_child(level)
		check(moves.add_unit(2, Yard.UNDER, 5, {}).ok, kind)
		board.view_as_team = 1
		level.get_node("Cursor").cell = Vector2i.ONE
		level.get_node("Overlay").show_route(START)
		await walker.settled()
		await _frames(2)
		add_child(level)
		await _frames(2)
		check_eq(moves.get_unit_ids(), [1, 2], kind)
		_check_stands(hero, GOAL, kind)
		_check_stands(walker.get_sprite(2), Yard.UNDER, kind)
		level.free()


func test_a_grid_map_is_cut_at_the_top_level_that_was_set_while_the_level_was_away() -> void:
	_open("grid_map")
	for top_level: int in [0, 9]:
		remove_child(level)
		board.top_level = top_level
		add_child(level)
		await _frames(1)
		check_eq(board.grid_map.get_child_count(true), int(top_level == 0))


func test_layers_are_read_while_away_and_a_3d_level_is_read_or_says_why_not() -> void:
	for kind: String in Yard.KINDS:
		_open(kind)
		await board.map_ready()
		board.top_level = 0
		var before: String = board.moves.state_hash()
		remove_child(level)
		var result: Dictionary = board.reread()
		check(result.ok if level is Node2D else result.ok or "tree" in result.message, str(result))
		check_eq(board.moves.state_hash(), before, kind)
		level.free()


func test_a_script_that_has_awaited_the_walker_may_free_the_level_at_once() -> void:
	for kind: String in Yard.KINDS:
		for seconds: float in [0.0, 0.02]:
			_open(kind)
			await board.map_ready()
			walker.seconds_per_step = seconds
			var moves: MoveTransaction3i = board.moves_3i
			var walked: Signal = walker.walk(moves.confirm_move(1, moves.quote_move_to(1, GOAL)))
			walker.settled().connect(func(): pass)
			await walked
			_check_stands(hero, GOAL, kind)
			level.free()
			await _frames(2)
			check(not is_instance_valid(walker), kind)


func _open(kind: String) -> void:
	level = Yard.build(kind)
	Yard.furnish(level)
	board = level.get_node("Board")
	walker = level.get_node("Walker")
	hero = _new_piece()
	hero.position = Vector3(0.5, 0, 0.5) if level is Node3D else Vector2(32, 24)
	level.add_child(hero)
	add_child(level)


func _new_piece() -> Node:
	var piece: Node = Node3D.new() if level is Node3D else Node2D.new()
	piece.add_child(TacticalMoveUnit.new())
	return piece


func _check_stands(piece: Node, cell: Vector3i, note: String) -> void:
	check(piece != null and piece.global_position.is_equal_approx(board.cell_to_global(cell)), note)


func _frames(count: int) -> void:
	for _frame in count:
		await get_tree().physics_frame
		await get_tree().process_frame
