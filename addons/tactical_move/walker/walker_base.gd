@tool
class_name TacticalMoveWalkerBase
extends Node
## What [TacticalMoveWalker] and [TacticalMoveWalker3D] have in common. Add one of those instead.

## Fires as a sprite starts each step that the viewer sees. Use it for facing and footsteps. The
## cells are Vector2i or, on a board with levels, Vector3i.
@warning_ignore("unused_signal")
signal stepped(unit_id: int, from_cell: Variant, to_cell: Variant)

const _CHECKS := preload("../board/checks.gd")
const _PLAYER := preload("player.gd")

## How long one step of a move, or one tick of a plan, takes. At 0, a walk takes one frame.
@export_range(0.0, 2.0, 0.01, "or_greater", "suffix:s") var seconds_per_step := 0.15

## Plays each move after the one before it. Turn it off to let different units walk at once.
@export var one_at_a_time := true

## Takes a unit's id and returns a new sprite. It is called when a unit that has none appears on
## [member TacticalMoveBoardBase.shown], so read the unit there. A sprite with no parent becomes a
## child of this node, or of a y-sorted map's parent, and is freed when its unit leaves the board.
## An undo also frees the sprites of units that are out of sight.
## [codeblock]
## walker.make_sprite = func(_unit_id: int) -> Node: return sprite.duplicate()
## [/codeblock]
var make_sprite: Callable:
	set(value):
		make_sprite = value
		_give_sprites.call_deferred()

var _player := _PLAYER.new(self)
var _calls: Array[_Call] = []
# The board that is listened to, and the team that it was last shown for.
var _followed: TacticalMoveBoardBase
var _viewer: Variant
var _is_play_due := false
# How many calls of _play() have yet to return.
var _play_depth := 0


# Something that a script awaits. Returning its signal, rather than awaiting here, leaves no
# suspended function to leak when a scene is freed midway.
class _Call:
	signal finished
	# The cues that it waits for, or null for all that there will be.
	var cues: Variant


func _notification(what: int) -> void:
	if what == NOTIFICATION_POST_ENTER_TREE:
		_CHECKS.adopt_board(self)
		if is_node_ready():
			_player.sprites.misplace_all()
			_give_sprites.call_deferred()
	elif what == NOTIFICATION_PREDELETE:
		_let_go()
		_calls.clear()
		# A script that has awaited the walker may free the level from within _process(). Godot uses
		# this node again after that call, so the node must last until the end of the frame.
		if _play_depth > 0:
			cancel_free()
			queue_free()


func _process(delta: float) -> void:
	if not Engine.is_editor_hint():
		_player.animations.watch(delta)
		_play(delta / seconds_per_step if seconds_per_step > 0.0 else INF)


## Adds the game's own animation for a kind of [signal MoveTransaction.board_events].
## [param callable] takes the event, and may await or return a signal; later events wait for it. It
## is not called for what the viewer cannot see, or for what was written before this call.
## [codeblock]
## walker.on_event("removed", func(_event: Dictionary) -> Signal: return get_tree().process_frame)
## [/codeblock]
func on_event(kind: String, callable: Callable) -> void:
	var meant := _PLAYER.Animations.meant_by(kind)
	if meant != "":
		push_error('tactical_move: %s: no event is "%s"; did you mean "%s"?' % [name, kind, meant])
	_player.collect()
	_player.animations.add(kind, callable, _player.cue_count)


## Adds the game's own animation for each step, which is awaited. [param callable] takes a
## Dictionary with [code]unit_id[/code], [code]from_cell[/code], [code]to_cell[/code],
## [code]undone[/code] and the [code]terrain[/code] of the edge that the step crosses, or "". If it
## returns true, it has moved the sprite itself.
func on_step(callable: Callable) -> void:
	_player.collect()
	_player.animations.add(_PLAYER.Animations.STEP, callable, _player.cue_count)


## Takes away a handler that [method on_event] or [method on_step] added.
func remove_handler(callable: Callable) -> void:
	_player.animations.remove(callable)


## A signal to await, which fires once, when everything has been played.
func settled() -> Signal:
	return _call_for(null)


## A signal to await, which fires once, when the write that returned [param result] has been played.
## The walker plays it with or without this call. For a refusal it fires at the end of the frame.
func walk(result: Dictionary) -> Signal:
	if result.has("target_occupied") or result.has("turn_ends"):
		push_error("tactical_move: walk() was given a quote; give it the result of confirm_move()")
	var cues := _player.unfinished() if result.get("ok", true) else []
	# A plan has the revision from before it was confirmed.
	if result.has("board_revision") and not result.has("checksum"):
		cues = cues.filter(
			func(cue: _PLAYER.Cue) -> bool: return cue.revision == result.board_revision
		)
	return _call_for(cues)


