extends Node2D
## The player's side of a whole small game: choosing, previewing and the buttons. The rules are in
## rules.gd, and every order goes to the referee.

const Kinds := preload("kinds.gd")
const Referee := preload("referee.gd")
const Rules := preload("rules.gd")
const PORT := 7777

var save_path := "user://skirmish.json"
var selected := 0

@onready var board: TacticalMoveBoard = $Board
@onready var overlay: TacticalMoveOverlay = $Overlay
@onready var walker: TacticalMoveWalker = $Walker
@onready var cursor: TacticalMoveCursor = $Cursor
@onready var referee: Referee = $Referee
@onready var hud: DemoHud = $Hud
@onready var moves := board.moves


func _ready() -> void:
	moves.next_turn()
	$Replay.restart()
	referee.answered.connect(show_state)
	cursor.moved.connect(point_at)
	cursor.accepted.connect(func(cell: Vector2i) -> void: when_still(choose.bind(cell)))
	cursor.cancelled.connect(when_still.bind(referee.undo.rpc_id.bind(1)))
	hud.add_button("End turn", KEY_SPACE, when_still.bind(referee.end_turn.rpc_id.bind(1)))
	hud.add_button("Undo", KEY_Z, when_still.bind(referee.undo.rpc_id.bind(1)))
	hud.add_button("Save", KEY_S, when_offline.bind(save_game))
	hud.add_button("Load", KEY_L, when_offline.bind(load_game))
	hud.add_button("Restart", KEY_R, when_offline.bind(restart.bind(moves.save_state())))
	hud.add_button("Replay", KEY_P, when_still.bind(watch_replay))
	hud.add_menu_button()
	hud.add_button("Host", KEY_H, when_offline.bind(referee.host.bind(PORT)))
	hud.add_button("Join", KEY_J, when_offline.bind(join))
	hud.legend.add_terrains($Ground)
	for kind: String in Kinds.ALL:
		hud.legend.add_kind(Kinds.ALL[kind].get("about", ""), Kinds.picture(kind))
	cursor.cell = moves.get_unit_cell(1)
	show_state()


func when_still(command: Callable) -> void:
	if not walker.is_walking():
		command.call()


func when_offline(command: Callable) -> void:
	if referee.is_online():
		hud.status.text = "That cannot be done in an online game."
	else:
		when_still(command)


func choose(cell: Vector2i) -> void:
	var unit := moves.known_unit_at(cell, board.view_as_team)
	if selected == 0:
		return
	if unit == selected:
		referee.order.rpc_id(1, selected, [moves.get_unit_cell(selected)], selected)
	elif unit in moves.get_team_units(board.view_as_team):
		selected = unit
		show_state()
	else:
		point_at(cell)
		var quote := overlay.get_quote()
		if quote.ok and quote.get("turns", 1) == 1:
			referee.order.rpc_id(1, selected, quote.path, unit)
		else:
			hud.report(quote, "That enemy is out of reach.")


func point_at(cell: Vector2i) -> void:
	var unit := moves.known_unit_at(cell, board.view_as_team)
	var damage := 0
	if unit == 0:
		overlay.show_route(cell)
	elif unit in moves.get_team_units(board.view_as_team):
		overlay.hide_route()
	else:
		overlay.show_attack(unit)
		damage = damage_to(unit, overlay.get_quote())
	for piece in $Pieces.get_children():
		piece.coming_damage = damage if piece.unit.unit_id == unit else 0


## Plays the order on a copy of what the player knows, so the preview follows the real rules.
func damage_to(target: int, approach: Dictionary) -> int:
	if approach.get("turns") != 1:
		return 0
	var trial := moves.duplicate_board_for(board.view_as_team, Rules.PUBLIC)
	Rules.order(trial, selected, approach.path, target)
	var left: int = trial.get_unit_data(target, "hp") if trial.has_unit(target) else 0
	return moves.get_unit_data(target, "hp") - left


## Waits for the walker, and then shows whose turn it is and what can be done.
func show_state(message := "") -> void:
	overlay.unit_id = 0
	await walker.settled()
	var team := board.view_as_team
	var ready_units := Rules.ready_units(moves, team)
	if selected not in ready_units:
		selected = 0 if ready_units.is_empty() else ready_units[0]
	overlay.unit_id = selected
	overlay.attack = Kinds.of(moves, selected).attack if selected != 0 else null
	overlay.threats = Kinds.attacks_of(moves, moves.get_known_enemies(team))
	point_at(cursor.cell)
	var whose := "Your move." if moves.get_turn().team == team else "The other side is moving."
	hud.status.text = message if message else "Turn %d. %s" % [moves.get_turn().round, whose]
	var winner: int = board.shown.get_board_data("winner", -1)
	hud.show_banner("" if winner < 0 else ("Victory" if winner == team else "Defeat"))


func save_game() -> void:
	hud.report(moves.save_to_file(save_path), "Saved.")


func load_game() -> void:
	if FileAccess.file_exists(save_path):
		restart(FileAccess.get_file_as_string(save_path))
	else:
		hud.status.text = "Nothing has been saved yet."


func restart(save: String) -> void:
	var result := moves.load_state(save)
	board.view_as_team = Referee.HOST
	show_state(result.get("message", ""))


func join() -> void:
	referee.join($Hud/Address.text, PORT)


## A replay writes to the board, so an online game has to be over first.
func watch_replay() -> void:
	if referee.is_online() and not Rules.is_over(moves):
		hud.status.text = "The replay can be watched when the game is over."
		return
	hud.show_banner("")
	hud.status.text = "A replay of the game so far."
	$Replay.watch()
	show_state()
