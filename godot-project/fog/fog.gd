extends DemoTurnLevel
## Fog of war. This script decides whom blue sees, and the board keeps the rest a secret.

const Actions := preload("res://common/actions.gd")
const Enemy := preload("res://common/enemy.gd")
const BLUE := DemoUnit.Team.BLUE
const RED := DemoUnit.Team.RED
const BOW := {"min_range": 2, "max_range": 4, "needs_sight": true}
const SIGHT := 4
const SCOUT_SIGHT := 7

## The cells that blue sees, as keys.
var _in_sight := {}


func _set_up() -> void:
	add_command("End turn", KEY_SPACE, play.bind(_end_turn))
	add_command("Undo", KEY_Z, _undo)
	_hide_the_unseen()
	walker.snap()
	say("Something is out there.")


func _hover(cell: Vector2i) -> void:
	if _can_strike(cell):
		overlay.hide_route()
	else:
		super(cell)


func _order(cell: Vector2i) -> void:
	if _can_strike(cell):
		var result := Actions.strike(moves, selected, moves.unit_at(cell))
		report(result, "Blue wins!" if members(RED).is_empty() else "A red unit falls.")
		moves.clear_history()
		walker.snap()
		return
	var moved := moves.confirm_move(selected, moves.quote_move_to(selected, cell))
	if report(moved, "Ambush!" if moved.get("interrupted") else ""):
		_reveal_the_seen()
		overlay.hide_route()
		play(walker.walk.bind(moved))


func _end_turn() -> void:
	say("Red is moving.")
	for id in members(RED):
		await walker.walk(Enemy.play_unit(self, id))
		walker.snap()
		_reveal_the_seen()
	_hide_the_unseen()
	refresh_all_ap()
	moves.clear_history()
	say("Red wins." if members(BLUE).is_empty() else "Your turn.")


func _refresh() -> void:
	super()
	_look_around()
	overlay.attack = _attack_of(selected)
	overlay.seen_cells = _in_sight.keys()


func _undo() -> void:
	show_restored(moves.undo_last_move(), "Undone.")


func _look_around() -> void:
	_in_sight.clear()
	for id in members(BLUE):
		var radius := SCOUT_SIGHT if id == $Units/Scout.id else SIGHT
		for cell in moves.visible_cells(cell_of(id), radius):
			_in_sight[cell] = true


## A unit in a forest is seen only from beside it.
func _is_seen(unit_id: int) -> bool:
	var cell := cell_of(unit_id)
	if moves.get_cell(cell).terrain != "forest":
		return cell in _in_sight
	return members(BLUE).any(func(id: int) -> bool: return Actions.reaches(moves, id, cell))


func _reveal_the_seen() -> void:
	for id in members(RED):
		if moves.is_hidden(id, BLUE) and _is_seen(id):
			moves.set_hidden(id, BLUE, false)
			# Otherwise the player could take a look, and then take the move back.
			moves.clear_history()


func _hide_the_unseen() -> void:
	_look_around()
	for id in members(RED):
		moves.set_hidden(id, BLUE, not _is_seen(id))


func _attack_of(unit_id: int) -> Dictionary:
	return BOW if unit_id == $Units/Archer.id else Actions.MELEE


func _can_strike(cell: Vector2i) -> bool:
	var victim := moves.unit_at(cell)
	var is_known_enemy := victim in members(RED) and not moves.is_hidden(victim, BLUE)
	return is_known_enemy and Actions.reaches(moves, selected, cell, _attack_of(selected))
