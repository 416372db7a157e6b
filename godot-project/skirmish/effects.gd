extends Node2D
## The game's animations. The walker calls each in its place in the order, and waits for it.

const Piece := preload("piece.gd")

@export var walker: TacticalMoveWalker


func _ready() -> void:
	walker.stepped.connect(_on_step)
	walker.on_event("strike", _on_strike)
	walker.on_event("data_changed", _on_data_changed)
	walker.on_event("removed", _on_removed)


func _on_step(unit_id: int, _from: Vector2i, to: Vector2i) -> void:
	var piece: Piece = walker.get_sprite(unit_id)
	piece.face(walker.board.cell_to_global(to, unit_id))
	var hop := piece.create_tween()
	hop.tween_property(piece.figure, "offset:y", -8.0, _seconds(0.4))
	hop.tween_property(piece.figure, "offset:y", 0.0, _seconds(0.4))


## The event does not name an attacker that is out of sight, so its victim only flinches.
func _on_strike(event: Dictionary) -> Variant:
	if not event.has_all(["unit_id", "target_id"]):
		return null
	var piece: Piece = walker.get_sprite(event.unit_id)
	var target := walker.get_sprite(event.target_id).global_position
	var tween := create_tween()
	piece.face(target)
	if event.is_shot:
		var arrow := Line2D.new()
		arrow.points = [Vector2.ZERO, piece.global_position.direction_to(target) * 26.0]
		arrow.width = 3.0
		arrow.position = piece.global_position
		add_child(arrow)
		tween.tween_property(arrow, "position", target, _seconds(1.5))
		tween.tween_callback(arrow.queue_free)
	else:
		var lunge := piece.global_position.direction_to(target) * 48.0
		tween.tween_property(piece.figure, "offset", lunge, _seconds(0.7))
		tween.tween_property(piece.figure, "offset", Vector2.ZERO, _seconds(0.7))
	return tween.finished


func _on_data_changed(event: Dictionary) -> Variant:
	if event.key != "hp" or event.from == null or event.undone:
		return null
	var piece: Piece = walker.get_sprite(event.unit_id)
	_float_text(str(event.to - event.from), piece.global_position)
	return (
		create_tween()
		. tween_property(piece.figure, "modulate", Color.WHITE, _seconds(2.0))
		. from(Color.RED)
		. finished
	)


func _on_removed(event: Dictionary) -> Signal:
	var piece := walker.get_sprite(event.unit_id)
	var tween := create_tween()
	tween.tween_property(piece, "modulate:a", 0.0, _seconds(2.5))
	# The walker hides the piece next, and an undo may bring the piece back.
	tween.tween_callback(piece.set_modulate.bind(Color.WHITE))
	return tween.finished


func _float_text(text: String, point: Vector2) -> void:
	var label := Label.new()
	label.text = text
	label.label_settings = LabelSettings.new()
	label.label_settings.font_size = 26
	label.label_settings.outline_size = 8
	label.label_settings.outline_color = Piece.INK
	label.position = point - Vector2(12, 44)
	add_child(label)
	var tween := create_tween()
	tween.tween_property(label, "position:y", label.position.y - 24.0, _seconds(5.0))
	tween.tween_callback(label.queue_free)


## Animations keep to the walker's pace, so that a single setting speeds up the whole game.
func _seconds(steps: float) -> float:
	return steps * walker.seconds_per_step
