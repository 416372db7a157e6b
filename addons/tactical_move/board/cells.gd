@tool
extends RefCounted
## The nodes work with Vector3i(x, level, z) on every board. This converts to and from the cells
## that a game uses, which are Vector2i unless the board has levels.

## A [code]top_level[/code] that cuts nothing away.
const ALL_LEVELS := 1000


static func is_cell(value: Variant) -> bool:
	return typeof(value) in [TYPE_VECTOR2I, TYPE_VECTOR3I, TYPE_VECTOR2, TYPE_VECTOR3]


## A Vector2i is on level 0.
static func with_level(cell: Variant) -> Vector3i:
	if cell is Vector3i or cell is Vector3:
		return cell
	if not (cell is Vector2i or cell is Vector2):
		push_error("tactical_move: a cell must be a Vector2i or a Vector3i, not %s" % [cell])
		return Vector3i.ZERO
	return Vector3i(int(cell.x), 0, int(cell.y))


static func column_of(cell: Vector3i) -> Vector2i:
	return Vector2i(cell.x, cell.z)


## A cell as the game writes it. A cell that no Vector2i can name keeps its level.
static func for_game(moves: MoveTransaction3i, cell: Vector3i) -> Variant:
	if moves.has_levels() or cell.y != 0:
		return cell
	return column_of(cell)


## The handle whose results have the cells that the game uses.
static func handle_for_game(moves: MoveTransaction) -> RefCounted:
	if moves.has_levels():
		return moves.as_3i()
	return moves
