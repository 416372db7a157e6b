class_name DemoLegend
extends Control
## Lists the terrains that a level has painted, with their costs, and its kinds of unit.

const ICON_SIZE := Vector2(25, 25)
const ROW_HEIGHT := 28.0

# Both map a description to its icon.
var _terrains := {}
var _units := {}


func _draw() -> void:
	var row := _draw_entries(_terrains, 0, 2)
	_draw_entries(_units, row, 1)


## Lists the terrains of some layers, and each child of [param pieces] whose profile has a name.
func add_level(layers: Array[TileMapLayer], pieces: Node) -> void:
	layers.map(add_terrains)
	for piece in pieces.get_children():
		if piece.unit.profile != null:
			add_kind(piece.unit.profile.resource_name, piece.figure)


func add_terrains(layer: TileMapLayer) -> void:
	var atlas: TileSetAtlasSource = layer.tile_set.get_source(0)
	for index in atlas.get_tiles_count():
		var tile := atlas.get_tile_id(index)
		if layer.get_used_cells_by_id(0, tile).is_empty():
			continue
		var icon := AtlasTexture.new()
		icon.atlas = atlas.texture
		icon.region = atlas.get_tile_texture_region(tile)
		var data := atlas.get_tile_data(tile, 0)
		var terrain: String = data.get_custom_data("terrain")
		var cost: int = data.get_custom_data("move_cost")
		var price := "%d AP" % cost if cost > 0 else "blocks"
		_terrains["%s %s" % [terrain.capitalize(), price]] = icon
	queue_redraw()


## A kind with no description is left out.
func add_kind(description: String, figure: Texture2D) -> void:
	if not description.is_empty():
		_units[description] = figure
	queue_redraw()


## Returns the first row left free.
func _draw_entries(entries: Dictionary, first_row: int, columns: int) -> int:
	var row := first_row - 1
	for index in entries.size():
		var text: String = entries.keys()[index]
		var column := index % columns
		if column == 0:
			row += 1
		var corner := Vector2(column * size.x / columns, row * ROW_HEIGHT)
		draw_texture_rect(entries[text], Rect2(corner, ICON_SIZE), false)
		var font := get_theme_default_font()
		var font_size := get_theme_default_font_size()
		draw_string(font, corner + Vector2(31, 18), text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size)
	return row + 1
