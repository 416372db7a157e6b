extends DemoLevel
## Two crowds change rooms through three doorways, on routes planned so that nobody collides.

const FIGURE := preload("res://art/soldier.svg")
const PROFILE := preload("res://profiles/soldier.tres")
## Each crowd stands in this many columns and rows.
const FORMATION := Vector2i(5, 20)

## The plan that is being made, if any.
var job: TacticalMoveJob


func _ready() -> void:
	var next_id := 1
	for column in FORMATION.x:
		for row in FORMATION.y:
			var cell := Vector2i(3 + 2 * column, 2 + row + int(2 * row >= FORMATION.y))
			_add_piece(next_id, DemoUnit.Team.BLUE, cell)
			_add_piece(next_id + 1, DemoUnit.Team.RED, opposite(cell))
			next_id += 2
	super()


## The crowd fidgets while it waits for its plan.
func _process(_delta: float) -> void:
	for unit: DemoUnit in $Units.get_children():
		unit.rotation = 0.3 * sin(Time.get_ticks_msec() / 80.0 + unit.id) if job != null else 0.0


func _set_up() -> void:
	add_command("Cross", KEY_SPACE, _cross)
	say("Press Space to send everyone to the other room.")


## The cell that mirrors [param cell] in the other room.
func opposite(cell: Vector2i) -> Vector2i:
	return Vector2i(board.layers[0].get_used_rect().end.x - 1 - cell.x, cell.y)


func _add_piece(id: int, team: DemoUnit.Team, cell: Vector2i) -> void:
	var unit := DemoUnit.new()
	unit.id = id
	unit.team = team
	unit.figure = FIGURE
	unit.profile = PROFILE
	unit.max_ap = 500
	unit.position = board.cell_to_global(cell)
	$Units.add_child(unit)


func _cross() -> void:
	var orders := []
	for id in moves.get_unit_ids():
		orders.append({"unit_id": id, "target_cell": opposite(moves.get_unit_cell(id))})
	busy = true
	say("Planning...")
	job = moves.plan_moves_async(orders)
	var plan: Dictionary = await job.wait()
	job = null
	busy = false
	if not await play_plan(plan):
		return
	var ticks := 0
	var arrived := 0
	for move: Dictionary in plan.moves:
		ticks = maxi(ticks, move.path.size() - 1)
		arrived += int(move.ok)
	say("%d of %d crossed in %d ticks, with no collision." % [arrived, orders.size(), ticks])
