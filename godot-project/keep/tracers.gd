extends Node3D
## Shows each shot as a ball of light. The walker waits for the ball to arrive.

const CHEST := Vector3(0.0, 0.7, 0.0)

@export var walker: TacticalMoveWalker3D


func _ready() -> void:
	walker.on_event("shot", _on_shot)


func _on_shot(event: Dictionary) -> Variant:
	if not event.has_all(["unit_id", "target_id"]):
		return null
	var paint := StandardMaterial3D.new()
	paint.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	paint.albedo_color = Color.GOLD
	var ball := MeshInstance3D.new()
	ball.mesh = SphereMesh.new()
	ball.material_override = paint
	ball.scale = Vector3.ONE * 0.2
	ball.position = walker.get_sprite(event.unit_id).global_position + CHEST
	add_child(ball)
	var end := walker.get_sprite(event.target_id).global_position + CHEST
	var tween := create_tween()
	tween.tween_property(ball, "position", end, 2.5 * walker.seconds_per_step)
	tween.tween_callback(ball.queue_free)
	return tween.finished
