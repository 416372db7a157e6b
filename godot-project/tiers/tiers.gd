extends DemoTurnLevel
## Heights on isometric layers. The board's mapping gives each layer a height, and the profiles say
## how far each unit can climb, so this script has only to judge the winner.

const TOP_TIER := 3.0


func _set_up() -> void:
	super()
	say("Climb to the flag.")
	moves.next_turn()


func _refresh() -> void:
	super()
	if Array(moves.get_team_units(DemoUnit.Team.BLUE)).all(_is_on_top):
		say("Both have reached the top!")


func _is_on_top(unit_id: int) -> bool:
	return moves.get_cell(moves.get_unit_cell(unit_id)).height == TOP_TIER
