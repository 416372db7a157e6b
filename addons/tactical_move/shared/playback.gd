@tool
extends RefCounted
## Plays a board's events on a walker's sprites, one after another.

const EventQueue := preload("event_queue.gd")
const FogPace := preload("fog_pace.gd")
const Sprites := preload("sprites.gd")
const Walk := preload("walk.gd")

var queue := EventQueue.new()
var pace := FogPace.new()
var sprites: Sprites

## A TacticalMoveWalker or a TacticalMoveWalker3D.
var _walker: Node
## From each Walk that is under way to its item.
var _walks := {}
## The item whose animation is being awaited, if any.
var _animated: EventQueue.Item
var _is_playing := false
var _has_caught_up := false


func _init(walker: Node = null) -> void:
	_walker = walker
	sprites = Sprites.new(walker)


func is_idle() -> bool:
	return _walks.is_empty() and _animated == null and queue.peek() == null


## What is being played, and then what waits.
func unfinished() -> Array:
	return _walks.values() + ([_animated] if _animated != null else []) + queue.waiting()


## Lets the walks go on for some steps, and plays everything that need not wait.
func play(steps: float) -> void:
	# An animation of the game's may ask for something that ends up here.
	if _is_playing:
		return
	_is_playing = true
	sprites.retry_misplaced()
	_start_items()
	_advance_walks(steps)
	while _start_items():
		_advance_walks(steps if is_inf(steps) else 0.0)
	if is_idle() and not _has_caught_up:
		_catch_up()
	_is_playing = false


## Drops all that is unfinished, and puts every sprite where the board has its unit.
func skip_to_end() -> void:
	for item: EventQueue.Item in unfinished():
		item.is_done = true
		if item.kind == "reset":
			sprites.discard_made()
	for walk: Walk in _walks:
		walk.abandon()
	while queue.peek() != null:
		queue.pop()
	_walks.clear()
	_animated = null
	sprites.follow_all(_walker.board.moves)
	_catch_up()


## Hides what the board hides now. It is for when no time passes, as in a paused game.
func hide_secrets() -> void:
	for unit_id: int in sprites.ids():
		if sprites.is_hidden_on(_walker.board.moves, unit_id):
			sprites.set_visible(unit_id, false)


## Whether a unit is seen on each cell of a "moved" event's path.
func seen_along(event: Dictionary) -> Array:
	var board: TacticalMoveBoardBase = _walker.board
	var steps: Variant = event.get("seen_steps", {}).get(board.view_as_team)
	var is_seen := func(step: int) -> bool:
		return (
			board.sees_all
			or (step in steps if steps != null else not sprites.is_unseen(event.unit_id))
		)
	return range(event.path.size()).map(is_seen)


## Under fog a team with no units is told of nothing, so the board has the last word on who shows.
func _catch_up() -> void:
	_has_caught_up = true
	var moves: MoveTransaction = _walker.board.moves
	for unit_id in moves.get_unit_ids():
		sprites.set_unseen(unit_id, sprites.is_hidden_on(moves, unit_id))
	pace.catch_up(moves)
	_walker._on_fog_moved()


## Returns whether it started any.
func _start_items() -> bool:
	var has_started := false
	while queue.peek() != null and _may_start(queue.peek()):
		var item := queue.peek()
		queue.pop()
		has_started = true
		_has_caught_up = false
		_play_item(item)
	return has_started


func _may_start(item: EventQueue.Item) -> bool:
	if _animated != null:
		return false
	if _walks.is_empty():
		return true
	if _walker.one_at_a_time or item.kind not in ["moved", ""]:
		return false
	for walk: Walk in _walks:
		if item.events.any(func(event: Dictionary) -> bool: return walk.paths.has(event.unit_id)):
			return false
	return true


## A unit is there during the game's animation, so it comes before that and goes after it.
func _play_item(item: EventQueue.Item) -> void:
	var is_arrival := item.kind in ["added", "shown", "reset"]
	if is_arrival:
		_apply(item)
	_animated = item
	for event in item.events:
		var was_missed: bool = event.get("unit_id") is int and sprites.was_missed(event.unit_id)
		if item.handler.is_valid() and not item.is_done and not was_missed and _can_be_seen(event):
			await item.handler.call(event)
	if item.is_done:
		return
	_animated = null
	if not is_arrival:
		_apply(item)
	item.is_done = item not in _walks.values()


