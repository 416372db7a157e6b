extends CSGBox3D
## A door, a cracked wall, a low wall or a ladder, which stands on the border between cells. The
## board has read the first three as thin walls.

const VAULT_COST := 1
const LADDER_COST := 3
const RUBBLE_HEIGHT := 0.06

@export_enum("door", "cracked", "low_wall", "ladder") var kind := "door"

## From each cell beside this fixture to the cell on its other side.
var _across := {}

@onready var _height := size.y
@onready var _foot := position.y - size.y / 2.0


## Finds the fixture's cells, and gives the board its edges or its links.
func join(board: TacticalMoveBoard3D) -> void:
	var moves := board.moves_3i
	var along := Vector3.RIGHT if size.x > size.z else Vector3.BACK
	var half_step := along.cross(Vector3.UP) / 2.0
	var length := ceili(size.dot(along) - 0.01)
	for index in length:
		var middle := global_position + along * (index + 0.5 - length / 2.0)
		var near := board.global_to_cell_3i(middle + half_step)
		var far := board.global_to_cell_3i(middle - half_step)
		_across.merge({near: far, far: near})
		if kind == "ladder":
			moves.add_link(near, far, LADDER_COST, "ladder")
			moves.add_link(far, near, LADDER_COST, "ladder")
		elif kind == "low_wall":
			moves.set_edge_blocked(near, far, false)
			moves.set_edge_cost(near, far, "low_wall", VAULT_COST)
	if kind in ["door", "cracked"]:
		board.shown.board_changed.connect(_follow.bind(board.shown_3i).unbind(1))


## The cell on the other side, or null if [param cell] is not beside this fixture.
func across_from(cell: Vector3i) -> Variant:
	return _across.get(cell)


## The fixture looks as the player last saw it.
func _follow(shown: MoveTransaction3i) -> void:
	var cell: Vector3i = _across.keys()[0]
	var height := _height if shown.get_edge(cell, _across[cell]).blocked else RUBBLE_HEIGHT
	if not is_equal_approx(size.y, height):
		size.y = height
		position.y = _foot + height / 2.0
