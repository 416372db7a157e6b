extends "res://tests/support/child_script.gd"
## Reports, for each thing that the overlay draws, the cells that show it and those that should.

const Stage := preload("res://tests/support/stage.gd")
const HERO := Vector2i(3, 3)

var report := {}
var stage: Stage
var overlay: Node
var moves: MoveTransaction


func _run(settings: Dictionary) -> Dictionary:
	RenderingServer.set_default_clear_color(Color.BLACK)
	await process_frame
	stage = Stage.new(settings.is_3d, settings.shape)
	root.add_child(stage)
	overlay = stage.overlay
	moves = stage.board.moves
	overlay.font_size = 4
	overlay.range_color = Color.BLUE
	overlay.route_color = Color.GREEN
	overlay.refusal_color = Color.RED
	# The fill inside a frame is fainter than its colour.
	overlay.attack_color = Color(Color.YELLOW, 1.0 / 0.6)
	overlay.danger_color = Color.RED
	overlay.fog_color = Color.CYAN
	overlay.unexplored_color = Color.ORANGE
	if not settings.is_3d:
		stage.board.height_offset = Vector2(0, -6)
	moves.set_height(Vector2i(6, 6), 1.0)
	stage.add_ground(func(_record): return Color.WHITE)
	moves.add_unit(1, HERO, 2, {})
	overlay.unit_id = 1
	await _report_areas()
	await _report_fog()
	await _report_secrecy()
	return report


func _report_areas() -> void:
	var reach := moves.movement_range(1).get_cells()
	await _expect("range", Color.BLUE, reach)
	var beside: Vector2i = moves.get_neighbors(HERO)[1]
	overlay.show_route(beside)
	await _expect("route", Color.GREEN, [beside], [HERO])
	moves.set_ap(1, 0)
	await _expect("refusal", Color.RED, [beside], [HERO])
	overlay.hide_route()
	overlay.full_ap = true
	await _expect("full AP", Color.BLUE, reach)
	overlay.full_ap = false
	var wall: Vector2i = moves.get_neighbors(HERO)[0]
	moves.set_cell(wall, "wall", -1)
	overlay.attack = {}
	var struck := moves.attack_cells(1, {}).filter(func(cell): return cell != wall)
	await _expect("attack", Color.YELLOW, struck)
	overlay.attack = null
	moves.add_unit(2, Vector2i(4, 5), 2, {}, 1)
	overlay.threats = {"all": {}}
	var danger := moves.get_threats({"all": {}}, 1).get_cells()
	await _expect("danger", Color.RED, danger.filter(func(cell): return cell != wall))
	var calls := _draw_calls()
	overlay.hide()
	await _picture()
	calls -= _draw_calls()
	report["draw calls"] = [calls, clampi(calls, 1, 30)]
	overlay.show()
	moves.set_hidden(2, 0, true)
	await _expect("a hidden danger", Color.RED, [])
	moves.set_cell(wall, "grass", 1)
	overlay.set_highlight("blast", [Vector2i(6, 6), Vector2i(1, 7)], Color.PURPLE)
	await _expect("highlight", Color.PURPLE, [Vector2i(6, 6), Vector2i(1, 7)])
	overlay.set_highlight("blast", [Vector2i(3, 0)], Color.PURPLE)
	await _picture()
	moves.set_height(Vector2i(3, 0), 4.0)
	await _expect("a highlight on a cell that rises", Color.PURPLE, [Vector2i(3, 0)])
	moves.undo()
	overlay.clear_highlight("blast")
	await _expect("no highlight", Color.PURPLE, [])
	overlay.selection_color = Color.PURPLE
	await _expect_in_cells("selection", Color.PURPLE, [HERO])
	overlay.unit_id = 0
	overlay.cursor_color = Color.PURPLE
	stage.cursor.cell = Vector2i(5, 2)
	await _expect_in_cells("cursor", Color.PURPLE, [Vector2i(5, 2)])
	var blank := await _picture()
	for property: String in ["show_costs", "show_owners"]:
		overlay.set(property, true)
		report[property] = [(await _picture()).get_data() != blank.get_data(), true]
		overlay.set(property, false)


