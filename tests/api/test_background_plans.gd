extends "res://tests/support/board_case.gd"

const ChildGodot := preload("res://tests/support/child_godot.gd")

var board := MoveTransaction.new()
var orders := Boards.crowd(board, 12, 30)


func test_more_effort_gives_a_plan_at_least_as_good() -> void:
	var totals := []
	for effort in [0, 0.1, 1, 3]:
		var plan := ok(board.plan_moves(orders, effort), {"all_arrived": true})
		ok(board.duplicate_board().confirm_moves(plan))
		totals.append(plan.moves.reduce(func(sum, move): return sum + move.path.size(), 0))
	check(totals[0] > totals[2] and totals[1] >= totals[2] and totals[2] >= totals[3], str(totals))
	check_eq(board.plan_moves(orders), board.plan_moves(orders, 1))
	for effort in [-1, NAN, 101]:
		invalid(board, board.plan_moves.bind(orders, effort), "effort")


func test_a_job_gives_the_blocking_plan_of_the_board_as_it_was() -> void:
	var expected := board.plan_moves(orders, 0.5)
	var job := board.plan_moves_async(orders, 0.5)
	check_eq([job.is_done(), job.get_result()], [false, {}])
	board.remove_unit(1)
	check_eq(await job.wait(), expected)
	job.cancel()
	check_eq(await job.wait(), expected)
	check_eq([job.is_done(), job.get_result()], [true, expected])


func test_a_job_from_a_thread_keeps_itself_alive_and_completes_once_on_the_main_one() -> void:
	if is_skipped_on_the_web():
		return
	var heard := []
	var start := func() -> WeakRef:
		var job := board.plan_moves_async(orders, 0)
		job.completed.connect(func(_plan): heard.append(OS.get_thread_caller_id()))
		return weakref(job)
	var thread := Thread.new()
	thread.start(start)
	var job: WeakRef = thread.wait_to_finish()
	while job.get_ref() != null:
		await get_tree().process_frame
	check_eq(heard, [OS.get_main_thread_id()])


func test_a_cancelled_or_malformed_job_says_so() -> void:
	var job := board.plan_moves_async(orders)
	job.cancel()
	check_has(await job.completed, {"ok": false, "reason": "CANCELLED"})
	check_has(await board.plan_moves_async("junk").completed, {"reason": "INVALID_ARGUMENT"})
	check_has(await board.plan_moves_async(orders, -1).completed, {"reason": "INVALID_ARGUMENT"})


func test_the_game_can_quit_in_the_middle_of_a_plan() -> void:
	if is_skipped_on_the_web():
		return
	var child := ChildGodot.new("res://tests/api/children/quit_while_planning.gd")
	check_eq(await child.finish(self), {"done": false})
