extends Node2D
## A whole small game. Its state is all on the board, so undo and saves need no code of their own.
## This script only writes to the board; the walker, the overlay and effects.gd show what happens.

const Kinds := preload("kinds.gd")
const PLAYER := 0
const ENEMY := 1
## Where the enemy heads while it sees nobody.
const CAMP := Vector2i(2, 4)

var save_path := "user://skirmish.json"
var selected := 0

@onready var board: TacticalMoveBoard = $Board
@onready var overlay: TacticalMoveOverlay = $Overlay
@onready var walker: TacticalMoveWalker = $Walker
@onready var cursor: TacticalMoveCursor = $Cursor
@onready var hud: DemoHud = $Hud
@onready var moves := board.moves


func _ready() -> void:
	for team: int in [PLAYER, ENEMY]:
		for cell: Vector2i in Kinds.ARMIES[team]:
			recruit(Kinds.ARMIES[team][cell], cell, team)
	moves.next_turn()
	cursor.moved.connect(point_at)
	cursor.accepted.connect(func(cell: Vector2i) -> void: play(choose.bind(cell)))
	cursor.cancelled.connect(play.bind(moves.undo_last_move.bind(PLAYER)))
	hud.add_button("End turn", KEY_SPACE, play.bind(end_turn))
	hud.add_button("Undo", KEY_Z, play.bind(moves.undo_last_move.bind(PLAYER)))
	hud.add_button("Save", KEY_S, play.bind(save_game))
	hud.add_button("Load", KEY_L, play.bind(load_game))
	hud.add_button("Restart", KEY_R, play.bind(moves.load_state.bind(moves.save_state())))
	hud.add_menu_button()
	hud.legend.add_terrains($Ground)
	for kind: String in Kinds.ALL:
		hud.legend.add_kind(Kinds.ALL[kind].get("about", ""), Kinds.picture(kind))
	cursor.cell = moves.get_unit_cell(1)
	show_state()


func recruit(kind: String, cell: Vector2i, team: int) -> void:
	var stats: Dictionary = Kinds.ALL[kind]
	var profile := {"size": stats.get("size", 1), "vision": stats.get("vision", -1)}
	var data := {"kind": kind, "hp": stats.hp}
	moves.add_unit_from(
		{"cell": cell, "max_ap": stats.ap, "team": team, "profile": profile, "data": data}
	)


## Runs one of the player's commands, unless the last one is still being shown. If it returns a
## message, as every refusal does, the player is told.
func play(command: Callable) -> void:
	if walker.is_walking():
		return
	var result: Variant = command.call()
	overlay.unit_id = 0
	if ready_units().is_empty() and not is_over():
		end_turn()
	await walker.settled()
	show_state()
	if result is Dictionary and result.has("message"):
		hud.status.text = result.message


func choose(cell: Vector2i) -> Dictionary:
	var unit := moves.known_unit_at(cell, PLAYER)
	if is_over():
		return {}
	if unit == selected:
		return moves.set_ap(selected, 0)
	if unit in moves.get_team_units(PLAYER):
		selected = unit
		return {}
	if unit != 0 and moves.attack_origins(selected, unit, overlay.attack).is_empty():
		return {"message": "That enemy is out of reach."}
	point_at(cell)
	# One group, so that one undo takes back both the move and the blow.
	moves.begin_group(true)
	var result := moves.confirm_move(selected, overlay.get_quote())
	if result.ok and unit != 0 and not result.interrupted:
		strike(selected, unit)
	moves.end_group()
	return result


func strike(attacker: int, victim: int) -> void:
	var stats := Kinds.of(moves, attacker)
	var damage: int = stats.damage
	moves.set_ap(attacker, 0)
	moves.post_event(
		{
			"kind": "strike",
			"unit_id": attacker,
			"target_id": victim,
			"is_shot": stats.attack == Kinds.BOW
		}
	)
	if stats.has("push"):
		var push := moves.push_unit(
			victim, nearest_cell(attacker, victim), stats.push, {"into": ["water"]}
		)
		if push.stopped_by == "into":
			damage = moves.get_unit_data(victim, "hp")
		elif push.stopped_by != "":
			damage += Kinds.SLAM
	var hp: int = moves.get_unit_data(victim, "hp") - damage
	moves.set_unit_data(victim, "hp", maxi(hp, 0))
	if hp <= 0:
		moves.remove_unit(victim)


## The cell of a unit, which may be large, that is nearest to another unit.
func nearest_cell(id: int, other: int) -> Vector2i:
	var cells: Array[Vector2i] = moves.get_unit(id).cells
	var gaps := cells.map(moves.get_distance.bind(moves.get_unit_cell(other)))
	return cells[gaps.find(gaps.min())]


func end_turn() -> void:
	while not is_over() and moves.next_turn().team == ENEMY:
		hud.status.text = "The enemy is moving."
		for id in moves.get_team_units(ENEMY):
			play_enemy(id)


## The enemy does not cheat: every query here answers with what its own team can see.
func play_enemy(id: int) -> void:
	var attack: Dictionary = Kinds.of(moves, id).attack
	var strikes := moves.get_strikes(id, attack)
	if strikes.is_empty():
		var approach := moves.quote_approach(id, moves.get_known_enemies(ENEMY), attack)
		moves.confirm_move(id, approach if approach.ok else moves.quote_move_toward(id, CAMP))
		return
	# It goes for the weakest target, from the cell that the fewest can strike back at.
	var threats := moves.get_threats(attacks_of(PLAYER), id)
	var rank := func(one: Dictionary) -> Array:
		return [moves.get_unit_data(one.target_id, "hp"), threats.get_count(one.cell), one.cost]
	var ranks := strikes.map(rank)
	var best := strikes[ranks.find(ranks.min())]
	if not moves.confirm_move(id, moves.quote_move_to(id, best.cell)).interrupted:
		strike(id, best.target_id)


func attacks_of(team: int) -> Dictionary:
	var attacks := {}
	for id in moves.get_team_units(team):
		attacks[id] = Kinds.of(moves, id).attack
	return attacks


func ready_units() -> Array:
	var has_ap := func(id: int) -> bool: return moves.get_unit_ap(id) > 0
	return Array(moves.get_team_units(PLAYER)).filter(has_ap)


func is_over() -> bool:
	return moves.get_team_units(PLAYER).is_empty() or moves.get_team_units(ENEMY).is_empty()


func show_state() -> void:
	if selected not in ready_units():
		selected = 0 if ready_units().is_empty() else ready_units()[0]
	overlay.unit_id = 0 if is_over() else selected
	overlay.attack = Kinds.of(moves, selected).attack if selected != 0 else null
	overlay.threats = attacks_of(ENEMY)
	point_at(cursor.cell)
	hud.status.text = "Turn %d. Drive off the goblins." % moves.get_turn().round
	hud.show_banner(
		("Victory" if moves.get_team_units(ENEMY).is_empty() else "Defeat") if is_over() else ""
	)


func point_at(cell: Vector2i) -> void:
	var unit := moves.known_unit_at(cell, PLAYER)
	if unit == 0:
		overlay.show_route(cell)
	elif moves.get_unit_team(unit) == ENEMY:
		overlay.show_attack(unit)
	else:
		overlay.hide_route()


func save_game() -> Dictionary:
	return moves.save_to_file(save_path).merged({"message": "Saved."})


func load_game() -> Dictionary:
	if not FileAccess.file_exists(save_path):
		return {"message": "Nothing has been saved yet."}
	return moves.load_from_file(save_path)