func _apply(item: EventQueue.Item) -> void:
	var event: Dictionary = item.events[0] if not item.events.is_empty() else {}
	var team: int = _walker.board.view_as_team
	match item.kind:
		"":
			pace.lose_step()
		"moved":
			_start_walk(item)
		"added":
			var is_hidden: bool = item.is_hidden or queue.hides_at_once(event.unit_id, team)
			sprites.arrive(
				event.unit_id, event.cell, item.size, is_hidden and not _walker.board.sees_all
			)
		"removed":
			sprites.leave(event.unit_id)
			pace.remove(event.unit_id)
		"shown", "hidden":
			if event.team == team and not _walker.board.sees_all:
				sprites.set_unseen(event.unit_id, item.kind == "hidden")
		"unit_changed":
			if event.key == "profile":
				sprites.resize(event.unit_id, event.to.size)
		"cell_changed":
			sprites.put_again(_walker.board.moves.unit_at(event.cell))
		"reset":
			sprites.discard_made()
			sprites.follow_all(item.board)


func _can_be_seen(event: Dictionary) -> bool:
	var board: TacticalMoveBoardBase = _walker.board
	if board.sees_all:
		return true
	if event.kind == "moved":
		return true in seen_along(event)
	if event.kind in ["shown", "hidden"]:
		return event.team == board.view_as_team and not sprites.is_unseen(event.unit_id)
	if event.get("unit_id") is int:
		return not sprites.is_unseen(event.unit_id)
	# Terrain is never secret, but what happens on a cell is.
	if event.has("cell") and event.kind != "cell_changed" and pace.shown != null:
		return event.cell in pace.shown.get_seen_cells(board.view_as_team)
	return true


func _start_walk(item: EventQueue.Item) -> void:
	var walk := Walk.new(sprites)
	var is_given := item.speed > 0.0
	walk.speed = item.speed if is_given else 1.0
	for event in item.events:
		var path: Array = event.path
		sprites.hint_if_missing(event.unit_id)
		# A game in real time walks the sprite first, and moves the unit when it has arrived.
		var has_arrived: bool = path[0] != path[-1] and sprites.cell_of(event.unit_id) == path[-1]
		if is_given:
			walk.add(
				event.unit_id, path, range(path.size()).map(func(_step: int) -> bool: return true)
			)
		elif event.how == "place" or has_arrived:
			walk.add(event.unit_id, [path[-1]], [seen_along(event)[-1]])
		else:
			walk.add(event.unit_id, path, seen_along(event))
	walk.stepped.connect(_walker.stepped.emit)
	if not is_given:
		walk.ticked.connect(_move_fog)
	walk.start()
	_walks[walk] = item
	if walk.is_over():
		_finish(walk, item)


func _advance_walks(steps: float) -> void:
	for walk: Walk in _walks.keys():
		walk.advance(steps)
		if walk.is_over() and _walks.has(walk):
			_finish(walk, _walks[walk])


func _finish(walk: Walk, item: EventQueue.Item) -> void:
	_walks.erase(walk)
	item.is_done = true
	for unit_id: int in walk.paths:
		var end: Vector2i = walk.paths[unit_id][-1]
		if sprites.cell_of(unit_id) != null:
			sprites.put(unit_id, end)
		else:
			sprites.slide(unit_id, end, end, 0.0)
		if item.speed > 0.0 or sprites.cell_of(unit_id) == null:
			sprites.restore_visibility(unit_id)
		else:
			sprites.set_unseen(unit_id, not walk.seen[unit_id][-1])
	if item.speed == 0.0:
		_move_fog(walk, -1)


## Lifts the fog as far as a tick of a walk, or -1 for its end, and shows whom that brings into
## view.
func _move_fog(walk: Walk, tick: int) -> void:
	var cells := {}
	for unit_id: int in walk.paths if pace.shown != null else {}:
		cells[unit_id] = walk.cell_on(unit_id, tick)
	if not pace.place(cells, tick == -1):
		return
	var walking := {}
	for other: Walk in _walks.keys() + [walk]:
		walking.merge(other.paths)
	for unit_id: int in sprites.ids():
		if not walking.has(unit_id) and pace.shown.has_unit(unit_id):
			sprites.set_unseen(unit_id, sprites.is_hidden_on(pace.shown, unit_id))
	_walker._on_fog_moved()
