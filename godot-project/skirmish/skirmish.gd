extends DemoTurnLevel
## Two teams, a door, an enemy that plays its own turn, and saving.

const Actions := preload("res://common/actions.gd")
const Enemy := preload("res://common/enemy.gd")

var save_path := "user://skirmish.json"

var _shows_threats := false

@onready var door_cell := board.global_to_cell($Door.global_position)


func _set_up() -> void:
	super()
	add_command("Threats", KEY_T, _toggle_threats)
	add_command("Save", KEY_S, _save)
	add_command("Load", KEY_L, _load)
	moves.set_blocked(door_cell, true)
	say("Your turn. Defeat the red team.")


func _hover(cell: Vector2i) -> void:
	if _can_open(cell) or _can_strike(cell):
		overlay.hide_route()
	else:
		super(cell)


func _order(cell: Vector2i) -> void:
	if _can_open(cell):
		report(Actions.open_door(moves, selected, cell), "The door swings open.")
	elif _can_strike(cell):
		var result := Actions.strike(moves, selected, moves.unit_at(cell))
		report(result, _outcome("A red unit falls."))
		walker.snap()
	else:
		super(cell)


func _end_turn() -> void:
	say("Red is moving.")
	# One group, so that a single undo takes back red's whole turn. It is played first, then shown.
	moves.begin_group()
	var made: Array[Dictionary] = []
	for id in members(DemoUnit.Team.RED):
		made.append(Enemy.play_unit(self, id))
	refresh_all_ap()
	moves.end_group()
	for move in made:
		await walker.walk(move)
	walker.snap()
	say(_outcome("Your turn."))


func _refresh() -> void:
	super()
	$Door.frame = 0 if moves.get_cell(door_cell).blocked else 1
	overlay.threats = null
	if _shows_threats and selected != 0:
		overlay.threats = moves.get_threats({"all": Actions.MELEE}, selected)


func _toggle_threats() -> void:
	_shows_threats = not _shows_threats
	_refresh()


func _can_open(cell: Vector2i) -> bool:
	return moves.get_cell(cell).blocked and Actions.reaches(moves, selected, cell)


func _can_strike(cell: Vector2i) -> bool:
	var is_enemy := moves.unit_at(cell) in members(DemoUnit.Team.RED)
	return is_enemy and Actions.reaches(moves, selected, cell)


func _outcome(undecided: String) -> String:
	if members(DemoUnit.Team.RED).is_empty():
		return "Blue wins!"
	if members(DemoUnit.Team.BLUE).is_empty():
		return "Red wins. Undo, and try another way."
	return undecided


func _save() -> void:
	var file := FileAccess.open(save_path, FileAccess.WRITE)
	if file == null:
		say("Could not save: %s." % error_string(FileAccess.get_open_error()))
		return
	file.store_string(moves.save_state())
	say("Saved.")


func _load() -> void:
	if FileAccess.file_exists(save_path):
		show_restored(moves.load_state(FileAccess.get_file_as_string(save_path)), "Loaded.")
	else:
		say("Nothing has been saved yet.")
