@tool
@icon("icons/tactical_move_overlay_3d.svg")
class_name TacticalMoveOverlay3D
extends Node3D
## Draws a unit's range, its route with the price, its attack, the danger zone and the fog.
##
## It lies on the cells of a [TacticalMoveBoard3D], and redraws itself when the board changes. Its
## text is drawn in 2D, over what the current camera shows.
## [codeblock]
## overlay.unit_id = 1
## overlay.show_route(hovered)
## board.moves.confirm_move(1, overlay.get_quote())
## [/codeblock]

const _VIEW := preload("overlay/overlay_view.gd")

## The board to draw. If it is unset, the scene's only board is used.
@export var board: TacticalMoveBoard3D:
	set(value):
		board = value
		_view.follow(value)

## The light on the cells where the unit may stop, and the line around them.
@export var range_color := Color(0.8, 0.93, 1.0, 0.2)

## The colour of a route that can be confirmed, and of its price.
@export var route_color := Color(1.0, 0.95, 0.65)

## The colour of a refused route, and of its message.
@export var refusal_color := Color(1.0, 0.5, 0.45)

## The frame in each cell that the unit could strike.
@export var attack_color := Color(1.0, 0.72, 0.2, 0.2)

## The stripes on the danger zone.
@export var danger_color := Color(0.62, 0.02, 0.12, 0.38)

## The ring under the selected unit. Like any mark, it is left out if its colour is transparent.
@export var selection_color := Color(1.0, 0.95, 0.65)

## The corners of the cell that a [TacticalMoveCursor] is on.
@export var cursor_color := Color.WHITE

## The dashed ring where a unit was last seen.
@export var last_seen_color := Color(1.0, 0.55, 0.5)

## The colour that covers the cells that are out of sight.
@export var fog_color := Color(0.04, 0.05, 0.1, 0.5)

## The colour that covers the cells that have never been seen, under the rule [code]fog[/code].
@export var unexplored_color := Color(0.04, 0.05, 0.1, 0.75)

## The size of the text, in the viewport's pixels.
@export_range(4, 64, 1, "or_greater", "suffix:px") var font_size := 16

@export_group("Materials")
## Draws the range in place of the default look. A cell's UV runs from 0 to 1.
@export var range_material: Material
## The same for the cells that the unit could strike.
@export var attack_material: Material
## The same for the danger zone.
@export var danger_material: Material
## The same for the cells of the route.
@export var route_material: Material
## The same for the selected unit.
@export var selection_material: Material
## The same for the cursor's cell.
@export var cursor_material: Material
## The same for the units last seen.
@export var last_seen_material: Material
## The same for the game's own highlights.
@export var highlight_material: Material

@export_group("Debug")
## Writes each unit's id on its cells, and in brackets on the cells that it has claimed.
@export var show_owners := false

## Writes on each cell what entering it costs the unit, or the default profile if there is none.
@export var show_costs := false

## The unit whose range and route are drawn. For 0, or a unit that is off the board, neither is.
var unit_id := 0:
	set(value):
		unit_id = value
		_view.refresh_soon()

## An attack, to draw the cells beyond the unit's range that it could strike, or [code]null[/code].
var attack: Variant:
	set(value):
		attack = value
		_view.refresh_soon()

## Draws the range and the attack as they would be at full action points, for a look at an enemy.
var full_ap := false:
	set(value):
		full_ap = value
		_view.refresh_soon()

## The danger zone, or [code]null[/code]. Give it the attacks that
## [method MoveTransaction.get_threats] takes, such as [code]{"all": {}}[/code], and it follows the
## unit and the board. With no unit, it is the danger to any unit of the viewing team. A
## [TacticalMoveThreats] is drawn as it is.
var threats: Variant:
	set(value):
		if _view.accepts_threats(value):
			threats = value
			_view.refresh_soon()

## For a game that works out sight by itself: an Array of the cells in sight, to draw fog on all
## others. With [code]null[/code], the board's rule [code]fog[/code] decides.
var seen_cells: Variant:
	set(value):
		if _view.accepts_seen(value):
			seen_cells = value
			_view.refresh_soon()

var _view := _VIEW.new(self)


func _get_configuration_warnings() -> PackedStringArray:
	return _VIEW.Checks.warnings_about(self)


## Draws the cheapest route to [param cell], and keeps it up to date until [method hide_route].
func show_route(cell: Variant) -> void:
	_view.ask(_VIEW.Route.Question.ROUTE, [cell])


## Draws the way to [param cell] over as many turns as it takes, with a number where each turn ends.
## [method get_quote] then gives this turn's move.
func show_trip(cell: Variant) -> void:
	_view.ask(_VIEW.Route.Question.TRIP, [cell])


## Draws a path that the player has drawn, cell by cell from the unit's own, with its price.
func show_path(cells: Array) -> void:
	_view.ask(_VIEW.Route.Question.PATH, cells)


## Draws the cheapest route from the unit through each of [param cells] in turn, with its price.
func show_waypoints(cells: Array) -> void:
	_view.ask(_VIEW.Route.Question.WAYPOINTS, cells)


## Draws the move to the best cell for [member attack], and a mark on [param target], which is a
## cell or a unit's id. [method get_quote] then gives that move, with [code]turns[/code] 1 if the
## unit can strike after it.
func show_attack(target: Variant) -> void:
	_view.ask(_VIEW.Route.Question.ATTACK, [target])


## Draws an area of the game's own, such as a blast, in place of any that has the same name.
func set_highlight(highlight_name: StringName, cells: Array, color: Color) -> void:
	_view.set_highlight(highlight_name, cells, color)


## Stops drawing such an area.
func clear_highlight(highlight_name: StringName) -> void:
	_view.clear_highlight(highlight_name)


## Stops drawing the route. The range stays.
func hide_route() -> void:
	_view.forget()


## The quote for the route shown, ready to confirm, or an empty Dictionary if none is shown.
func get_quote() -> Dictionary:
	return _view.quote()


## The text above the route's end: its price or turns, "Attack", "Occupied", "No path" or why else
## it is refused. Empty if no route is shown. It goes through [method Object.tr], and you can
## override it.
func get_caption() -> String:
	return _view.caption()


## Draws everything again at the end of the frame. The overlay notices most changes by itself.
func queue_redraw() -> void:
	_view.redraw_all()
