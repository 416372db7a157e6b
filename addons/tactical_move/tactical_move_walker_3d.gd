@tool
@icon("icons/tactical_move_walker_3d.svg")
class_name TacticalMoveWalker3D
extends TacticalMoveWalkerBase
## Walks 3D pieces along confirmed moves and timed plans. It never changes the board.
##
## A sprite is any [Node3D]. It may be freed at any time, which ends its walk.
## [codeblock]
## walker.set_sprite(1, $Hero)
## await walker.walk(board.moves.confirm_move(1, quote))
## await walker.walk(board.moves.undo_last_move())
## [/codeblock]

const _NOT_CHOSEN := "Set Board to a TacticalMoveBoard3D."

## The board that gives the cells their positions.
@export var board: TacticalMoveBoard3D:
	set(value):
		board = value
		update_configuration_warnings()


func _get_configuration_warnings() -> PackedStringArray:
	return PackedStringArray([_NOT_CHOSEN] if board == null else [])


## Makes [param sprite] stand for a unit and, if the unit is on the board, puts it there.
## [code]null[/code] forgets the unit's sprite.
func set_sprite(unit_id: int, sprite: Node3D) -> void:
	_tie(unit_id, sprite)


## The unit's sprite, or [code]null[/code] if it has none or it was freed.
func get_sprite(unit_id: int) -> Node3D:
	return _sprite_of(unit_id)


func _get_board() -> Variant:
	return board


# A piece rises early and falls late, so that it clears the edge of a cliff.
func _between(from: Variant, to: Variant, share: float) -> Variant:
	var point: Vector3 = super(from, to, share)
	point.y = lerpf(from.y, to.y, ease(share, 0.25 if to.y > from.y else 4.0))
	return point
