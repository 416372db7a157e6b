extends RefCounted
## Plays red: close in on the blue unit that is fewest turns away, and strike if any AP is left.

const Actions := preload("actions.gd")


## Plays one unit on the board, and returns its move for the walker to show.
static func play_unit(level: DemoLevel, unit_id: int) -> Dictionary:
	var moves := level.moves
	var best := {}
	var target := Vector2i.ZERO
	for victim in level.members(DemoUnit.Team.BLUE):
		for cell: Vector2i in moves.get_unit(victim).cells:
			var quote := moves.quote_approach(unit_id, cell, Actions.MELEE)
			if quote.ok and (best.is_empty() or _rank(quote) < _rank(best)):
				best = quote
				target = cell
	var move := moves.confirm_move(unit_id, best)
	if move.ok and Actions.reaches(moves, unit_id, target):
		Actions.strike(moves, unit_id, moves.unit_at(target))
	return move


## The least is the best.
static func _rank(quote: Dictionary) -> Array[int]:
	return [int(quote.has("blocked_by") or quote.turns == 0), quote.turns, quote.required_ap]
