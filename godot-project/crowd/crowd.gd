extends Node2D
## Two crowds change rooms through three doorways, on routes planned so that nobody collides.

const FIGURE := preload("res://art/soldier.svg")
## Each crowd stands in this many columns and rows.
const FORMATION := Vector2i(5, 20)

## The plan that is being made, if any.
var job: TacticalMoveJob

@onready var board: TacticalMoveBoard = $Board
@onready var hud: DemoHud = $Hud
@onready var moves := board.moves


func _ready() -> void:
	for column in FORMATION.x:
		for row in FORMATION.y:
			var cell := Vector2i(3 + 2 * column, 2 + row + int(2 * row >= FORMATION.y))
			add_piece(0, cell)
			add_piece(1, opposite(cell))
	hud.add_button("Cross", KEY_SPACE, cross)
	hud.add_menu_button()
	hud.legend.add_level(board.layers, $Units)
	hud.status.text = "Press Space to send everyone to the other room."


## The crowd fidgets while it waits for its plan.
func _process(_delta: float) -> void:
	for piece: DemoPiece in $Units.get_children():
		var phase := Time.get_ticks_msec() / 80.0 + piece.unit.unit_id
		piece.rotation = 0.3 * sin(phase) if job != null else 0.0


## The cell that mirrors [param cell] in the other room.
func opposite(cell: Vector2i) -> Vector2i:
	return Vector2i(board.layers[0].get_used_rect().end.x - 1 - cell.x, cell.y)


func add_piece(team: int, cell: Vector2i) -> void:
	var unit := TacticalMoveUnit.new()
	unit.team = team
	unit.max_ap = 500
	var piece := DemoPiece.new()
	piece.figure = FIGURE
	piece.position = board.cell_to_global(cell)
	piece.add_child(unit)
	$Units.add_child(piece)


func cross() -> void:
	if job != null or $Walker.is_walking():
		return
	var orders := []
	for id in moves.get_unit_ids():
		moves.refresh_ap(id)
		orders.append({"unit_id": id, "target_cell": opposite(moves.get_unit_cell(id))})
	hud.status.text = "Planning..."
	job = moves.plan_moves_async(orders)
	var plan: Dictionary = await job.wait()
	job = null
	var ticks := 0
	var arrived := 0
	for move: Dictionary in plan.get("moves", []):
		ticks = maxi(ticks, move.path.size() - 1)
		arrived += int(move.ok)
	var outcome := (
		"%d of %d cross in %d ticks, with no collision." % [arrived, orders.size(), ticks]
	)
	hud.report(moves.confirm_moves(plan), outcome)
