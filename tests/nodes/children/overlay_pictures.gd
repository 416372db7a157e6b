extends "picture_script.gd"
## Reports, for each thing that the overlay draws, the cells that show it and those that should.


func _run(_settings: Dictionary) -> Dictionary:
	await process_frame
	var report := {}
	for shape in 4:
		ground.tile_set.tile_shape = shape as TileSet.TileShape
		board.rebuild()
		moves.add_unit(1, Vector2i(3, 3), 2, {})
		var shown := cells_in(await picture(), Color.BLUE)
		report["range on shape %d" % shape] = [shown, moves.movement_range(1).get_cells()]

	ground.tile_set.tile_shape = TileSet.TILE_SHAPE_SQUARE
	board.rebuild()
	moves.add_unit(1, Vector2i(3, 3), 2, {})
	overlay.show_route(Vector2i(5, 3))
	var image := await picture()
	report["route"] = [_between_ends(image, Color.GREEN), [Vector2i(4, 3), Vector2i(5, 3)]]
	moves.set_ap(1, 1)
	image = await picture()
	report["refusal"] = [_between_ends(image, Color.RED), [Vector2i(4, 3), Vector2i(5, 3)]]

	moves.remove_unit(1)
	var blank := await picture()
	report["no unit"] = [cells_in(blank, Color.BLACK), moves.get_cells()]
	moves.add_unit(2, Vector2i.ZERO, 1, {})
	for property in ["show_costs", "show_owners"]:
		overlay.set(property, true)
		report[property] = [(await picture()).get_data() != blank.get_data(), true]
		overlay.set(property, false)

	moves.set_hidden(2, 7, true)
	board.view_as_team = 7
	overlay.unit_id = 2
	overlay.show_owners = true
	overlay.threats = _threats_of(2)
	report["a hidden unit"] = [(await picture()).get_data() == blank.get_data(), true]

	board.view_as_team = 0
	overlay.threats = null
	overlay.show_owners = false
	overlay.hide_route()
	overlay.attack_color = Color.YELLOW
	overlay.attack = {}
	report.attack = [cells_in(await picture(), Color.YELLOW), Boards.path([2, 0, 1, 1, 0, 2])]
	overlay.unit_id = 0
	overlay.danger_color = Color.MAGENTA
	overlay.threats = _threats_of(2)
	report.danger = [cells_in(await picture(), Color.MAGENTA), overlay.threats.get_cells()]
	overlay.unit_id = 2
	overlay.show_route(Vector2i(1, 0))
	image = await picture()
	report["danger in range"] = [cells_in(image, Color.MAGENTA), overlay.threats.get_cells()]
	overlay.hide_route()
	image = await picture()
	report["range under danger"] = [
		cells_in(image, Color.BLUE, Vector2(15, 0)), moves.movement_range(2).get_cells()
	]
	overlay.unit_id = 0
	overlay.threats = null
	await _report_fog(report)
	return report


func _report_fog(report: Dictionary) -> void:
	overlay.fog_color = Color.CYAN
	overlay.seen_cells = []
	report["all in fog"] = [cells_in(await picture(), Color.CYAN), moves.get_cells()]
	for shape in 4:
		ground.tile_set.tile_shape = shape as TileSet.TileShape
		board.rebuild()
		overlay.seen_cells = moves.visible_cells(Vector2i(3, 3), 2)
		var unseen := moves.get_cells().filter(func(cell): return cell not in overlay.seen_cells)
		report["fog on shape %d" % shape] = [cells_in(await picture(), Color.CYAN), unseen]
	moves.set_cell(Vector2i(-1, 0), "grass", 1)
	report["fog on a new cell"] = [Vector2i(-1, 0) in cells_in(await picture(), Color.CYAN), true]
	overlay.seen_cells = null
	report["no fog"] = [cells_in(await picture(), Color.CYAN), []]


## A line begins on the centre of the unit's own cell, which may fall on either side of a pixel.
func _between_ends(image: Image, color: Color) -> Array:
	return cells_in(image, color).filter(func(cell): return cell != Vector2i(3, 3))


## What a unit threatens, as a passing enemy sees it.
func _threats_of(id: int) -> TacticalMoveThreats:
	var copy: MoveTransaction = board.moves.duplicate_board()
	copy.add_unit(99, copy.get_cells()[-1], 0, {}, 99)
	return copy.get_threats({id: {}}, 99)
