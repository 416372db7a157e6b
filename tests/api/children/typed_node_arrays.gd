extends "res://tests/support/child_script.gd"
## Misplaces typed arrays of tile classes before the first import, which needs a fresh process.

const CLASSES := [
	"Node",
	"Node2D",
	"TileData",
	"TileMap",
	"TileMapLayer",
	"TileSet",
	"TileSetAtlasSource",
	"TileSetScenesCollectionSource",
	"TileSetSource",
]


func _run(_settings: Dictionary) -> Dictionary:
	var board := Boards.with_unit([".."], 1)
	for title: String in CLASSES:
		board.quote_move(1, Array([], TYPE_OBJECT, title, null))
	var layer := Boards.paint(root, Boards.tile_set({"move_cost": TYPE_INT}, [{}]), ["0"])
	var legacy := TileMap.new()
	root.add_child(legacy)
	legacy.tile_set = layer.tile_set
	legacy.set_cell(0, Vector2i.ZERO, 0, Vector2i.ZERO)
	return {
		"layer": board.setup_from_tilemap(layer).get("ok"),
		"legacy": board.setup_from_tilemap(legacy).get("ok"),
		"grid": board.setup_with({}, layer.tile_set).get("ok"),
	}
