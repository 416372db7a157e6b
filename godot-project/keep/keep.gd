extends Node3D
## A fight through a building. The board reads the floors and the thin walls from the level's CSG
## shapes, and this script adds the rules: doors, cover, overwatch and a blast.

const Fixture := preload("fixture.gd")
const OURS := 0
const GUARDS := 1
const GOLEM := 3
const SHOT := {"max_range": 6, "distance": "euclidean", "ap_cost": 2, "damage": 4}
const BLAST := {"size": 1, "max_height": 1}
const BLAST_DAMAGE := 6
## The most AP that a guard spends to step out for a shot.
const LEASH := 1
## The top levels that show the ground floor, the upper floor and the roof.
const CUTS: Array[int] = [1, 3, 5]

@onready var board: TacticalMoveBoard3D = $Board
@onready var overlay: TacticalMoveOverlay3D = $Overlay
@onready var walker: TacticalMoveWalker3D = $Walker
@onready var hud: DemoHud = $Hud
@onready var moves := board.moves_3i


func _ready() -> void:
	await board.map_ready()
	for fixture: Fixture in $Fixtures.get_children():
		fixture.join(board)
	moves.next_turn()
	board.top_level = CUTS[-1]
	overlay.attack = SHOT
	$Cursor.moved.connect(point_at)
	$Cursor.accepted.connect(func(cell: Vector3i) -> void: play(choose.bind(cell)))
	$Cursor.cancelled.connect(play.bind(moves.undo_last_move.bind(OURS)))
	hud.add_button("End turn", KEY_SPACE, play.bind(end_turn))
	hud.add_button("Undo", KEY_Z, play.bind(moves.undo_last_move.bind(OURS)))
	hud.add_button(
		"Overwatch", KEY_W, play.bind(func() -> Dictionary: return watch(overlay.unit_id))
	)
	hud.add_button("Open", KEY_O, play.bind(func() -> Dictionary: return open(overlay.unit_id)))
	hud.add_button("Floor up", KEY_R, change_floor.bind(1))
	hud.add_button("Floor down", KEY_F, change_floor.bind(-1))
	hud.add_menu_button()
	hud.legend.add_level([], $Pieces)
	hud.status.text = "Clear the keep of its four guards."
	overlay.unit_id = 1


## Runs a command of the player's, unless the last command is still being shown.
func play(command: Callable) -> void:
	if walker.is_walking() or is_over():
		return
	var result: Dictionary = command.call()
	overlay.hide_route()
	await walker.settled()
	hud.report(result, "Guards left: %d." % moves.get_team_units(GUARDS).size())
	if is_over():
		hud.show_banner("Victory" if moves.get_team_units(GUARDS).is_empty() else "Defeat")
	elif not moves.has_unit(overlay.unit_id):
		overlay.unit_id = moves.get_team_units(OURS)[0]
	# A unit that has gone under a floor has that floor cut away.
	var cell: Vector3i = moves.get_unit(overlay.unit_id).get("cell", Vector3i.ZERO)
	if moves.get_column(cell).back() != cell or cell.y >= board.top_level:
		board.top_level = CUTS[CUTS.bsearch(cell.y, false)]


func change_floor(by: int) -> void:
	board.top_level = CUTS[clampi(CUTS.find(board.top_level) + by, 0, CUTS.size() - 1)]


func point_at(cell: Vector3i) -> void:
	if moves.known_unit_at(cell, OURS) in moves.get_known_enemies(OURS):
		overlay.show_attack(moves.known_unit_at(cell, OURS))
	else:
		overlay.show_route(cell)


func choose(cell: Vector3i) -> Dictionary:
	var clicked := moves.known_unit_at(cell, OURS)
	if clicked in moves.get_team_units(OURS):
		overlay.unit_id = clicked
		return {}
	point_at(cell)
	var quote := overlay.get_quote()
	if quote.get("turns", 1) != 1:
		return {"message": "That guard is out of reach."}
	return advance(overlay.unit_id, quote)


## Makes a quoted move. If the quote is an approach, the unit then shoots its target.
func advance(id: int, quote: Dictionary) -> Dictionary:
	var result := walk(id, quote)
	if result.ok and quote.has("target") and moves.has_unit(id):
		if moves.get_unit_ap(id) >= SHOT.ap_cost and moves.can_strike(id, quote.target, SHOT):
			moves.set_ap(id, 0)
			shoot(id, quote.target)
	return result


