@tool
extends RefCounted
## Plays a board's writes on a walker's sprites, and applies each to the shown board in its turn.
##
## The playback hands over a cue for each write, with only what the viewer saw. A cue is started,
## walked, applied and then told to the game's handlers. Cues are applied in order, even if several
## are walked at once.

const Animations := preload("animations.gd")
const Cells := preload("../board/cells.gd")
const Sprites := preload("sprites.gd")
const Walk := preload("walk.gd")
## The kinds that are told before their write is applied, while the unit is still as it was.
const EARLY_KINDS: Array[String] = ["moved", "removed"]

var animations := Animations.new()
var sprites: Sprites
var playback: TacticalMovePlayback
## How many cues there have been.
var cue_count := 0

var _walker: TacticalMoveWalkerBase
## From a number to each Cue that is not finished. The first is the next to be applied.
var _cues := {}
var _first := 0
var _first_waiting := 0
## From a unit's id to the latest cue that has begun to walk the unit, until that cue is applied.
var _walked_by := {}
## What must be called, in order, before anything else is played.
var _tasks: Array[Callable] = []
## The allowance of a walk that starts now, which is none unless walks take no time.
var _allowance := 0.0
var _is_playing := false
var _was_idle := true


class Cue:
	var number := 0
	var revision := -1
	var is_undo := false
	## The events that have not been told yet.
	var events := []
	var walk: Walk
	## Whether it is a walk that is no move on the board.
	var is_given := false
	var is_done := false

	func has_kind(kinds: Array) -> bool:
		return events.any(func(event: Dictionary) -> bool: return event.kind in kinds)


func _init(walker: TacticalMoveWalkerBase = null) -> void:
	_walker = walker
	sprites = Sprites.new(walker)


## Takes over what has happened on the board.
func collect() -> void:
	for told in playback.pull() if playback != null else []:
		var cue := add_cue(told.walks)
		cue.revision = told.get("board_revision", -1)
		cue.is_undo = told.undone
		cue.events = told.events


func add_cue(paths: Dictionary) -> Cue:
	var cue := Cue.new()
	cue.number = cue_count
	cue.walk = Walk.new(sprites, paths)
	_cues[cue_count] = cue
	cue_count += 1
	return cue


func unfinished() -> Array:
	collect()
	return _cues.values()


func is_idle() -> bool:
	return unfinished().is_empty()


func is_animated(cue: Cue) -> bool:
	var is_handled := func(event: Dictionary) -> bool:
		return not animations.handlers_of(str(event.kind), cue.number).is_empty()
	return cue.events.any(is_handled) or (cue.number == _first and animations.is_waiting())


## Lets the walks go on for some steps, and plays everything that need not wait.
func play(steps: float) -> void:
	# An animation of the game's may ask for something that ends up here.
	if _is_playing:
		return
	_is_playing = true
	collect()
	sprites.retry_misplaced()
	_allowance = steps if is_inf(steps) else 0.0
	_work_on(_allowance)
	_work_on(steps)
	_is_playing = false
	if _cues.is_empty() and not _was_idle:
		_was_idle = true
		sprites.discard_all(true)
		sprites.board.view_changed.emit()


## Drops all that is unfinished, and shows the board as it is now. [param change_viewer], if given,
## must bring the playback up to date for another viewer.
func skip_to_end(change_viewer := Callable()) -> void:
	var was_reset := false
	var has_undo := false
	for cue: Cue in unfinished():
		cue.is_done = true
		cue.walk.is_over = true
		was_reset = was_reset or cue.has_kind(["reset"])
		has_undo = has_undo or cue.is_undo
		for event: Dictionary in cue.events:
			if event.kind == "removed":
				sprites.discard(event.unit_id)
	# A sprite that was made for a unit must not pass to a later unit with the same id.
	if was_reset or (has_undo and change_viewer.is_valid()):
		sprites.discard_all(false)
	var skipped_count := _cues.size()
	_cues.clear()
	_walked_by.clear()
	_tasks.clear()
	_first = cue_count
	_first_waiting = cue_count
	_was_idle = false
	animations.abandon()
	if change_viewer.is_valid():
		change_viewer.call()
	else:
		if has_undo:
			_apply_singly(skipped_count)
		playback.catch_up()
	sprites.follow_all(was_reset)


