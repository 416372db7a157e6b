extends Node
## Records the game as the takes of a feed, and plays those again on the same board.

@export var board: TacticalMoveBoard

var _feed: TacticalMoveFeed
## The whole board as the recording begins.
var _opening := ""


func _ready() -> void:
	board.moves.board_events.connect(_on_events)


## Begins a new recording, from the board as it is.
func restart() -> void:
	_feed = board.moves.make_feed(null)
	_opening = _feed.take()


## The walker plays the game again. The board ends as it was, but for its history.
func watch() -> void:
	var story := _feed.take()
	board.moves.apply_changes(_opening)
	if story != "":
		board.moves.apply_changes(story)


## A load, a new host and a replay all begin with a reset. So a replay is recorded in its turn.
func _on_events(events: Array[Dictionary]) -> void:
	if not events.is_empty() and events[0].kind == "reset":
		restart()