func _report_fog() -> void:
	overlay.seen_cells = moves.visible_cells(HERO, 2)
	await _expect("the game's own fog", Color.CYAN, _all_but(overlay.seen_cells))
	overlay.seen_cells = null
	await _expect("no fog", Color.CYAN, [])
	moves.set_rules({"fog": true, "vision": 2})
	moves.place_unit(1, Vector2i(1, 1))
	var explored := moves.get_explored_cells(0)
	await _expect("unexplored", Color.ORANGE, _all_but(explored))
	await _expect("explored", Color.CYAN, _all_but(moves.get_seen_cells(0) + _all_but(explored)))
	overlay.unexplored_color = Color.BROWN
	await _expect("another colour of fog", Color.BROWN, _all_but(explored))
	overlay.unexplored_color = Color.ORANGE
	await _picture()
	moves.set_cell(Vector2i(-1, 6), "grass", 1)
	stage.add_ground(func(_record): return Color.WHITE)
	await _expect("fog on a map that has grown", Color.ORANGE, _all_but(explored))
	moves.undo()
	stage.board.sees_all = true
	await _expect("a spectator", Color.ORANGE, [])
	stage.board.sees_all = false


## No frame may show the enemy, or the ground that it stands on.
func _report_secrecy() -> void:
	stage.add_sprite(2)
	moves.place_unit(2, Vector2i(1, 2))
	moves.set_hidden(2, 0, false)
	moves.set_vision(1, 0)
	overlay.last_seen_color = Color.LIME
	await _expect_in_cells("last seen", Color.LIME, [Vector2i(1, 2)])
	moves.place_unit(2, Vector2i(6, 6))
	moves.set_ap(2, 9)
	var events := {
		"a camera's jump": stage.look_at_cell.bind(Vector2i(7, 7)),
		"an enemy's walk": func(): moves.confirm_move(2, moves.quote_move_to(2, Vector2i(7, 7))),
		"a jump in a pause": _jump_in_a_pause,
	}
	for title: String in events:
		await create_timer(0.01).timeout
		events[title].call()
		var leaks := []
		for frame in 3:
			await RenderingServer.frame_post_draw
			var image := root.get_texture().get_image()
			leaks += _cells_in(image, Color.MAGENTA)
			for cell: Vector2i in _cells_in(image, Color.WHITE):
				if cell not in moves.get_seen_cells(0):
					leaks.append(cell)
		report[title] = [leaks, []]
	paused = false


func _jump_in_a_pause() -> void:
	paused = true
	stage.look_at_cell(Vector2i(5, 5))


func _expect(subject: String, color: Color, cells: Array, ignored := []) -> void:
	var shown := _cells_in(await _picture(), color).filter(func(cell): return cell not in ignored)
	report[subject] = [[] + shown, [] + cells]


## For a mark that leaves the centre of its cell clear.
func _expect_in_cells(subject: String, color: Color, cells: Array) -> void:
	var image := await _picture()
	var shown := {}
	for turn in 48:
		for reach: float in [0.6, 0.66, 0.72, 0.78, 0.84, 0.9]:
			var toward_rim := func(cell: Vector2i) -> Variant:
				var corners: Variant = stage.board.get_cell_polygon(cell)
				var along: float = turn * corners.size() / 48.0
				var rim: Variant = corners[int(along) - 1].lerp(
					corners[int(along)], fmod(along, 1.0)
				)
				return stage.board.cell_to_global(cell).lerp(rim, reach)
			for cell: Vector2i in _cells_in(image, color, toward_rim):
				shown[cell] = true
	report[subject] = [shown.keys(), cells]


func _draw_calls() -> int:
	return RenderingServer.get_rendering_info(
		RenderingServer.RENDERING_INFO_TOTAL_DRAW_CALLS_IN_FRAME
	)


func _all_but(cells: Array) -> Array:
	return [] + moves.get_cells().filter(func(cell): return cell not in cells)


func _picture() -> Image:
	for _frame in 2:
		await RenderingServer.frame_post_draw
	return root.get_texture().get_image()


## The cells that have this colour at their centre, or at the place that [param place_of] gives.
func _cells_in(
	image: Image, color: Color, place_of := Callable(stage.board.cell_to_global)
) -> Array:
	var has_color := func(cell: Vector2i) -> bool:
		var point := root.get_final_transform() * stage.to_screen(place_of.call(cell))
		if not Rect2(Vector2.ZERO, image.get_size()).has_point(point):
			return false
		var pixel := image.get_pixelv(point)
		return Vector3(pixel.r - color.r, pixel.g - color.g, pixel.b - color.b).length() < 0.15
	return moves.get_cells().filter(has_color)