## Applies cues one by one, since a unit may be gone from the shown board only between two cues.
func _apply_singly(count: int) -> void:
	sprites.discard_unseen()
	for index in count:
		playback.apply_next()
		sprites.discard_unseen()


func _started() -> Array[Cue]:
	var cues: Array[Cue] = []
	for number in range(_first, _first_waiting):
		cues.append(_cues[number])
	return cues


func _work_on(steps: float) -> void:
	for cue in _started():
		cue.walk.allowance = steps
	while _work():
		pass


## Does the next thing that is due, and returns false if nothing is.
func _work() -> bool:
	if animations.is_waiting() or not is_instance_valid(sprites.board):
		return false
	if not _tasks.is_empty():
		_tasks.pop_front().call()
	elif _first < _first_waiting and _cues[_first].walk.is_over:
		_apply(_cues[_first])
	elif _first_waiting < cue_count and _may_start(_cues[_first_waiting]):
		_first_waiting += 1
		_start(_cues[_first_waiting - 1])
	else:
		return _advance_walks()
	return true


func _may_start(cue: Cue) -> bool:
	if _first == _first_waiting or _walker.one_at_a_time:
		return _first == _first_waiting
	if cue.walk.paths.is_empty():
		return not (is_animated(cue) or cue.has_kind(["moved", "added", "removed", "reset"]))
	var is_busy := func(id: int) -> bool:
		return id in _walked_by and not _walked_by[id].walk.is_over
	return not cue.walk.paths.keys().any(is_busy)


func _start(cue: Cue) -> void:
	_was_idle = false
	cue.walk.allowance = _allowance
	cue.walk.is_over = cue.walk.paths.is_empty()
	for unit_id: int in cue.walk.paths.keys():
		var path: Array = cue.walk.paths[unit_id]
		var piece := sprites.piece_of(unit_id)
		_walked_by[unit_id] = cue
		sprites.hint_if_missing(unit_id)
		if cue.is_given:
			sprites.set_visible(unit_id, true)
		# A game in real time walks the sprite first, and moves the unit when it has arrived.
		elif piece.is_present and path[0] != path[-1] and piece.cell == path[-1]:
			cue.walk.paths[unit_id] = [path[-1]]
	_tell(cue, true)


func _advance_walks() -> bool:
	var ticked := _started().filter(
		func(cue: Cue) -> bool: return not cue.walk.is_over and cue.walk.advance()
	)
	if ticked.any(func(cue: Cue) -> bool: return not (cue.is_given or cue.walk.is_over)):
		var moves := _started().filter(func(cue: Cue) -> bool: return not cue.is_given)
		_show(playback.show_walks(moves.map(func(cue: Cue) -> int: return cue.walk.tick)), moves[0])
		moves.map(_tell.bind(true))
	for cue: Cue in ticked:
		_tasks.append((_end_walk if cue.walk.is_over else _begin_tick).bind(cue))
	return not ticked.is_empty()


func _begin_tick(cue: Cue) -> void:
	var steps := cue.walk.begin_tick()
	for step in steps:
		# A listener may have skipped to the end.
		if not cue.is_done:
			var ends := _ends_of(step)
			_walker.stepped.emit(step[0], ends[0], ends[1])
			for reporter: RefCounted in sprites.board.hub.reporters.get(step[0], []):
				reporter.report_step(ends[0], ends[1])
	for handler in animations.handlers_of(Animations.STEP, cue.number):
		_tasks.append(_animate_steps.bind(handler, steps, cue))


