@tool
class_name TacticalMoveBoardBase
extends Node
## What [TacticalMoveBoard] and [TacticalMoveBoard3D] have in common. Add one of those instead.

## What the viewer sees has changed, other than by a write. The overlay and the walker follow it.
signal view_changed

const _CELLS := preload("cells.gd")
const _HUB := preload("hub.gd")
const _LAYOUT := preload("layout.gd")
const _SUGGEST := &"_suggest_mapping"
# PROPERTY_HINT_TOOL_BUTTON, which Godot 4.3 does not have.
const _TOOL_BUTTON := 39

## How the map marks its walls and costs. Without one, tiles are read by their custom data
## [code]terrain[/code] and [code]move_cost[/code], and every item of a GridMap costs 1.
@export var mapping: TerrainMapping:
	set(value):
		mapping = value
		update_configuration_warnings()

## The board's rules, such as diagonals and fog. Assigning a resource applies all of them at once.
## Editing a property of the resource then changes that rule alone.
@export var rules: MovementRules:
	set(value):
		if rules != null:
			rules.disconnect(&"property_assigned", _forget_rule)
			rules.changed.disconnect(_on_rules_changed)
		rules = value
		if rules != null:
			rules.connect(&"property_assigned", _forget_rule)
			rules.changed.connect(_on_rules_changed)
		else:
			moves.set_rules(MovementRules.new())
		_applied_rules = {}
		_on_rules_changed()

## The team whose view the overlay and the walker show. Units that are hidden from it are not drawn.
@export var view_as_team := 0:
	set(value):
		view_as_team = value
		_on_viewer_changed()

## Shows every unit and no fog, for a spectator.
@export var sees_all := false:
	set(value):
		sees_all = value
		_on_viewer_changed()

## On a board with levels, whatever is above this level is neither drawn nor picked: the map, the
## sprites, the marks and the fog. Lower it to look under a roof. The editor shows the whole map.
@export_range(-8, 16, 1, "or_less", "or_greater") var top_level := _CELLS.ALL_LEVELS:
	set(value):
		if value != top_level:
			top_level = value
			_cut_away(top_level)
			view_changed.emit()

## In a debug build, prints the map's warnings to the Output panel when the game starts, and a hint
## when a unit walks without a sprite.
@export var print_warnings := true

## In the editor, draws what was read over the map: walls in red, costs other than 1 as numbers, and
## a yellow outline round the cells that a doubt or a warning concerns.
@export var show_preview := true

## The board. It stays the same object through [method rebuild], so connections to it last.
var moves := MoveTransaction.new()

## What the viewer knows of [member moves], as far as the walker has played. Read hit points and
## other things that the player sees from here. It refuses writes, and is always the same object.
var shown: MoveTransaction:
	get:
		return playback.get_shown()

## [member moves] with cells that are Vector3i(x, level, z), as a board with levels needs.
var moves_3i: MoveTransaction3i:
	get:
		return moves.as_3i()

## The same for [member shown].
var shown_3i: MoveTransaction3i:
	get:
		return shown.as_3i()

## For the other helper nodes: where the cells are drawn.
var layout := _new_layout()

## For the other helper nodes: what they know of each other.
var hub := _HUB.new()

## For the other helper nodes: what keeps [member shown]. It is made when it is first asked for.
var playback: TacticalMovePlayback:
	get:
		if _playback == null:
			_playback = TacticalMovePlayback.new()
			_playback.follow(moves, get_viewer())
			_playback.caught_up.connect(_on_caught_up)
		elif not _playback.is_paced():
			_playback.catch_up()
		return _playback

var _playback: TacticalMovePlayback
# The value that each property of `rules` had when it was last given to the board.
var _applied_rules := {}
# The map as it was last read from the tiles, without the game's edits.
var _last_read := MoveTransaction.new()
# The subjects of the hints that have been printed.
var _hinted := {}
# Whether the next physics frame reads the first map.
var _is_read_due := false


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		# The other nodes find their board by these groups.
		add_to_group(&"TacticalMoveBoardBase")
		add_to_group(layout.board_class)
	elif what == NOTIFICATION_POST_ENTER_TREE and is_node_ready():
		# The level has come back into the tree, and Godot has made all of the map visible again.
		_cut_away(top_level)
		_wait_for_physics.call_deferred()
	elif what == NOTIFICATION_EXIT_TREE:
		_is_read_due = false


