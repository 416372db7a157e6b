extends "camera.gd"
## Small maps on which the real overlay shows what a guide describes.

const TILE := 48
const WOODS := [
	"...f.....", "..fff..~.", "...f...~~", ".....~...", "....~~...", ".....~.f.", ".......f."
]
const FLYER := {"cost_overrides": {"forest": 1, "water": 1}, "no_stop_terrains": ["water"]}

var board: TacticalMoveBoard
var overlay: TacticalMoveOverlay
var stage: Node2D


func _pose() -> void:
	await _profiles()
	await _rules()
	var field := _grass(12, 8)
	_begin(field)
	for corner: Vector2i in [Vector2i(0, 0), Vector2i(11, 0), Vector2i(0, 7), Vector2i(11, 7)]:
		_label(corner, "%d,%d" % [corner.x, corner.y])
	save("field", await _finish())

	_begin(field)
	_add(1, Vector2i(0, 0), 7, {}, "scout")
	_add(2, Vector2i(8, 4), 6, {}, "flyer")
	overlay.threats = board.moves.get_threats({2: {}}, 1)
	save("danger-zone", await _finish())

	_begin(field)
	_add(1, Vector2i(0, 1), 10, {}, "soldier")
	_add(2, Vector2i(3, 0), 0, {}, "soldier")
	var dangers := {Vector2i(3, 2): 5}
	for cell in board.moves.get_threats({2: {}}, 1).get_cells():
		dangers[cell] = 1
	_label(Vector2i(3, 2), "fire")
	overlay.threats = board.moves.get_threats({2: {}}, 1)
	overlay.show_path(board.moves.quote_safest_move(1, Vector2i(6, 1), dangers).path)
	save("safest", await _finish())


func _profiles() -> void:
	var panels := []
	for kind: Array in [[{}, "soldier"], [FLYER, "flyer"], [{"size": 2}, "golem"]]:
		_begin(WOODS)
		_add(1, Vector2i(2, 3), 4, kind[0], kind[1])
		panels.append(await _finish())
	save("profiles", _side_by_side(panels))


func _rules() -> void:
	var panels := []
	for rules: Dictionary in [{}, {"diagonals": "no_corner_cutting"}, {"zone_of_control": "stop"}]:
		_begin(_grass(9, 7))
		board.moves.set_rules(rules)
		_add(1, Vector2i(3, 3), 4, {}, "soldier")
		_add(2, Vector2i(5, 3), 0, {}, "soldier")
		panels.append(await _finish())
	save("rules", _side_by_side(panels))


func _grass(width: int, height: int) -> Array:
	return range(height).map(func(_y): return ".".repeat(width))


func _begin(rows: Array) -> void:
	stage = Node2D.new()
	stage.scale = Vector2.ONE * TILE / 64.0
	var ground := TileMapLayer.new()
	ground.tile_set = load("res://tiles/square.tres")
	for y in rows.size():
		for x in rows[y].length():
			ground.set_cell(Vector2i(x, y), 0, Vector2i(".fs~".find(rows[y][x]), 0))
	board = TacticalMoveBoard.new()
	board.layers = [ground]
	overlay = TacticalMoveOverlay.new()
	overlay.board = board
	overlay.unit_id = 1
	for node: Node in [ground, board, overlay]:
		stage.add_child(node)
	root.add_child(stage)


## Unit 1 is blue, and unit 2 red.
func _add(id: int, cell: Vector2i, ap: int, profile: Dictionary, figure: String) -> void:
	board.moves.add_unit(id, cell, ap, profile, id - 1)
	var unit := TacticalMoveUnit.new()
	unit.unit_id = id
	unit.team = id - 1
	var piece := DemoPiece.new()
	piece.figure = load("res://art/%s.svg" % figure)
	piece.scale *= profile.get("size", 1)
	piece.add_child(unit)
	stage.add_child(piece)
	piece.global_position = board.cell_to_global(cell, id)


func _label(cell: Vector2i, text: String) -> void:
	var label := Label.new()
	label.text = text
	label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	label.vertical_alignment = VERTICAL_ALIGNMENT_CENTER
	label.add_theme_font_size_override("font_size", 26)
	label.add_theme_color_override("font_color", Color.BLACK)
	label.position = cell * 64
	label.size = Vector2(64, 64)
	stage.add_child(label)


func _finish() -> Image:
	var size := board.layers[0].get_used_rect().size * TILE
	var image := (await capture()).get_region(Rect2i(Vector2i.ZERO, size))
	stage.free()
	return image


func _side_by_side(panels: Array) -> Image:
	var size: Vector2i = panels[0].get_size()
	var pitch := size.x + 16
	var sheet := Image.create_empty(pitch * panels.size() - 16, size.y, false, Image.FORMAT_RGB8)
	for index in panels.size():
		sheet.blit_rect(panels[index], Rect2i(Vector2i.ZERO, size), Vector2i(pitch * index, 0))
	return sheet
