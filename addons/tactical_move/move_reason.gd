class_name MoveReason
extends RefCounted
## Every [code]reason[/code] that a [MoveTransaction] or a [ReservationTable] gives.
##
## Reasons are plain Strings. These constants add autocomplete and catch typos.
## [codeblock]
## if quote.reason == MoveReason.INSUFFICIENT_AP:
##     print("Needs %d AP" % quote.required_ap)
## [/codeblock]

## It worked.
const OK: String = "OK"
## It worked, and there was nothing to do.
const OK_EMPTY: String = "OK_EMPTY"
## An argument has the wrong type or value. The message names it.
const INVALID_ARGUMENT: String = "INVALID_ARGUMENT"
## The input is past a documented limit, given as [code]limit[/code].
const LIMIT_EXCEEDED: String = "LIMIT_EXCEEDED"
## The tiles have no such data, or the source no such layer. See [code]available_layers[/code].
const UNKNOWN_LAYER: String = "UNKNOWN_LAYER"
## No unit has that id.
const UNKNOWN_UNIT: String = "UNKNOWN_UNIT"
## An agent id is not positive.
const INVALID_AGENT: String = "INVALID_AGENT"
## The agent is not anchored on the cell that it should start from.
const INVALID_START: String = "INVALID_START"
## That id is on the board already.
const ALREADY_PLACED: String = "ALREADY_PLACED"
## The cell is off the map, or outside the table's bounds.
const OUT_OF_BOUNDS: String = "OUT_OF_BOUNDS"
## There is no route at any price. See [code]cause[/code].
const NO_PATH: String = "NO_PATH"
## The map forbids a step. See [code]cause[/code] and [code]step[/code].
const TERRAIN_FORBIDDEN: String = "TERRAIN_FORBIDDEN"
## The path goes through a unit, or on past a zone of control.
const PATH_BLOCKED: String = "PATH_BLOCKED"
## See [code]required_ap[/code] and [code]available_ap[/code].
const INSUFFICIENT_AP: String = "INSUFFICIENT_AP"
## Another unit holds or claims the cell. See [code]occupied_by[/code].
const TARGET_OCCUPIED: String = "TARGET_OCCUPIED"
## The quote or plan is malformed, or was edited.
const INVALID_QUOTE: String = "INVALID_QUOTE"
## The quote is for another unit.
const WRONG_UNIT: String = "WRONG_UNIT"
## The unit is no longer where it was quoted from.
const UNIT_MOVED: String = "UNIT_MOVED"
## The board has changed since the quote or plan was made.
const STALE_PREVIEW: String = "STALE_PREVIEW"
## A request or order of higher priority took the cell.
const LOST_CONTEST: String = "LOST_CONTEST"
## Another unit holds the cell at [code]tick[/code].
const CELL_CONFLICT: String = "CELL_CONFLICT"
## A step meets another unit head-on, or crosses its diagonal.
const EDGE_CONFLICT: String = "EDGE_CONFLICT"
## A route exists, but the planner found no way to take it without a collision.
const NO_PLAN_FOUND: String = "NO_PLAN_FOUND"
## The history has nothing to undo.
const NOTHING_TO_UNDO: String = "NOTHING_TO_UNDO"
## The history has nothing to redo.
const NOTHING_TO_REDO: String = "NOTHING_TO_REDO"
## A later write changed something that the move changed.
const UNDO_STATE_MISMATCH: String = "UNDO_STATE_MISMATCH"
## Nothing can be undone or redone while a group is open.
const GROUP_OPEN: String = "GROUP_OPEN"
## There is no group to end or cancel.
const NO_OPEN_GROUP: String = "NO_OPEN_GROUP"
## The save is damaged or inconsistent. The message names the cause.
const INVALID_SAVE: String = "INVALID_SAVE"
## The save was written by a later release.
const UNSUPPORTED_VERSION: String = "UNSUPPORTED_VERSION"
## The player may not take the move back, since a unit was revealed or has acted since.
const UNDO_BARRED: String = "UNDO_BARRED"
## The background plan was cancelled.
const CANCELLED: String = "CANCELLED"
## The map seems to have walls that the mapping does not read. The result has a mapping that does.
const AMBIGUOUS_MAP: String = "AMBIGUOUS_MAP"
## A file could not be read or written. The result has Godot's [code]error[/code].
const FILE_ERROR: String = "FILE_ERROR"
## Turns have begun, and it is not this unit's turn.
const OUT_OF_TURN: String = "OUT_OF_TURN"
## A take is repeated or out of order, or the board was written to since the take before.
const OUT_OF_STEP: String = "OUT_OF_STEP"