func _ready() -> void:
	if Engine.is_editor_hint():
		add_child(_editor_script("board_watcher.gd").new(self), false, INTERNAL_MODE_BACK)
		return
	if layout.must_wait():
		_wait_for_physics.call_deferred()
	else:
		_read_first_map()


func _get_configuration_warnings() -> PackedStringArray:
	var trial := MoveTransaction.new()
	var result := layout.import_into(trial)
	if result.ok and rules != null:
		result.merge(trial.set_rules(rules), true)
	if result.ok:
		return PackedStringArray(result.warnings)
	# Weaker signs wait until the doubts are settled, which often settles them too.
	var texts := PackedStringArray([_explain(result)])
	for doubt: Dictionary in result.get("doubts", []).slice(1):
		texts.append(doubt.message)
	return texts


# By hand, because Godot 4.3 cannot parse @export_tool_button. It gets a check box instead.
func _get_property_list() -> Array[Dictionary]:
	var button := {"name": _SUGGEST, "type": TYPE_BOOL, "usage": PROPERTY_USAGE_EDITOR}
	if Engine.get_version_info().hex >= 0x040400:
		var as_button := {
			"type": TYPE_CALLABLE, "hint": _TOOL_BUTTON, "hint_string": "Suggest Mapping"
		}
		button.merge(as_button, true)
	return [button]


func _get(property: StringName) -> Variant:
	if property != _SUGGEST:
		return null
	if Engine.get_version_info().hex >= 0x040400:
		return _suggest_in_editor
	return false


func _set(property: StringName, value: Variant) -> bool:
	if property == _SUGGEST and value is bool and value:
		_suggest_in_editor()
	return property == _SUGGEST


## Await this until the node has read its map, and the unit nodes have added their units. That takes
## no time, except for a level of CSG shapes, whose collision Godot makes a frame late.
## [codeblock]
## await board.map_ready()
## [/codeblock]
func map_ready() -> Variant:
	# Awaiting here would leak the suspended function if the level were freed first.
	if hub.is_map_read:
		return null
	return hub.map_read


## The cell at a global position, with its level, whether it is on the map or not. In 2D it is the
## highest cell that is drawn there. In 3D it is the floor that the position is on or over.
func global_to_cell_3i(point: Variant) -> Vector3i:
	return layout.cell_under(moves_3i, point, top_level) if layout.has_grid() else Vector3i.ZERO


## Reads the map again, which clears the units and the history, and keeps the rules. Returns the
## result of the import, or the refusal of [member rules].
func rebuild() -> Dictionary:
	_cut_away(_CELLS.ALL_LEVELS)
	var result := layout.import_into(moves)
	_cut_away(top_level)
	if result.ok:
		_last_read = moves.duplicate_board()
		result.merge(_apply_rules(), true)
		moves.clear_history()
	return result


## Makes exactly [param cells] follow what is painted now or, with no argument, the cells whose
## tiles have changed since this node last read them. It is one history entry, and units, doors,
## thin walls and data stay. On those cells it replaces what [method MoveTransaction.set_cell] and
## [method MoveTransaction.set_height] wrote. It refuses to erase a cell under a unit. With levels,
## a cell stands for its whole column.
## [codeblock]
## $Ground.set_cell(cell, 0, Vector2i(3, 0))
## board.reread([cell])
## [/codeblock]
func reread(cells: Variant = null) -> Dictionary:
	if layout.source() == null:
		return layout.no_source()
	_cut_away(_CELLS.ALL_LEVELS)
	var painted := layout.read_part(cells)
	var read := {"ok": true}
	if painted == null:
		painted = MoveTransaction.new()
		read = layout.import_into(painted)
	_cut_away(top_level)
	if not read.ok:
		return read
	var result := TacticalMoveNodeTools.repaint(moves, painted, _last_read, cells)
	if result.ok:
		TacticalMoveNodeTools.repaint(_last_read, painted, _last_read, cells)
		_last_read.clear_history()
	return result


## Adds the entries that [method MoveTransaction.suggest_mapping] finds to [member mapping], in a
## copy that replaces it, and keeps what you have set. Returns that method's result. The inspector's
## Suggest Mapping button does this.
func apply_suggested_mapping() -> Dictionary:
	if layout.source() == null:
		return layout.no_source()
	_cut_away(_CELLS.ALL_LEVELS)
	var suggestion := TacticalMoveNodeTools.complete_mapping(layout.source(), mapping)
	_cut_away(top_level)
	var filled: TerrainMapping = mapping.duplicate() if mapping != null else TerrainMapping.new()
	for key: String in suggestion.get("mapping", {}):
		filled.set(key, suggestion.mapping[key])
	if var_to_str(filled) != var_to_str(mapping) and suggestion.ok:
		mapping = filled
	return suggestion


