@tool
@icon("icons/tactical_move_walker.svg")
class_name TacticalMoveWalker
extends TacticalMoveWalkerBase
## Makes sprites follow the board: moves, pushes, undos, arrivals, deaths and loads.
##
## It plays what happens in order, and shows only what the board's viewer can see. It never changes
## the board. A sprite is any [Node2D], and may be freed at any time.
## [codeblock]
## walker.set_sprite(1, $Hero)
## board.moves.confirm_move(1, quote)
## await walker.settled()
## [/codeblock]

## The board to follow. If it is unset, the scene's only board is used.
@export var board: TacticalMoveBoard:
	set(value):
		board = value
		_follow(value)


func _get_configuration_warnings() -> PackedStringArray:
	return _CHECKS.warnings_about(self)


## Makes [param sprite] stand for a unit and, if the unit is on the board, puts it there.
## [code]null[/code] forgets the unit's sprite.
func set_sprite(unit_id: int, sprite: Node2D) -> void:
	_tie(unit_id, sprite)


## The unit's sprite, or [code]null[/code] if it has none or it was freed.
func get_sprite(unit_id: int) -> Node2D:
	return _player.sprites.node_of(unit_id)
