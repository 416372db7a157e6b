@tool
class_name TacticalMoveWalkerBase
extends Node
## What [TacticalMoveWalker] and [TacticalMoveWalker3D] have in common. Add one of those instead.

## Fires as a sprite starts each step that the viewer sees. Use it for facing and footsteps.
signal stepped(unit_id: int, from_cell: Vector2i, to_cell: Vector2i)

const _CHECKS := preload("checks.gd")
const _QUEUE := preload("event_queue.gd")
const _PLAYBACK := preload("playback.gd")
const _NO_UNIT := "unit %d has a sprite, but is not on the board; see what add_unit() returned"

## How long one step of a move, or one tick of a plan, takes. At 0, a walk takes one frame.
@export_range(0.0, 2.0, 0.01, "or_greater", "suffix:s") var seconds_per_step := 0.15

## Plays each move after the one before it. Turn it off to let different units walk at once.
@export var one_at_a_time := true

## Takes a unit's id and returns a new sprite. It is called for each unit that has none, also after
## an undo or a load. A sprite with no parent becomes a child of this node, and is freed when its
## unit leaves the board. A unit that has left before its arrival is played is never shown.
## [codeblock]
## walker.make_sprite = func(_unit_id: int) -> Node: return sprite.duplicate()
## [/codeblock]
var make_sprite: Callable:
	set(value):
		make_sprite = value
		_give_sprites.call_deferred()

var _playback := _PLAYBACK.new(self)
var _handlers := {}
var _calls: Array[_Call] = []
# The board that is listened to, and whom it was last shown for.
var _followed: TacticalMoveBoardBase
var _viewer := []
var _revision := -1
var _is_play_due := false


# Something that a script awaits. Returning its signal, rather than awaiting here, leaves no
# suspended function to leak when a scene is freed midway.
class _Call:
	signal finished
	# The items that it waits for, or null for all that there will be.
	var items: Variant


func _process(delta: float) -> void:
	if not Engine.is_editor_hint():
		_play(delta / seconds_per_step if seconds_per_step > 0.0 else INF)


## Gives a kind of [signal MoveTransaction.board_events] the game's own animation. [param callable]
## takes the event, and may await or return a signal; later events wait for it. It is not called for
## what the viewer cannot see, or for what was written before this call.
## [codeblock]
## walker.on_event("removed", func(_event: Dictionary) -> Signal: return get_tree().process_frame)
## [/codeblock]
func on_event(kind: String, callable: Callable) -> void:
	_handlers[kind] = callable


## A signal to await, which fires once, when everything has been played.
func settled() -> Signal:
	return _call_for(null)


## A signal to await, which fires once, when the write that returned [param result] has been played.
## The walker plays it with or without this call. For a refusal it fires at the end of the frame.
func walk(result: Dictionary) -> Signal:
	if result.has("target_occupied") or result.has("turn_ends"):
		push_error("tactical_move: walk() was given a quote; give it the result of confirm_move()")
	var items := _playback.unfinished() if result.get("ok", true) else []
	# A plan has the revision from before it was confirmed.
	if result.has("board_revision") and not result.has("checksum"):
		items = items.filter(
			func(item: _QUEUE.Item) -> bool: return item.revision == result.board_revision
		)
	return _call_for(items)


## Walks a unit's sprite along any cells, in its turn, for a walk that is no move on the board. It
## shows them even if the unit is hidden. A repeated cell is a wait, and [param speed], which must
## be positive, scales the pace. Returns a signal to await.
func walk_path(unit_id: int, path: Array, speed := 1.0) -> Signal:
	if not speed > 0.0:
		push_error("tactical_move: speed must be positive, not %s" % speed)
	elif _CHECKS.are_cells(path, self) and _has_board() and not path.is_empty():
		var item := _QUEUE.Item.new()
		var cells := path.map(func(cell: Vector2i) -> Vector2i: return cell)
		item.events = [{"kind": "moved", "unit_id": unit_id, "path": cells}]
		item.kind = "moved"
		item.speed = speed
		_playback.queue.push([item])
		return _call_for([item])
	return _call_for([])


## Whether this unit's sprite has a walk to make or finish. For 0, whether anything at all is still
## to be seen.
func is_walking(unit_id := 0) -> bool:
	for item: _QUEUE.Item in _playback.unfinished() if is_instance_valid(_followed) else []:
		if unit_id == 0 and item.handler.is_valid():
			return true
		for event in item.events if item.kind == "moved" else []:
			var is_seen: bool = item.speed > 0.0 or true in _playback.seen_along(event)
			if unit_id in [0, event.unit_id] and is_seen:
				return true
	return false


