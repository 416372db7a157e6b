extends Node2D
## Hover to see a route, click to walk it, Z to undo, and Space for a new turn.

const HERO := 1
const ACTION_POINTS := 5

@onready var board: TacticalMoveBoard = $Board
@onready var overlay: TacticalMoveOverlay = $Overlay
@onready var walker: TacticalMoveWalker = $Walker
@onready var message: Label = $Hud/Message
@onready var moves := board.moves


func _ready() -> void:
	var start := board.global_to_cell($Hero.global_position)
	report(moves.add_unit(HERO, start, ACTION_POINTS, {}))
	walker.set_sprite(HERO, $Hero)
	overlay.unit_id = HERO


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouse:
		# The event has a place on the screen, which this turns into a place in the level.
		var point: Vector2 = get_canvas_transform().affine_inverse() * event.position
		overlay.show_route(board.global_to_cell(point))
	if walker.is_walking() or not event.is_pressed():
		return
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		var quote := overlay.get_quote()
		# A click on the hero himself would be a move of no steps.
		if quote.get("cost") != 0:
			play(moves.confirm_move(HERO, quote))
	elif event is InputEventKey and event.keycode == KEY_Z:
		play(moves.undo_last_move())
	elif event is InputEventKey and event.keycode == KEY_SPACE:
		report(moves.refresh_ap(HERO))
		# Last turn's moves can no longer be undone.
		moves.clear_history()


func play(result: Dictionary) -> void:
	report(result)
	overlay.hide_route()
	walker.walk(result)


func report(result: Dictionary) -> void:
	if result.ok:
		message.text = "%d AP left" % moves.get_unit(HERO).ap
	else:
		message.text = result.message
