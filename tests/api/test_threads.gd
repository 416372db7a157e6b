extends "res://tests/support/board_case.gd"
## Every class can be created, used and freed on any thread.

const ChildGodot := preload("res://tests/support/child_godot.gd")
const THREADS := 4

var _lock := Mutex.new()


func test_threads_that_write_to_one_board_lose_no_write_and_no_signal() -> void:
	if is_skipped_on_the_web():
		return
	const ROUNDS := 300
	var board := squad(Boards.grass(2, THREADS), range(THREADS).map(func(y): return at(0, y)), 9999)
	var table := board.get_reservation_table()
	var first := board.get_board_revision()
	var revisions := [[], []]
	var movers := {}
	board.board_changed.connect(_append_locked.bind(revisions[0]))
	table.board_changed.connect(_append_locked.bind(revisions[1]))
	var note_mover := func(result: Dictionary, thread: int) -> void:
		movers.get_or_add(thread, []).append(result.unit_id)
	board.move_confirmed.connect(
		func(result): _locked(note_mover.bind(result, OS.get_thread_caller_id()))
	)
	var play := func(index: int) -> bool:
		var id := index + 1
		var is_sound := true
		for turn in ROUNDS:
			is_sound = board.spend_ap(id, 1).ok and is_sound
			var from := at(turn % 2, index)
			is_sound = table.confirm_move(id, from, at(1 - from.x, index)).ok and is_sound
			# The signal has fired, on this thread, by the time that the call returns.
			var heard: Array = _locked(func(): return movers.get(OS.get_thread_caller_id(), []))
			is_sound = is_sound and heard.size() == turn + 1 and heard[-1] == id
		return is_sound
	check_eq(_on_threads(play), [true, true, true, true])
	for heard: Array in revisions:
		heard.sort()
		check(heard == range(first + 1, first + 1 + 2 * ROUNDS * THREADS), "each revision, once")
	for id in board.get_unit_ids():
		check_has(board.get_unit(id), {"ap": 9999 - ROUNDS, "cell": at(0, id - 1)})


func test_threads_that_fight_over_cells_leave_a_valid_board() -> void:
	if is_skipped_on_the_web():
		return
	var board := squad(Boards.grass(3, 2), [at(0), at(1), at(2), at(0, 1)], 9999)
	board.history_limit = 9999
	board.clear_history()
	var start := board.state_hash()
	var play := func(index: int) -> int:
		var rng := Boards.seeded(index)
		var spent := 0
		for turn in 400:
			var quote := board.quote_move_to(index + 1, at(rng.randi() % 3, rng.randi() % 2))
			spent += board.confirm_move(index + 1, quote).get("spent_ap", 0)
		return spent
	var spent := _on_threads(play)
	for index in THREADS:
		var unit := board.get_unit(index + 1)
		check_eq([unit.ap, board.unit_at(unit.cell)], [9999 - spent[index], index + 1])
	ok(MoveTransaction.new().load_state(board.save_state()))
	while board.undo().ok:
		pass
	check_eq(board.state_hash(), start)


func test_an_autosave_on_a_thread_loses_no_write() -> void:
	if is_skipped_on_the_web():
		return
	var board := Boards.with_unit(Boards.grass(24, 24), 5000)
	var autosave := func() -> bool:
		return range(60).all(
			func(_count): return MoveTransaction.new().load_state(board.save_state()).ok
		)
	var thread := Thread.new()
	thread.start(autosave)
	var landed := range(2000).filter(func(_count): return board.spend_ap(1, 1).get("ok", false))
	check(thread.wait_to_finish(), "every save is whole")
	check_eq([landed.size(), board.get_unit(1).ap], [2000, 3000])


func test_threads_that_each_set_one_rule_keep_the_others() -> void:
	if is_skipped_on_the_web():
		return
	var board := MoveTransaction.new()
	var set_own_rule := func(index: int) -> bool:
		var key: String = ["diagonal_cost", "zoc_cost"][index]
		var is_kept := func(value):
			return board.set_rules({key: value}).ok and board.get_rules()[key] == value
		return range(1, 1500).all(is_kept)
	check_eq(_on_threads(set_own_rule, 2), [true, true])


func test_games_on_copies_in_the_worker_pool_give_the_main_threads_hashes() -> void:
	if is_skipped_on_the_web():
		return
	const GAMES := 16
	var rows := Boards.random_rows(Boards.seeded(1), 24, ".....ffs")
	var board := squad(
		rows, [at(2, 2), at(20, 3), at(4, 19), at(18, 18)], 12, {"diagonals": "always"}
	)
	var hashes := {}
	var task := func(number: int) -> void:
		var played := _play(board.duplicate_board(), number)
		_locked(func(): hashes[number] = played)
	WorkerThreadPool.wait_for_group_task_completion(WorkerThreadPool.add_group_task(task, GAMES))
	for number in GAMES:
		check_eq(hashes[number], _play(board.duplicate_board(), number))
	check(hashes[0] != hashes[1], "the games differ")