## The steps of one tick are animated together.
func _animate_steps(handler: Callable, steps: Array[Array], cue: Cue) -> void:
	for step in steps if not cue.is_done else []:
		var ends := _ends_of(step)
		var told := {"unit_id": step[0], "from_cell": ends[0], "to_cell": ends[1]}
		told.terrain = TacticalMoveNodeTools.edge_terrain(sprites.shown, step[1], step[2])
		told.undone = cue.is_undo
		animations.run(handler, told, [sprites.node_of(step[0])], cue.walk.skip_step.bind(step[0]))


## The two cells of a step, as the game writes them.
func _ends_of(step: Array) -> Array:
	return [Cells.for_game(sprites.shown, step[1]), Cells.for_game(sprites.shown, step[2])]


func _end_walk(cue: Cue) -> void:
	cue.is_done = cue.is_done or cue.number != _first
	for unit_id: int in cue.walk.paths:
		var end: Variant = cue.walk.paths[unit_id][-1]
		var piece := sprites.piece_of(unit_id)
		if end != null:
			piece.cell = end
			piece.board_cell = piece.board_cell if cue.is_given else end
			sprites.slide(unit_id, end, end, 0.0)
		sprites.set_visible(unit_id, piece.is_present)


func _apply(cue: Cue) -> void:
	for unit_id: int in cue.walk.paths:
		if _walked_by.get(unit_id) == cue:
			_walked_by.erase(unit_id)
	if cue.has_kind(["reset"]):
		sprites.discard_all(false)
		playback.apply_next()
		sprites.follow_all(true)
	elif not cue.is_given:
		_show(playback.apply_next(), cue)
	_tell(cue, false)
	if cue.is_undo:
		_tasks.append(sprites.discard_unseen)
	_tasks.append(_finish.bind(cue))


func _finish(cue: Cue) -> void:
	cue.is_done = true
	_first += int(_cues.erase(cue.number))


## Follows some units that may have changed. A sprite is there during the game's animation, so it
## appears before "shown" is told, and vanishes after "hidden" is.
func _show(unit_ids: PackedInt64Array, cue: Cue) -> void:
	var board := sprites.board
	for unit_id in unit_ids:
		var is_present := sprites.shown.has_unit(unit_id)
		var is_news := is_present != sprites.piece_of(unit_id).is_present
		var is_removed := not is_present and sprites.piece_of(unit_id).is_leaving
		sprites.piece_of(unit_id).is_leaving = false
		if is_present or is_removed:
			sprites.follow(unit_id, _walked_by.has(unit_id))
		if is_removed:
			sprites.discard(unit_id)
		elif is_news and not board.sees_all and not cue.has_kind(["added"]):
			var event := {"unit_id": unit_id, "team": board.view_as_team, "undone": cue.is_undo}
			_queue_handlers(event.merged({"kind": "shown" if is_present else "hidden"}), cue)
		if not is_present:
			_tasks.append(sprites.follow.bind(unit_id))


## Queues the handlers of a cue's events: all that are left, or the early events of shown units.
func _tell(cue: Cue, is_early: bool) -> void:
	var events := cue.events
	cue.events = []
	for event: Dictionary in events:
		if is_early and not (event.kind in EARLY_KINDS and sprites.shown.has_unit(event.unit_id)):
			cue.events.append(event)
			continue
		if event.kind == "removed":
			sprites.piece_of(event.unit_id).is_leaving = true
		elif event.kind == "cell_changed":
			sprites.put_again(sprites.shown.unit_at(Cells.with_level(event.cell)))
		_queue_handlers(event, cue)


func _queue_handlers(event: Dictionary, cue: Cue) -> void:
	for handler: Callable in animations.handlers_of(str(event.kind), cue.number):
		var ids := [event.get("unit_id"), event.get("target_id")]
		var nodes := ids.map(
			func(id: Variant) -> Node: return sprites.node_of(id) if id is int else null
		)
		_tasks.append(animations.run.bind(handler, event, nodes.filter(is_instance_valid)))
