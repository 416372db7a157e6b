@tool
extends Node2D
## Runs in the editor as a scene's root. It paints, clicks in the Inspector and undoes, and
## writes down what the preview drew. With TACTICAL_MOVE_SHOTS set, it saves screenshots there.

const Boards := preload("boards.gd")
const Hands := preload("hands.gd")
const TILES := [
	{"terrain": "grass", "move_cost": 1},
	{"terrain": "swamp", "move_cost": 3},
	{"terrain": "water", "move_cost": -1},
	{"terrain": "road", "move_cost": 0.5},
]
const GROUND := ["0000110000", "3333110220", "0003000220", "0003333000", "1100003333", "1102200000"]
const WALLS := ["", "", "00", "", "   0", "       00"]
const CELLS := {
	"floor": Vector2i(1, 0),
	"swamp": Vector2i(4, 0),
	"water": Vector2i(7, 1),
	"rock": Vector2i(0, 2)
}

var _board := TacticalMoveBoard.new()
var _report := {}


func _ready() -> void:
	if not Engine.is_editor_hint() or Engine.has_meta("driven"):
		return
	Engine.set_meta("driven", true)
	await _settle()
	EditorInterface.set_main_screen_editor("2D")
	var ground := Boards.paint(
		self, Boards.tile_set({"terrain": TYPE_STRING, "move_cost": TYPE_FLOAT}, TILES), GROUND
	)
	var walls := Boards.paint(self, Boards.tile_set({}, [{}]), WALLS)
	_board.layers = [ground, walls]
	add_child(_board)
	for part: Array in [[ground, "Ground"], [walls, "Walls"], [_board, "Board"]]:
		part[0].name = part[1]
		part[0].owner = self
	position = Vector2(40, 40)
	scale = Vector2(3, 3)
	EditorInterface.edit_node(_board)
	for shape: int in [
		TileSet.TILE_SHAPE_ISOMETRIC, TileSet.TILE_SHAPE_HEXAGON, TileSet.TILE_SHAPE_SQUARE
	]:
		ground.tile_set.tile_shape = shape as TileSet.TileShape
		walls.tile_set.tile_shape = shape as TileSet.TileShape
		position.x += 1
		await _note("shape %d" % shape)
	Hands.click_wall_box("Walls/0:0,0")
	await _note("clicked")
	Hands.click_wall_box("0:2,0")
	await _note("opened")
	_report.costs = _board.mapping.tile_costs
	for step in 2:
		_press_key(KEY_Z, true)
		await _settle()
	await _note("undone")
	_press_suggest()
	await _note("suggested")
	ground.set_cell(CELLS.floor, 0, Vector2i(2, 0))
	await _note("painted")
	ground.get_cell_tile_data(CELLS.swamp).set_custom_data("move_cost", 0.0)
	position.x += 1
	await _note("unpriced")
	_board.show_preview = false
	await _note("off")
	FileAccess.open("res://report", FileAccess.WRITE).store_var(_report)
	get_tree().quit()


func _press_key(keycode: Key, with_control: bool) -> void:
	for is_down in [true, false]:
		var press := InputEventKey.new()
		press.keycode = keycode
		press.command_or_control_autoremap = with_control
		press.pressed = is_down
		get_tree().root.push_input(press)


func _press_suggest() -> void:
	var button: Variant = _board.get("_suggest_mapping")
	if button is Callable:
		button.call()
	else:
		_board.set("_suggest_mapping", true)


## Notes the colour drawn near the top of each of [constant CELLS], clear of its number.
func _note(step: String) -> void:
	await _settle()
	var viewport := EditorInterface.get_editor_viewport_2d()
	var image := viewport.get_texture().get_image()
	_report[step] = {"warnings": _board._get_configuration_warnings().size()}
	for title: String in CELLS:
		var center := _board.cell_to_global(CELLS[title])
		var polygon := _board.get_cell_polygon(CELLS[title])
		var to_pixel := viewport.global_canvas_transform
		_report[step][title] = image.get_pixelv(to_pixel * center.lerp(polygon[0], 0.68))
		var top := Array(polygon)
		top.sort_custom(func(a, b): return a.y < b.y)
		var on_outline := center.lerp((top[0] + top[1]) / 2.0, 0.95)
		_report[step][title + " outline"] = image.get_pixelv(to_pixel * on_outline)
	Hands.keep_screenshot(step)


func _settle() -> void:
	await Hands.settle(0.7)
