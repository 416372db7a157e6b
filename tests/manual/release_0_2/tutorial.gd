extends Node2D
## Hover to see a route, click to walk it, right-click to undo, and press N for a new turn.

const HERO := 1
const ACTION_POINTS := 5

@onready var board: TacticalMoveBoard = $Board
@onready var overlay: TacticalMoveOverlay = $Overlay
@onready var walker: TacticalMoveWalker = $Walker
@onready var cursor: TacticalMoveCursor = $Cursor
@onready var message: Label = $Hud/Message
@onready var moves := board.moves


func _ready() -> void:
	var start := board.global_to_cell($Hero.global_position)
	report(moves.add_unit(HERO, start, ACTION_POINTS, {}))
	walker.set_sprite(HERO, $Hero)
	overlay.unit_id = HERO
	cursor.cell = start
	cursor.moved.connect(overlay.show_route)
	cursor.accepted.connect(move_to)
	cursor.cancelled.connect(undo)


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and event.keycode == KEY_N:
		report(moves.refresh_ap(HERO))


func move_to(cell: Vector2i) -> void:
	if cell != moves.get_unit_cell(HERO):
		var quote := moves.quote_move_to(HERO, cell)
		report(moves.confirm_move(HERO, quote))


func undo() -> void:
	report(moves.undo_last_move())


func report(result: Dictionary) -> void:
	if result.ok:
		message.text = "%d AP left" % moves.get_unit_ap(HERO)
	else:
		message.text = result.message
