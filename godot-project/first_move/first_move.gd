extends Node2D

@onready var moves: MoveTransaction = $Board.moves


func _ready() -> void:
	$Overlay.unit_id = 1
	$Cursor.moved.connect($Overlay.show_route)
	$Cursor.accepted.connect(move_to)
	$Cursor.cancelled.connect(moves.undo_last_move)


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and event.keycode == KEY_N:
		moves.refresh_ap(1)


func move_to(cell: Vector2i) -> void:
	if cell != moves.get_unit_cell(1):
		moves.confirm_move(1, moves.quote_move_to(1, cell))
