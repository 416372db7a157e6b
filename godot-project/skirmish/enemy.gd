extends RefCounted
## Plays red: strike if a blue unit is in reach, otherwise close in while avoiding blue's threats.

const Actions := preload("actions.gd")

## How much farther from its prey a unit will stay to escape one threat.
const CAUTION := 4 * MoveTransaction.COST_ONE


static func play_unit(level: DemoLevel, unit_id: int) -> void:
	var moves := level.moves
	var prey := level.members(DemoUnit.Team.BLUE)
	if prey.is_empty():
		return
	var reach := moves.movement_range(unit_id)
	for victim in prey:
		for cell in Actions.cells_beside(moves, victim):
			var quote := moves.quote_move(unit_id, reach.get_path(cell))
			if quote.ok and quote.remaining_ap >= Actions.STRIKE_AP:
				await level.walker.walk(moves.confirm_move(unit_id, quote))
				Actions.strike(moves, unit_id, victim)
				level.walker.snap()
				return
	var distances := moves.distance_field(prey.map(level.cell_of), moves.get_unit(unit_id).profile)
	var target := _best_cell(reach, distances, moves.threat_map(DemoUnit.Team.BLUE, 1))
	await level.walker.walk(moves.confirm_move(unit_id, moves.quote_move_to(unit_id, target)))


static func _best_cell(
	reach: MovementField, distances: MovementField, threats: Dictionary
) -> Vector2i:
	var best := reach.get_cells()[0]
	var lowest := INF
	for cell in reach.get_cells():
		# With no way to the prey, a unit would rather not walk far.
		var distance := (distances if distances.has_cell(cell) else reach).get_cost(cell)
		var score: int = distance + CAUTION * threats.get(cell, 0)
		if score < lowest:
			lowest = score
			best = cell
	return best