## The team whose view is shown, or [code]null[/code] for a spectator.
func get_viewer() -> Variant:
	return null if sees_all else type_convert(view_as_team, TYPE_INT)


## For the other helper nodes: prints a likely slip, the first time that its subject comes up.
func hint(subject: StringName, text: String) -> void:
	if print_warnings and OS.is_debug_build() and not _hinted.has(subject):
		_hinted[subject] = true
		print("tactical_move: %s: %s" % [name, text])


func _new_layout() -> _LAYOUT:
	return _LAYOUT.new(self)


# Call this deferred, since a physics frame may come before the deferred calls that give CSG shapes
# their collision.
func _wait_for_physics() -> void:
	_is_read_due = is_inside_tree() and not (hub.is_map_read or Engine.is_editor_hint())
	if _is_read_due and not get_tree().physics_frame.is_connected(_on_physics_frame):
		get_tree().physics_frame.connect(_on_physics_frame, CONNECT_ONE_SHOT)


func _on_physics_frame() -> void:
	if _is_read_due:
		_read_first_map()


func _read_first_map() -> void:
	var result := rebuild()
	_log_if_refused(result)
	for warning: String in result.warnings if result.ok else []:
		hint(warning, warning)
	hub.is_map_read = true
	hub.map_read.emit()


# The map is made whole before each reading, since the reading goes by the meshes.
func _cut_away(above_level: int) -> void:
	if is_node_ready() and not Engine.is_editor_hint():
		layout.cut_away(above_level)


# A walker that sets the pace has the unit nodes report once it has placed their sprites.
func _on_caught_up(unit_ids: PackedInt64Array, was_reset: bool) -> void:
	if not _playback.is_paced():
		hub.report(unit_ids, was_reset)


# A walker that sets the pace follows the new viewer itself.
func _on_viewer_changed() -> void:
	if _playback != null and not _playback.is_paced():
		_playback.follow(moves, get_viewer())
	view_changed.emit()


# Gives the board the properties of `rules` that it has not been given yet. Returns the result,
# which is empty if there are none.
func _apply_rules() -> Dictionary:
	var edited := {}
	for key: String in moves.get_rules() if rules != null else {}:
		if not _applied_rules.has(key) or _applied_rules[key] != rules.get(key):
			edited[key] = rules.get(key)
	var result := {} if edited.is_empty() else moves.set_rules(edited)
	if result.get("ok", false):
		_applied_rules.merge(edited.duplicate(true), true)
	return result


# A property that is assigned reaches the board, even if the property had that value already.
func _forget_rule(key: StringName) -> void:
	_applied_rules.erase(String(key))


func _on_rules_changed() -> void:
	update_configuration_warnings()
	var result := _apply_rules()
	if is_node_ready() and not Engine.is_editor_hint() and not result.is_empty():
		_log_if_refused(result)


func _suggest_in_editor() -> void:
	var before := mapping
	var suggestion := apply_suggested_mapping()
	_log_if_refused(suggestion)
	if suggestion.ok:
		var outcome := "has a new mapping" if mapping != before else "keeps its mapping as it is"
		print("\n- ".join(["tactical_move: %s %s." % [name, outcome]] + suggestion.notes))
	if mapping != before:
		var entries := {"mapping": mapping}
		mapping = before
		_editor_script("editor_history.gd").assign(self, entries, "Suggest Mapping")


func _log_if_refused(result: Dictionary) -> void:
	if not result.ok:
		push_error("tactical_move: %s: %s" % [name, _explain(result)])


func _explain(refusal: Dictionary) -> String:
	var advice := "Click Suggest Mapping, or mark the tiles, in this node's Inspector. "
	return (advice if refusal.has("doubts") else "") + refusal.message


# Loads a script of the editor folder. It is not preloaded, since an export may leave it out.
static func _editor_script(file: String) -> GDScript:
	var own: Script = TacticalMoveBoardBase
	return load(own.resource_path.get_base_dir().path_join("../editor").path_join(file))
