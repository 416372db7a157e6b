extends DemoTurnLevel
## Zones of control on a hex grid. The grid comes from the TileSet, and the rule from the board's
## MovementRules resource.

const ZONE_RULES := {
	"stop": "Entering a red zone ends the move.",
	"exhaust": "Entering a red zone ends the move and spends all AP.",
	"off": "Zones of control are off.",
}


func _set_up() -> void:
	super()
	add_command("Zone rule", KEY_R, _next_rule)
	say(ZONE_RULES[moves.get_rules().zone_of_control])


func _refresh() -> void:
	super()
	var zones: Array[Vector2i] = []
	if moves.get_rules().zone_of_control != "off":
		for guard in members(DemoUnit.Team.RED):
			zones.append_array(moves.get_neighbors(cell_of(guard)))
	$Zones.cells = zones.filter(_is_land)
	if moves.unit_at(board.global_to_cell($Flag.global_position)) != 0:
		say("You slipped past the guards and took the flag!")


func _is_land(cell: Vector2i) -> bool:
	return moves.movement_cost_for(cell, {}) != MoveTransaction.BLOCKED_COST


func _next_rule() -> void:
	var names := ZONE_RULES.keys()
	var rule: String = names[(names.find(moves.get_rules().zone_of_control) + 1) % names.size()]
	report(moves.set_rules({"zone_of_control": rule}), ZONE_RULES[rule])