## Walks a unit's sprite along any cells, in its turn, for a walk that is no move on the board. It
## shows them even if the unit is hidden. A repeated cell is a wait, and [param speed], which must
## be positive, scales the pace. Returns a signal to await.
func walk_path(unit_id: int, path: Array, speed := 1.0) -> Signal:
	if not speed > 0.0:
		push_error("tactical_move: speed must be positive, not %s" % speed)
	elif _CHECKS.are_cells(path, self) and _has_board() and not path.is_empty():
		_player.collect()
		var cells := path.map(_CHECKS.Cells.with_level)
		var cue := _player.add_cue({unit_id: cells})
		cue.is_given = true
		cue.walk.speed = speed
		return _call_for([cue])
	return _call_for([])


## Whether this unit's sprite has a walk to make or finish. For 0, whether anything at all is still
## to be seen.
func is_walking(unit_id := 0) -> bool:
	for cue: _PLAYER.Cue in _player.unfinished():
		var paths := {} if cue.walk.is_over else cue.walk.paths
		if paths.has(unit_id) or (unit_id == 0 and (paths or _player.is_animated(cue))):
			return true
	return false


## Skips to the end: every sprite is put where its unit is, and nothing more is animated.
func snap() -> void:
	if _has_board():
		_player.skip_to_end()
		_play_soon()


func _has_board() -> bool:
	return _CHECKS.has_board(self)


func _follow(board: TacticalMoveBoardBase) -> void:
	update_configuration_warnings()
	if Engine.is_editor_hint():
		return
	_let_go()
	_followed = board
	_player.sprites.board = board
	if board != null:
		# The first walker sets the pace of the board's `shown`, and any other has its own.
		var playback := TacticalMovePlayback.new() if board.playback.is_paced() else board.playback
		playback.set_paced(true)
		playback.due.connect(_play_soon)
		board.view_changed.connect(_on_view_changed)
		_player.playback = playback
		_player.sprites.shown = playback.get_shown().as_3i()
		_viewer = NAN
		_on_view_changed()
		board.hub.map_read.connect(_on_map_read)
		board.hub.unit_enrolled.connect(_player.sprites.tie)
		for unit_id: int in board.hub.reporters:
			for reporter: RefCounted in board.hub.reporters[unit_id]:
				_player.sprites.tie(unit_id, reporter.unit.get_parent())


func _let_go() -> void:
	if is_instance_valid(_followed):
		_followed.view_changed.disconnect(_on_view_changed)
		_followed.hub.map_read.disconnect(_on_map_read)
		_followed.hub.unit_enrolled.disconnect(_player.sprites.tie)
	_followed = null
	if _player.playback != null:
		_player.playback.due.disconnect(_play_soon)
		_player.playback.set_paced(false)
		_player.playback.catch_up()
		_player.playback = null


func _tie(unit_id: int, sprite: Node) -> void:
	var has_board := sprite != null and _has_board()
	_player.sprites.tie(unit_id, sprite)
	# The sprite takes the place that its unit has so far, which is none if that is yet to arrive.
	if has_board and not is_walking():
		_play(0.0)


func _give_sprites() -> void:
	if not is_instance_valid(_followed):
		return
	for unit_id in _player.sprites.shown.get_unit_ids():
		_player.sprites.follow(unit_id, true)


# A map that is read late is shown as soon as map_ready() returns.
func _on_map_read() -> void:
	_player.skip_to_end()


# What has still to be played was meant for other eyes.
func _on_view_changed() -> void:
	_player.sprites.cut_away(_followed.top_level)
	if not is_same(_viewer, _followed.get_viewer()):
		_viewer = _followed.get_viewer()
		_player.skip_to_end(_player.playback.follow.bind(_followed.moves, _viewer))


func _call_for(cues: Variant) -> Signal:
	_calls.append(_Call.new())
	_calls[-1].cues = cues
	_play_soon()
	return _calls[-1].finished


# What takes no time is played before the frame is drawn, even while the game is paused. Any thread
# may call this.
func _play_soon() -> void:
	if not _is_play_due:
		_is_play_due = true
		_play.call_deferred(0.0)


func _play(steps: float) -> void:
	_is_play_due = false
	_play_depth += 1
	var has_board := is_instance_valid(_followed)
	if has_board and not is_inside_tree():
		_player.skip_to_end()
	elif has_board:
		_player.play(steps)
	var is_done := func(cue: _PLAYER.Cue) -> bool: return cue.is_done
	for waiting: _Call in _calls.duplicate():
		var is_over: bool = _player.is_idle() if waiting.cues == null else waiting.cues.all(is_done)
		if (is_over or not has_board) and waiting in _calls:
			_calls.erase(waiting)
			waiting.finished.emit()
	_play_depth -= 1