## Confirms a quote, and pauses for a shot on the first cell that an enemy on overwatch can hit.
func walk(id: int, quote: Dictionary) -> Dictionary:
	for step: int in range(1, quote.path.size()) if quote.ok else []:
		for watcher in moves.get_team_units(1 - moves.get_unit_team(id)):
			var is_watching: bool = moves.get_unit_data(watcher, "watching", false)
			if is_watching and moves.can_strike(watcher, quote.path[step], SHOT):
				return run_the_gauntlet(id, quote, step, watcher)
	return moves.confirm_move(id, quote)


func run_the_gauntlet(id: int, quote: Dictionary, step: int, watcher: int) -> Dictionary:
	var result := moves.confirm_move_until(id, quote, step)
	if not result.ok:
		return result
	moves.set_unit_data(watcher, "watching", null)
	if moves.can_strike(watcher, id, SHOT):
		shoot(watcher, id)
	var rest: Array = quote.path.slice(result.path.size() - 1)
	return walk(id, moves.quote_move(id, rest)) if moves.has_unit(id) else result


## A shot gives the shooter away, even in the dark.
func shoot(shooter: int, target: int) -> void:
	var from := moves.get_unit_cell(shooter)
	moves.reveal(moves.get_unit_team(target), [from])
	moves.post_event({"kind": "shot", "unit_id": shooter, "target_id": target})
	hurt(target, SHOT.damage >> int(has_cover(moves.get_unit_cell(target), from)))


## Whether a wall or a low wall is on a side of a cell that faces a shooter.
func has_cover(cell: Vector3i, shooter: Vector3i) -> bool:
	var way := (shooter - cell).sign()
	for side: Vector3i in [Vector3i(way.x, 0, 0), Vector3i(0, 0, way.z)]:
		for beside in moves.get_column(cell + side) if side != Vector3i.ZERO else []:
			var edge := moves.get_edge(cell, beside)
			if beside.y <= cell.y and (edge.blocked or edge.terrain == "low_wall"):
				return true
	return false


func hurt(id: int, damage: int) -> void:
	var hp: int = moves.get_unit_data(id, "hp") - damage
	moves.set_unit_data(id, "hp", maxi(hp, 0))
	if hp <= 0:
		moves.remove_unit(id)


## The unit pays for a shot now, and fires it in the enemy's turn.
func watch(id: int) -> Dictionary:
	var paid := moves.spend_ap(id, SHOT.ap_cost)
	if paid.ok:
		moves.set_ap(id, 0)
		moves.set_unit_data(id, "watching", true)
	return paid


## Opens or shuts a door beside the unit. The golem also blasts a cracked wall.
func open(id: int) -> Dictionary:
	var cell := moves.get_unit_cell(id)
	for fixture: Fixture in $Fixtures.get_children():
		var beyond: Variant = fixture.across_from(cell)
		var is_shut: bool = beyond != null and moves.get_edge(cell, beyond).get("blocked", false)
		if beyond != null and fixture.kind == "door":
			var paid := moves.spend_ap(id, 1)
			return moves.set_edge_blocked(cell, beyond, not is_shut) if paid.ok else paid
		if is_shut and fixture.kind == "cracked" and id == GOLEM:
			return blast(id, beyond)
	return {"message": "There is nothing here that this unit can open."}


func blast(id: int, beyond: Vector3i) -> Dictionary:
	var paid := moves.spend_ap(id, SHOT.ap_cost)
	if paid.ok:
		moves.set_edge_blocked(moves.get_unit_cell(id), beyond, false)
		for cell in moves.area_cells(moves.get_unit_cell(id), beyond, BLAST):
			if moves.unit_at(cell) not in [0, id]:
				hurt(moves.unit_at(cell), BLAST_DAMAGE)
	return paid


func end_turn() -> Dictionary:
	begin_turn()
	for id in moves.get_team_units(GUARDS):
		play_guard(id)
	if not is_over():
		begin_turn()
	return {}


func begin_turn() -> void:
	for id in moves.get_team_units(moves.next_turn().team):
		moves.set_unit_data(id, "watching", null)


## A guard shoots from his post or from a step away. Otherwise he goes on overwatch.
func play_guard(id: int) -> void:
	var approach := moves.quote_approach(id, moves.get_known_enemies(GUARDS), SHOT)
	if approach.ok and approach.turns == 1 and approach.required_ap <= LEASH:
		advance(id, approach)
	else:
		watch(id)


func is_over() -> bool:
	return moves.get_team_units(OURS).is_empty() or moves.get_team_units(GUARDS).is_empty()
