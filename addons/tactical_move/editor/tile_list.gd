@tool
extends VBoxContainer
## The part of a board node's Inspector that edits its mapping by clicks: a choice for each layer,
## a table of the tiles, and the warnings that are left.

const EditorHistory := preload("editor_history.gd")
const TileTable := preload("tile_table.gd")
## What a layer can be, and the key of the mapping that lists such layers.
const LAYER_USES := {"read": "", "walls": "wall_layers", "ignored": "ignored_layers"}
const MAX_FINDINGS := 6

var _watcher: Node
var _layers := GridContainer.new()
var _table := TileTable.new()
var _findings := VBoxContainer.new()


func _init(watcher: Node = null) -> void:
	_watcher = watcher
	name = "TileList"
	_layers.columns = 2
	_table.priced.connect(_set_tile_cost)
	for part: Control in [_layers, _table, _findings]:
		add_child(part)


func _ready() -> void:
	_watcher.surveyed.connect(_show_survey)
	_show_survey()


func _show_survey() -> void:
	var survey: Dictionary = _watcher.survey
	for old in _layers.get_children() + _findings.get_children():
		old.hide()
		old.queue_free()
	_table.visible = survey.get("ok", false)
	if not _table.visible:
		_add_text(survey.get("message", ""), &"warning_color")
		return
	# A level of collision shapes has no layers to choose from.
	if _watcher.board.layout.source_nodes() != [_watcher.board]:
		for index: int in survey.layers.size():
			_add_layer(index)
	_table.show_tiles(survey.tiles, _watcher.board.layout.source_nodes(), _mapping().tile_costs)
	# Weaker signs wait until the doubts are settled, which often settles them too.
	var doubts: Array = survey.findings.filter(
		func(found: Dictionary) -> bool: return found.is_doubt
	)
	for finding: Dictionary in (doubts if doubts else survey.findings).slice(0, MAX_FINDINGS):
		_add_finding(finding)


func _add_layer(index: int) -> void:
	var layers: Array = _watcher.survey.layers
	var label := Label.new()
	label.text = _watcher.board.layout.source_nodes()[index].name
	label.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	label.clip_text = true
	var choice := OptionButton.new()
	for use: String in LAYER_USES:
		choice.add_item(use.capitalize())
	choice.selected = LAYER_USES.keys().find(layers[index][1])
	# A board needs at least one layer.
	var in_use := layers.filter(func(layer: Array) -> bool: return layer[1] != "ignored")
	choice.set_item_disabled(LAYER_USES.size() - 1, in_use == [layers[index]])
	choice.item_selected.connect(_set_layer_use.bind(index))
	for part: Control in [label, choice]:
		part.size_flags_horizontal = SIZE_EXPAND_FILL
		_layers.add_child(part)


func _add_finding(finding: Dictionary) -> void:
	_add_text(finding.cause + ".", &"error_color" if finding.is_doubt else &"warning_color")
	var buttons := HBoxContainer.new()
	var dismissal := {"dismissed": _mapping().dismissed + [finding.name]}
	for action: Array in [["Fix", finding.remedied], ["Dismiss", dismissal]]:
		if action[1] != null:
			var button := Button.new()
			button.text = action[0]
			button.size_flags_horizontal = SIZE_EXPAND_FILL
			button.pressed.connect(_edit_mapping.bind(action[1], action[0] + " Warning"))
			buttons.add_child(button)
	_findings.add_child(buttons)


func _add_text(text: String, color: StringName) -> void:
	var label := Label.new()
	label.text = text
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	label.add_theme_color_override(&"font_color", get_theme_color(color, &"Editor"))
	_findings.add_child(label)


func _set_layer_use(choice: int, index: int) -> void:
	var layers: Array = _watcher.survey.layers.duplicate(true)
	layers[index][1] = LAYER_USES.keys()[choice]
	var entries := {"wall_layers": [], "ignored_layers": []}
	for layer: Array in layers:
		entries.get(LAYER_USES[layer[1]], []).append(str(layer[0]))
	_edit_mapping(entries, "Set Layer")


## A [param cost] of null removes the tile's entry.
func _set_tile_cost(key: String, cost: Variant) -> void:
	var costs: Dictionary = _mapping().tile_costs.duplicate()
	if cost == null:
		costs.erase(key)
	else:
		costs[key] = cost
	if costs != _mapping().tile_costs:
		_edit_mapping({"tile_costs": costs}, "Set Tile Cost")


## Edits the mapping in place, since other levels may share the mapping.
func _edit_mapping(entries: Dictionary, title: String) -> void:
	var mapping := _mapping()
	if _watcher.board.mapping != null:
		EditorHistory.assign(mapping, entries, title)
		return
	for key: String in entries:
		mapping.set(key, entries[key])
	EditorHistory.assign(_watcher.board, {"mapping": mapping}, title)


func _mapping() -> TerrainMapping:
	return _watcher.board.mapping if _watcher.board.mapping != null else TerrainMapping.new()
