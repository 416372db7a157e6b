class_name DemoLegend
extends VBoxContainer
## Lists the terrains that a level has painted, with their costs, and its kinds of unit.

const ICON_SIZE := Vector2(28, 28)

var _listed := PackedStringArray()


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
		_add_row($Terrains, icon, "%s %s" % [terrain.capitalize(), price])


func add_unit(unit: DemoUnit) -> void:
	_add_row($Units, unit.figure, unit.profile.resource_name)


func _add_row(list: Container, icon: Texture2D, text: String) -> void:
	if text in _listed:
		return
	_listed.append(text)
	var picture := TextureRect.new()
	picture.texture = icon
	picture.custom_minimum_size = ICON_SIZE
	picture.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	picture.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED
	var label := Label.new()
	label.text = text
	var row := HBoxContainer.new()
	row.size_flags_horizontal = SIZE_EXPAND_FILL
	row.add_child(picture)
	row.add_child(label)
	list.add_child(row)
