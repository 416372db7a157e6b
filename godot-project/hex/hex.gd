extends DemoTurnLevel
## A small strategy map: zones of control, rivers, a road, a neutral side and go-to orders.
##
## The rivers and the road are Line2D nodes. A river runs along the sides of cells, and the road
## through their centres.

const RIVER_COST := 2
const ROAD_COST := 0.5
const ZONE_COLOR := Color(0.85, 0.1, 0.15, 0.3)
const ZONE_RULES := {
	"stop": "Entering a red zone ends the move.",
	"exhaust": "Entering a red zone ends the move and spends all AP.",
	"off": "Zones of control are off.",
}

## From a unit's id to the cell that it is on its way to.
var _destinations := {}


func _set_up() -> void:
	super()
	for river: Line2D in $Rivers.get_children():
		_add_river(river.points)
	_add_road($Road.points)
	moves.set_relation(DemoUnit.Team.BLUE, DemoUnit.Team.GOLD, "neutral")
	moves.move_undone.connect(func(result: Dictionary) -> void: _destinations.erase(result.unit_id))
	add_command("Zone rule", KEY_R, _next_rule)
	say(ZONE_RULES[moves.get_rules().zone_of_control])
	moves.next_turn()


func _hover(cell: Vector2i) -> void:
	if _is_far(cell):
		overlay.show_trip(cell)
	else:
		super(cell)


func _order(cell: Vector2i) -> void:
	_destinations.erase(selected)
	if _is_far(cell):
		_destinations[selected] = cell
		overlay.hide_route()
		_carry_on(selected)
		play(walker.settled)
	else:
		super(cell)


func _end_turn() -> void:
	moves.begin_group()
	super()
	for unit_id: int in _destinations.keys():
		_carry_on(unit_id)
	moves.end_group()
	await walker.settled()


func _refresh() -> void:
	super()
	overlay.set_highlight(
		"zones", moves.get_zone_cells(selected) if selected != 0 else [], ZONE_COLOR
	)
	if moves.unit_at(board.global_to_cell($Flag.global_position)) != 0:
		say("You slipped past the guards and took the flag!")


## Makes this turn's move toward the unit's destination, which it forgets on arrival or if shut out.
func _carry_on(unit_id: int) -> void:
	var trip := moves.quote_trip(unit_id, _destinations[unit_id])
	if not report(trip) or trip.turns == 1:
		_destinations.erase(unit_id)
	else:
		say("On the way; %d more to go after this turn." % (trip.turns - 1))
	moves.confirm_move(unit_id, trip)


func _is_far(cell: Vector2i) -> bool:
	return selected != 0 and moves.unit_at(cell) == 0 and not moves.quote_move_to(selected, cell).ok


func _add_river(corners: PackedVector2Array) -> void:
	for index in corners.size() - 1:
		var middle := (corners[index] + corners[index + 1]) / 2.0
		var across := (corners[index + 1] - corners[index]).orthogonal()
		var left := board.global_to_cell(middle - across)
		moves.set_edge_cost(left, board.global_to_cell(middle + across), "river", RIVER_COST)


## Where it crosses a river, the road takes the river's place, and so is a bridge.
func _add_road(centers: PackedVector2Array) -> void:
	for index in centers.size() - 1:
		var from := board.global_to_cell(centers[index])
		moves.set_edge_cost(from, board.global_to_cell(centers[index + 1]), "road", ROAD_COST, true)


func _next_rule() -> void:
	var names := ZONE_RULES.keys()
	var rule: String = names[(names.find(moves.get_rules().zone_of_control) + 1) % names.size()]
	report(moves.set_rules({"zone_of_control": rule}), ZONE_RULES[rule])