## Skips to the end: every sprite is put where its unit is, and nothing more is animated.
func snap() -> void:
	if _has_board():
		_playback.skip_to_end()
		_play_soon()


func _between(from: Variant, to: Variant, share: float) -> Variant:
	return lerp(from, to, share)


func _has_board() -> bool:
	return _CHECKS.is_chosen(_followed, self)


func _follow(board: TacticalMoveBoardBase) -> void:
	update_configuration_warnings()
	if Engine.is_editor_hint():
		return
	if is_instance_valid(_followed):
		_followed.moves.board_changed.disconnect(_on_board_changed)
		_followed.moves.board_events.disconnect(_on_board_events)
		_followed.view_changed.disconnect(_on_view_changed)
		_followed._walker = null
	_followed = board
	if board != null:
		board.moves.board_changed.connect(_on_board_changed)
		board.moves.board_events.connect(_on_board_events)
		board.view_changed.connect(_on_view_changed)
		board._walker = self
		_viewer = []
		_on_view_changed()


func _tie(unit_id: int, sprite: Node) -> void:
	var sprites := _playback.sprites
	sprites.tie(unit_id, sprite)
	if sprite == null or not _has_board():
		return
	if not _followed.moves.has_unit(unit_id):
		_hint_if_absent.call_deferred(unit_id)
	elif not is_walking():
		sprites.follow(_followed.moves, unit_id)
	else:
		# It takes the place that its unit has so far, which is none if that is yet to arrive.
		sprites.put_again(unit_id)
		sprites.restore_visibility(unit_id)


func _hint_if_absent(unit_id: int) -> void:
	if is_instance_valid(_followed) and not _followed.moves.has_unit(unit_id):
		_followed._hint(&"no unit", _NO_UNIT % unit_id)


func _give_sprites() -> void:
	if is_instance_valid(_followed) and _playback.is_idle():
		_playback.sprites.follow_all(_followed.moves)


# This and the next run on whichever thread wrote to the board.
func _on_board_changed(revision: int) -> void:
	_revision = revision


func _on_board_events(events: Array[Dictionary]) -> void:
	var items := _QUEUE.items_of(events, _handlers)
	for item in items if is_instance_valid(_followed) else []:
		item.revision = _revision
		if item.kind == "added":
			item.size = _followed.moves._size_of(item.events[0].unit_id)
			item.is_hidden = _playback.sprites.is_hidden_on(_followed.moves, item.events[0].unit_id)
		elif item.kind == "reset":
			item.board = _followed.moves.duplicate_board()
	_playback.queue.push(items)
	_play_soon()


# What has still to be played was meant for other eyes.
func _on_view_changed() -> void:
	if _viewer != [_followed.view_as_team, _followed.sees_all]:
		_viewer = [_followed.view_as_team, _followed.sees_all]
		_playback.skip_to_end()


func _on_fog_moved() -> void:
	_followed.view_changed.emit()


# The board that the fog is to be drawn from while the sprites catch up, or null.
func _board_as_shown() -> MoveTransaction:
	return null if _playback.is_idle() else _playback.pace.shown


func _call_for(items: Variant) -> Signal:
	_calls.append(_Call.new())
	_calls[-1].items = items
	_play_soon()
	return _calls[-1].finished


# What takes no time is played before the frame is drawn, even while the game is paused.
func _play_soon() -> void:
	if not _is_play_due:
		_is_play_due = true
		_play.call_deferred(0.0)


func _play(steps: float) -> void:
	_is_play_due = false
	var has_board := is_instance_valid(_followed)
	if has_board and not is_inside_tree():
		_playback.skip_to_end()
	elif has_board:
		_playback.play(steps)
		if is_inside_tree() and not can_process():
			_playback.hide_secrets()
	var is_done := func(item: _QUEUE.Item) -> bool: return item.is_done
	for waiting: _Call in _calls.duplicate():
		var is_over: bool = (
			_playback.is_idle() if waiting.items == null else waiting.items.all(is_done)
		)
		if (is_over or not has_board) and waiting in _calls:
			_calls.erase(waiting)
			waiting.finished.emit()
