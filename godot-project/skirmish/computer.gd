extends RefCounted
## Plays the goblins when no second player does. It does not cheat, since every query here answers
## with what the goblins can see.

const Kinds := preload("kinds.gd")
const Rules := preload("rules.gd")
## Where a goblin heads while it sees nobody.
const CAMP := Vector2i(2, 4)


static func play(moves: MoveTransaction, id: int) -> void:
	var attack: Dictionary = Kinds.of(moves, id).attack
	var enemies := moves.get_known_enemies(moves.get_unit_team(id))
	var strikes := moves.get_strikes(id, attack)
	if strikes.is_empty():
		var approach := moves.quote_approach(id, enemies, attack)
		moves.confirm_move(id, approach if approach.ok else moves.quote_move_toward(id, CAMP))
		return
	# The goblin goes for the weakest target, from the cell that the fewest can strike back at.
	var threats := moves.get_threats(Kinds.attacks_of(moves, enemies), id)
	var rank := func(strike: Dictionary) -> Array:
		var hp: int = moves.get_unit_data(strike.target_id, "hp")
		return [hp, threats.get_count(strike.cell), strike.cost]
	var ranks := strikes.map(rank)
	var best := strikes[ranks.find(ranks.min())]
	Rules.order(moves, id, moves.quote_move_to(id, best.cell).path, best.target_id)
