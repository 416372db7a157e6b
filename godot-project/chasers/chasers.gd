extends Node2D
## Real time, with no action points. A unit claims its next cell, slides there, and only then lets
## go of the cell behind, so no two units overlap. One distance field guides every chaser.

const HERO := 1
const SLIMES := 1
const CHASER_SPEED := 0.5
const DIRECTIONS := {
	&"ui_left": Vector2i.LEFT,
	&"ui_right": Vector2i.RIGHT,
	&"ui_up": Vector2i.UP,
	&"ui_down": Vector2i.DOWN,
}

## The way to the hero from everywhere. Null before the hero's first step and after the escape.
var _field: MovementField

@onready var board: TacticalMoveBoard = $Board
@onready var walker: TacticalMoveWalker = $Walker
@onready var hud: DemoHud = $Hud
@onready var moves := board.moves
@onready var _table := moves.get_reservation_table()
@onready var _flag_cell := board.global_to_cell($Flag.global_position)


func _ready() -> void:
	moves.history_limit = 0
	hud.add_button("Restart", KEY_R, get_tree().reload_current_scene)
	hud.add_button("Claims", KEY_C, _toggle_claims)
	hud.add_menu_button()
	hud.legend.add_level(board.layers, $Units)
	hud.status.text = "Run for the flag. The slimes wake when you move."


func _process(_delta: float) -> void:
	for action: StringName in DIRECTIONS:
		if Input.is_action_pressed(action) or Input.is_action_just_pressed(action):
			_step_hero(DIRECTIONS[action])
	for id in moves.get_team_units(SLIMES):
		if _field != null and not walker.is_walking(id):
			_step(id, _field.get_next_cells(moves.get_unit_cell(id)), CHASER_SPEED)


func _step_hero(direction: Vector2i) -> void:
	var next := moves.get_unit_cell(HERO) + direction
	if walker.is_walking(HERO) or moves.get_unit_cell(HERO) == _flag_cell:
		return
	# Claims know nothing of terrain, so walls are ruled out here.
	if next in moves.get_steps(HERO, moves.get_unit_cell(HERO)):
		_step(HERO, [next], 1.0)


## Moves a unit to the first of [param choices] that nobody holds or has claimed, if any.
func _step(unit_id: int, choices: Array[Vector2i], speed: float) -> void:
	var here := moves.get_unit_cell(unit_id)
	var claim := _table.claim_first_free(unit_id, choices)
	if not claim.ok:
		return
	var cost: int = moves.get_steps(unit_id, here)[claim.at_cell]
	var pace := speed * MoveTransaction.COST_ONE / cost
	await walker.walk_path(unit_id, [here, claim.at_cell], pace)
	_table.confirm_move(unit_id, here, claim.at_cell)
	if unit_id == HERO:
		_follow_hero()


func _follow_hero() -> void:
	if moves.get_unit_cell(HERO) == _flag_cell:
		_field = null
		hud.status.text = "You escaped!"
	else:
		var chaser: DemoPiece = $Units.get_child(-1)
		_field = moves.distance_field([moves.get_unit_cell(HERO)], chaser.unit.profile)
		hud.status.text = "Don't let them box you in."


func _toggle_claims() -> void:
	$Overlay.show_owners = not $Overlay.show_owners
