extends "board_case.gd"
## Cells (2, 2) and (2, 3) lie on a layer that is drawn 24 pixels up.

var tier := TileMapLayer.new()


func _ready() -> void:
	tier.tile_set = ground.tile_set
	tier.position.y = -24
	for y in [2, 3]:
		tier.set_cell(Vector2i(2, y), 0, Vector2i.ZERO)
	add_child(tier)
	board.layers = [ground, tier]
	board.mapping = TerrainMapping.new()
	board.mapping.layer_heights = [0, 1]
	check_eq(board.rebuild().warnings, [])


func test_a_cell_is_placed_where_its_layer_draws_it() -> void:
	var cell := Vector2i(2, 3)
	check_eq(board.cell_to_global(cell), tier.to_global(tier.map_to_local(cell)))
	check_eq(board.get_cell_polygon(cell)[0], Vector2(32, 24))
	moves.set_height(cell, 0.5)
	check_eq(board.cell_to_global(cell), Vector2(40, 44))


func test_a_top_or_a_cliff_is_picked_and_hides_what_is_behind_it() -> void:
	var picks := {7: 0, 9: 2, 23: 2, 25: 3, 39: 3, 50: 3, 63: 3, 65: 4}
	for y: int in picks:
		check_eq(board.global_to_cell(Vector2(40, y)), Vector2i(2, picks[y]), str(y))
	check_eq(board.global_to_cell(Vector2(-8, -8)), Vector2i(-1, -1), "off the map")


func test_the_overlay_follows_a_raised_layer_that_moves() -> void:
	var overlay := TacticalMoveOverlay.new()
	overlay.board = board
	overlay.unit_id = 1
	add_child(overlay)
	moves.add_unit(1, Vector2i(2, 2), 5, {})
	overlay.show_route(Vector2i(2, 3))
	for y in [-24, -8]:
		tier.position.y = y
		await frames(3)
		check_eq(overlay._view._painter.to_screen(overlay._view._pointed_at), Vector2(40, 56 + y))


func test_one_layer_is_raised_by_the_height_offset() -> void:
	board.layers = [ground]
	board.mapping = null
	board.height_offset = Vector2(0, -4)
	moves.set_height(Vector2i(5, 5), 3)
	check_eq(board.cell_to_global(Vector2i(5, 5)), Vector2(88, 76))
	check_eq(board.global_to_cell(Vector2(88, 70)), Vector2i(5, 5))
