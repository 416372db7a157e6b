extends Node2D
## A small strategy map: zones of control, rivers, a road, a neutral side and go-to orders.
##
## The rivers and the road are Line2D nodes. A river runs along the sides of cells, and the road
## through their centres. A unit's destination is in its data, so an undo takes the order back too.

const OURS := 0
const TRADERS := 2
const RIVER_COST := 2
const ROAD_COST := 0.5
const ZONE_COLOR := Color(0.85, 0.1, 0.15, 0.3)
const ZONE_RULES := {
	"stop": "Entering a red zone ends the move.",
	"exhaust": "Entering a red zone ends the move and spends all AP.",
	"off": "Zones of control are off.",
}

@onready var board: TacticalMoveBoard = $Board
@onready var overlay: TacticalMoveOverlay = $Overlay
@onready var hud: DemoHud = $Hud
@onready var moves := board.moves


func _ready() -> void:
	for river: Line2D in $Rivers.get_children():
		add_river(river.points)
	add_road($Road.points)
	moves.set_relation(OURS, TRADERS, "neutral")
	moves.next_turn()
	moves.board_changed.connect(show_zones.unbind(1))
	$Cursor.moved.connect(point_at)
	$Cursor.accepted.connect(choose)
	$Cursor.cancelled.connect(undo)
	hud.add_button("End turn", KEY_SPACE, end_turn)
	hud.add_button("Undo", KEY_Z, undo)
	hud.add_button("Zone rule", KEY_R, next_rule)
	hud.add_menu_button()
	hud.legend.add_level(board.layers, $Units)
	hud.status.text = ZONE_RULES[moves.get_rules().zone_of_control]
	choose(moves.get_unit_cell(1))


func point_at(cell: Vector2i) -> void:
	if moves.quote_move_to(overlay.unit_id, cell).ok:
		overlay.show_route(cell)
	else:
		overlay.show_trip(cell)


func choose(cell: Vector2i) -> void:
	var clicked := moves.known_unit_at(cell, OURS)
	if clicked in moves.get_team_units(OURS):
		overlay.unit_id = clicked
		show_zones()
	else:
		travel(overlay.unit_id, cell)
	overlay.hide_route()


## Makes this turn's move, and keeps the destination if the unit has further to go.
func travel(unit_id: int, destination: Vector2i) -> void:
	var trip := moves.quote_trip(unit_id, destination)
	var turns_left: int = trip.get("turns", 1) - 1
	moves.begin_group()
	var result := moves.confirm_move(unit_id, trip)
	moves.set_unit_data(unit_id, "destination", null)
	if turns_left > 0:
		moves.set_unit_data(unit_id, "destination", destination)
	moves.end_group()
	hud.report(
		result, "On the way; %d more to go after this turn." % turns_left if turns_left else ""
	)
	if moves.known_unit_at(board.global_to_cell($Flag.global_position), OURS) != 0:
		hud.status.text = "You slipped past the guards and took the flag!"


## The other teams only stand guard, so their turns pass at once.
func end_turn() -> void:
	while moves.next_turn().team != OURS:
		pass
	hud.status.text = "A new turn."
	for unit_id in moves.get_team_units(OURS):
		if moves.get_unit_data(unit_id, "destination") != null:
			travel(unit_id, moves.get_unit_data(unit_id, "destination"))


func undo() -> void:
	hud.report(moves.undo_last_move(OURS), "Undone.")


func show_zones() -> void:
	overlay.set_highlight("zones", moves.get_zone_cells(overlay.unit_id), ZONE_COLOR)


func next_rule() -> void:
	var names := ZONE_RULES.keys()
	var rule: String = names[(names.find(moves.get_rules().zone_of_control) + 1) % names.size()]
	hud.report(moves.set_rules({"zone_of_control": rule}), ZONE_RULES[rule])


func add_river(corners: PackedVector2Array) -> void:
	for index in corners.size() - 1:
		var middle := (corners[index] + corners[index + 1]) / 2.0
		var across := (corners[index + 1] - corners[index]).orthogonal()
		var left := board.global_to_cell(middle - across)
		moves.set_edge_cost(left, board.global_to_cell(middle + across), "river", RIVER_COST)


## Where the road crosses a river, the road takes the river's place, and so is a bridge.
func add_road(centers: PackedVector2Array) -> void:
	for index in centers.size() - 1:
		var from := board.global_to_cell(centers[index])
		moves.set_edge_cost(from, board.global_to_cell(centers[index + 1]), "road", ROAD_COST, true)
