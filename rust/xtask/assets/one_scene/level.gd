extends Node2D
## A game whose scene names none of the addon's files, so only the include filter exports them.


func _ready() -> void:
	var ground := TileMapLayer.new()
	ground.tile_set = TileSet.new()
	var board := TacticalMoveBoard.new()
	board.layers = [ground]
	board.mapping = TerrainMapping.new()
	board.mapping.region = Rect2i(0, 0, 4, 4)
	var overlay := TacticalMoveOverlay.new()
	overlay.board = board
	var walker := TacticalMoveWalker.new()
	walker.board = board
	var hero := Node2D.new()
	for node: Node in [ground, board, overlay, walker, hero]:
		add_child(node)
	board.moves.add_unit(1, Vector2i.ZERO, 5, {})
	walker.set_sprite(1, hero)
	overlay.unit_id = 1
	overlay.show_route(Vector2i(1, 0))
	await walker.walk(board.moves.confirm_move(1, overlay.get_quote()))
	var has_notices := FileAccess.file_exists("res://addons/tactical_move/THIRD_PARTY_NOTICES.txt")
	if has_notices and board.global_to_cell(hero.position) == Vector2i(1, 0):
		print("Game complete")
	get_tree().quit()
