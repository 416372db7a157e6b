@tool
extends Tree
## A row for each tile of a map: its picture, how many cells the tile decides, what the tile was
## read as, a Wall box and a Cost field. A collision body has its name in place of a picture.

## The user has given a tile a cost, which is -1 for a wall, or null to read the tile's own data.
signal priced(key: String, cost: Variant)

enum Column { TILE, CELLS, READ_AS, WALL, COST }

const TITLES: Array[String] = ["Tile", "Cells", "Read as", "Wall", "Cost"]
const ROW_HEIGHT := 32
const VISIBLE_ROWS := 9

## From a tile's key to its row.
var _rows := {}
## The TileMapLayers or GridMaps.
var _layers := []
## From a mesh or a scene to its thumbnail, which is an icon until the editor has made it.
var _thumbnails := {}


func _init() -> void:
	columns = TITLES.size()
	column_titles_visible = true
	hide_root = true
	hide_folding = true
	scroll_horizontal_enabled = false
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	texture_filter = TEXTURE_FILTER_NEAREST
	for column in columns:
		set_column_title(column, TITLES[column])
		set_column_expand(column, column == Column.READ_AS)
		set_column_clip_content(column, column == Column.READ_AS)
	item_edited.connect(_on_edited)


## Rows keep their places while the map has the same tiles, so a click never moves a row.
func show_tiles(tiles: Array, layers: Array, tile_costs: Dictionary) -> void:
	_layers = layers
	var is_known := func(tile: Dictionary) -> bool: return _rows.has(tile.key)
	if tiles.size() != _rows.size() or not tiles.all(is_known):
		_make_rows(tiles.duplicate())
	for tile: Dictionary in tiles:
		var row: TreeItem = _rows[tile.key]
		var costs := Array(tile.costs).map(_cost_text)
		var read_as: String = (
			" or ".join(costs) + ("" if tile.terrain == "" else ", " + tile.terrain)
		)
		var own_cost: Variant = tile_costs.get(tile.key)
		var is_priced: bool = (own_cost is float or own_cost is int) and own_cost >= 0
		row.set_metadata(Column.TILE, tile)
		row.set_text(Column.CELLS, str(tile.cell_count))
		row.set_text(Column.READ_AS, read_as)
		row.set_checked(Column.WALL, costs == ["wall"])
		row.set_text(Column.COST, _cost_text(own_cost) if is_priced else "")


func _make_rows(tiles: Array) -> void:
	clear()
	_rows.clear()
	var root := create_item()
	var height := roundi(ROW_HEIGHT * EditorInterface.get_editor_scale())
	var has_bodies: bool = _layers[0] is TacticalMoveBoardBase
	set_column_custom_minimum_width(Column.TILE, 2 * height if has_bodies else height + 4)
	set_column_expand(Column.TILE, has_bodies)
	set_column_clip_content(Column.TILE, has_bodies)
	custom_minimum_size.y = (mini(tiles.size(), VISIBLE_ROWS) + 1.5) * (height + 4)
	tiles.sort_custom(
		func(a: Dictionary, b: Dictionary) -> bool: return a.cell_count > b.cell_count
	)
	for tile: Dictionary in tiles:
		var row := root.create_child()
		row.custom_minimum_height = height
		if has_bodies:
			row.set_text(Column.TILE, tile.key)
			row.set_autowrap_mode(Column.TILE, TextServer.AUTOWRAP_WORD_SMART)
		else:
			row.set_cell_mode(Column.TILE, TreeItem.CELL_MODE_CUSTOM)
			row.set_custom_draw_callback(Column.TILE, _draw_picture)
		row.set_tooltip_text(Column.TILE, tile.key)
		row.set_cell_mode(Column.WALL, TreeItem.CELL_MODE_CHECK)
		row.set_editable(Column.WALL, true)
		row.set_editable(Column.COST, true)
		if tile.terrain != "":
			row.set_autowrap_mode(Column.READ_AS, TextServer.AUTOWRAP_WORD_SMART)
		row.set_custom_bg_color(Column.COST, Color(0.5, 0.5, 0.5, 0.5), true)
		_rows[tile.key] = row


func _on_edited() -> void:
	var row := get_edited()
	var tile: Dictionary = row.get_metadata(Column.TILE)
	var text := row.get_text(Column.COST).strip_edges().replace(",", ".")
	var cost: Variant = null
	if get_edited_column() == Column.WALL:
		if row.is_checked(Column.WALL) != tile.is_wall_unless_listed:
			cost = 1.0 if tile.is_wall_unless_listed else -1.0
	elif text.is_valid_float():
		cost = maxf(text.to_float(), -1.0)
	else:
		row.set_text(Column.COST, "")
	priced.emit(tile.key, cost)


## The Tree calls this only for the rows that are in view.
func _draw_picture(row: TreeItem, cell: Rect2) -> void:
	var picture := _picture_of(row.get_metadata(Column.TILE))
	if picture.is_empty() or picture[0] == null:
		return
	var region: Rect2 = (
		picture[1] if picture.size() > 1 else Rect2(Vector2.ZERO, picture[0].get_size())
	)
	var fitted := region.size * (cell.size.y - 2.0) / maxf(region.size.x, region.size.y)
	draw_texture_rect_region(picture[0], Rect2(cell.get_center() - fitted / 2.0, fitted), region)


## A texture, and the tile's region of the texture if the tile is in an atlas. Empty for a tile that
## is missing from its TileSet or its MeshLibrary.
func _picture_of(tile: Dictionary) -> Array:
	var layer: Variant = _layers[tile.layer]
	if not is_instance_valid(layer):
		return []
	if layer is not TileMapLayer:
		var library: Resource = layer.mesh_library
		if library == null or tile.source not in library.get_item_list():
			return []
		var preview: Texture2D = library.get_item_preview(tile.source)
		return [preview if preview != null else _thumbnail_of(library.get_item_mesh(tile.source))]
	var tile_set: TileSet = layer.tile_set
	var has_source := tile_set != null and tile_set.has_source(tile.source)
	var source: TileSetSource = tile_set.get_source(tile.source) if has_source else null
	if source is TileSetAtlasSource and source.has_tile(tile.atlas_coords):
		return [source.texture, source.get_tile_texture_region(tile.atlas_coords)]
	var id: int = tile.key.rsplit(":", true, 1)[-1].to_int()
	var is_scene: bool = source is TileSetScenesCollectionSource and source.has_scene_tile_id(id)
	return [_thumbnail_of(source.get_scene_tile_scene(id))] if is_scene else []


func _thumbnail_of(resource: Resource) -> Texture2D:
	if resource != null and not _thumbnails.has(resource):
		_thumbnails[resource] = get_theme_icon(resource.get_class(), &"EditorIcons")
		var previewer := EditorInterface.get_resource_previewer()
		previewer.queue_edited_resource_preview(resource, self, &"_on_thumbnail_made", resource)
	return _thumbnails.get(resource)


func _on_thumbnail_made(_path: String, large: Texture2D, _small: Texture2D, of: Resource) -> void:
	if large != null:
		_thumbnails[of] = large
		queue_redraw()


static func _cost_text(cost: float) -> String:
	return "wall" if cost < 0.0 else String.num(cost, 3).trim_suffix(".0")