func test_a_board_can_be_dropped_while_another_thread_writes_through_its_table() -> void:
	if is_skipped_on_the_web():
		return
	var handed := []
	var drop_or_write := func(index: int) -> bool:
		var all_landed := true
		for count in 1500:
			if index == 0:
				_locked(func(): handed.clear())
				continue
			var board := Boards.with_unit([".."], 1)
			var table := board.get_reservation_table()
			_append_locked(board, handed)
			board = null
			all_landed = table.claim(1, at(1)).ok and table.release_claim(1).ok and all_landed
		return all_landed
	check_eq(_on_threads(drop_or_write), [true, true, true, true])


func test_objects_made_on_one_thread_are_used_and_freed_on_another() -> void:
	if is_skipped_on_the_web():
		return
	var make := func(_index: int) -> Array:
		var board := Boards.with_unit(["..."], 1, MovementProfile.new())
		return [
			board.movement_range(1),
			board,
			ReservationTable.new(),
			MovementRules.new(),
			TerrainMapping.new()
		]
	var made := _on_threads(make)
	var gone: Array = made[0].map(weakref)
	var use_and_free := func(index: int) -> Array:
		var cells: Array = made[index][0].get_cells()
		made[index].clear()
		return cells
	check_eq(_on_threads(use_and_free)[0], [ORIGIN, at(1)])
	check(gone.all(func(reference: WeakRef): return reference.get_ref() == null))


func test_a_resource_is_edited_saved_and_loaded_on_threads() -> void:
	if is_skipped_on_the_web():
		return
	var shared := MovementProfile.new()
	var board := Boards.ascii(["f"])
	var edit := func(index: int) -> Array:
		for count in 500:
			shared.cost_multiplier = 2.0
			shared.cost_overrides = {"forest": 3}
			board.movement_cost_for(ORIGIN, shared)
		var own := MovementProfile.new()
		own.size = index + 1
		var path := "user://threaded_%d.tres" % index
		return [
			ResourceSaver.save(own, path),
			ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE).size
		]
	check_eq(_on_threads(edit), [[OK, 1], [OK, 2], [OK, 3], [OK, 4]])
	check_eq(board.movement_cost_for(ORIGIN, shared), 6 * ONE)


func test_tiles_are_imported_on_a_thread() -> void:
	if is_skipped_on_the_web():
		return
	var tiles := Boards.tile_set({"move_cost": TYPE_INT}, [{"move_cost": 2}])
	var layers := [Boards.paint(self, tiles, ["000"]), Boards.paint(self, tiles, ["0"])]
	var import := func(_index: int) -> Dictionary:
		return MoveTransaction.new().setup_from_tilemap(layers)
	ok(_on_threads(import, 1)[0], {"cell_count": 3, "warnings": []})


func test_quitting_with_live_objects_anywhere_exits_cleanly() -> void:
	if is_skipped_on_the_web():
		return
	# glibc then scribbles over freed memory, so that a use after free cannot pass by luck.
	var prefix := ["env", "MALLOC_PERTURB_=165"] if OS.get_name() == "Linux" else []
	var child := ChildGodot.new("res://tests/api/children/quit_with_live_objects.gd", {}, prefix)
	check_eq(await child.finish(self), {"kept": 6})


func _play(board: MoveTransaction, number: int) -> String:
	var rng := Boards.seeded(number)
	for turn in 60:
		var id := 1 + turn % 4
		var cell := at(rng.randi() % 24, rng.randi() % 24)
		board.confirm_move(id, board.quote_move_toward(id, cell))
		board.refresh_ap(id)
		if turn % 20 == 19:
			board.set_cell(cell, "road", 0.5)
	return board.state_hash()


## Runs [param work] with each thread's index, all at once, and returns what each gave.
func _on_threads(work: Callable, count := THREADS) -> Array:
	var threads := []
	for index in count:
		threads.append(Thread.new())
		threads[index].start(work.bind(index))
	return threads.map(func(thread: Thread): return thread.wait_to_finish())


## Not `_locked(list.append.bind(item))`: to make that Callable, Godot hashes the whole list, and
## would read it outside the lock while another thread moves it.
func _append_locked(item: Variant, list: Array) -> void:
	_locked(func(): list.append(item))


func _locked(action: Callable) -> Variant:
	_lock.lock()
	var value: Variant = action.call()
	_lock.unlock()
	return value
