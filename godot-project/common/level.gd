class_name DemoLevel
extends Node2D
## What every level shares: it puts the units on the board and fills in the HUD.

## While true, the level is playing something out and takes no orders.
var busy := false

@onready var board: TacticalMoveBoard = $Board
@onready var overlay: TacticalMoveOverlay = $Overlay
@onready var walker: TacticalMoveWalker = $Walker
@onready var hud: DemoHud = $Hud
@onready var moves := board.moves


func _ready() -> void:
	for layer in board.layers:
		hud.legend.add_terrains(layer)
	for unit: DemoUnit in $Units.get_children():
		var cell := board.global_to_cell(unit.get_anchor())
		report(moves.add_unit(unit.id, cell, unit.max_ap, unit.profile, unit.team))
		walker.set_sprite(unit.id, unit)
		hud.legend.add_kind(unit.profile.resource_name, unit.figure)
	_set_up()
	hud.add_button("Debug", KEY_D, _toggle_debug)
	hud.add_menu_button(_leave)
	# Setting up is not for the player to undo.
	moves.clear_history()


## Adds a button and key whose [param action] is ignored while the level is busy.
func add_command(text: String, key: Key, action: Callable) -> void:
	hud.add_button(text, key, _run_command.bind(action))


func say(text: String) -> void:
	hud.status.text = text


## Says [param success], or else the refusal's own message. Returns whether it was a success.
func report(result: Dictionary, success := "") -> bool:
	say(success if result.ok else result.message)
	return result.ok


## Commits a plan, refills everyone's action points and walks the plan. Returns whether it held.
## Where everyone moves at once there are no turns, so such a level never calls next_turn().
func play_plan(plan: Dictionary) -> bool:
	# The group ends before the walk, or whatever was written during the walk would join it.
	moves.begin_group()
	var has_held := report(moves.confirm_moves(plan), "Everyone moves at once.")
	for team: int in DemoUnit.Team.values() if has_held else []:
		moves.refresh_team(team)
	moves.end_group()
	if has_held:
		busy = true
		await walker.settled()
		busy = false
	return has_held


## Where a level adds its commands and its own pieces. The units are on the board by now.
func _set_up() -> void:
	pass


func _run_command(action: Callable) -> void:
	if not busy:
		action.call()


func _leave() -> void:
	# Godot leaks functions that await one another when their scene goes, so let them finish.
	walker.seconds_per_step = 0.0
	while busy:
		await get_tree().process_frame
	# A second press may have left already.
	if is_inside_tree():
		get_tree().change_scene_to_file(DemoHud.MENU)


func _toggle_debug() -> void:
	overlay.show_costs = not overlay.show_costs
	overlay.show_owners = overlay.show_costs
