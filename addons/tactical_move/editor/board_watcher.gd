@tool
extends Node
## Reads a board node's map again whenever the map or its mapping changes in the editor. The
## preview, the Inspector's list of tiles and the node's warnings follow each reading.

signal surveyed

const EditorHistory := preload("editor_history.gd")
const Preview := preload("preview.gd")
const TileList := preload("tile_list.gd")
const SECONDS_BETWEEN_CHECKS := 0.25
## On a large map the checks slow down, so that they take at most this share of the editor's time.
const SHARE_OF_TIME := 0.05

var board: TacticalMoveBoardBase
## The latest result of the board's [code]layout.survey()[/code].
var survey := {}

var _fingerprint := 0
var _seconds_to_wait := 0.0
var _mapping: TerrainMapping
var _plugin: EditorPlugin
var _inspector: Inspector


## Puts the list of tiles above the Mapping in the Inspector of a watcher's board.
class Inspector:
	extends EditorInspectorPlugin

	var watcher: Node

	func _can_handle(object: Object) -> bool:
		return object == watcher.board

	func _parse_property(
		_object: Object,
		_type: Variant.Type,
		property: String,
		_hint: PropertyHint,
		_hint_string: String,
		_usage: int,
		_wide: bool
	) -> bool:
		if property == "mapping":
			add_custom_control(TileList.new(watcher))
		return false


func _init(of_board: TacticalMoveBoardBase = null) -> void:
	board = of_board


func _ready() -> void:
	add_child(Preview.new(self))
	# Edits inside a TileSet, and of collision shapes, leave no trace in the fingerprint.
	EditorHistory.manager().history_changed.connect(_forget)
	EditorHistory.manager().version_changed.connect(_forget)


func _enter_tree() -> void:
	_inspector = Inspector.new()
	_inspector.watcher = self
	_plugin = EditorPlugin.new()
	_plugin.add_inspector_plugin(_inspector)


func _exit_tree() -> void:
	if _plugin != null:
		_plugin.remove_inspector_plugin(_inspector)
		_plugin.free()


func _notification(what: int) -> void:
	if what == NOTIFICATION_EDITOR_POST_SAVE:
		_forget()


func _process(delta: float) -> void:
	if board.mapping != _mapping:
		_follow_mapping()
	_seconds_to_wait -= delta
	if _seconds_to_wait > 0.0:
		return
	var started := Time.get_ticks_usec()
	var fingerprint := _take_fingerprint()
	if fingerprint != _fingerprint:
		_fingerprint = fingerprint
		survey = board.layout.survey()
		board.update_configuration_warnings()
		surveyed.emit()
	var seconds_taken := (Time.get_ticks_usec() - started) / 1e6
	_seconds_to_wait = maxf(SECONDS_BETWEEN_CHECKS, seconds_taken / SHARE_OF_TIME)


func _follow_mapping() -> void:
	if _mapping != null:
		_mapping.changed.disconnect(_check_now)
	_mapping = board.mapping
	if _mapping != null:
		_mapping.changed.connect(_check_now)
	_check_now()


func _check_now() -> void:
	_seconds_to_wait = 0.0


func _forget() -> void:
	_fingerprint = 0


## A number that changes with the painted cells and the settings. Painting emits no signal.
func _take_fingerprint() -> int:
	var parts := [board.show_preview, var_to_bytes_with_objects([board.mapping, board.rules])]
	if board is TacticalMoveBoard3D:
		parts += [board.bounds, board.collision_mask, board.cell_size, board.transform]
	for node: Variant in board.layout.source_nodes():
		if is_instance_valid(node) and node.is_inside_tree() and node != board:
			var cells: Variant = node.get(&"tile_map_data" if node is TileMapLayer else &"data")
			parts += [node.name, node.global_transform, hash(cells)]
	return hash(parts)
