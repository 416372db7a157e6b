extends "res://tests/support/board_case.gd"
## The base of tests that paint tiles and import them.

const DATA := {"terrain": TYPE_STRING, "move_cost": TYPE_FLOAT}
const SQUARE: PackedVector2Array = [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]

var board := MoveTransaction.new()


## A layer with a name, painted from rows of tile numbers, under a parent of its own if given one.
func layer(title: String, tiles: TileSet, rows: Array, parent: Node = self) -> TileMapLayer:
	var painted := Boards.paint(parent, tiles, rows)
	painted.name = title
	return painted


## A TileSet with no custom data.
func bare(count := 1) -> TileSet:
	return Boards.tile_set({}, range(count).map(func(_index): return {}))


## Tile 0 is grass at 1, tile 1 says nothing, and any more are as given.
func priced(more := []) -> TileSet:
	return Boards.tile_set(DATA, [{"terrain": "grass", "move_cost": 1}, {}] + more)


func data_of(tiles: TileSet, tile: int) -> TileData:
	return tiles.get_source(0).get_tile_data(at(tile), 0)


func give_collision(tiles: TileSet, tile: int, points := SQUARE) -> TileSet:
	tiles.add_physics_layer()
	var physics_layer := tiles.get_physics_layers_count() - 1
	data_of(tiles, tile).add_collision_polygon(physics_layer)
	data_of(tiles, tile).set_collision_polygon_points(physics_layer, 0, points)
	return tiles


func give_navigation(tiles: TileSet, tile: int) -> TileSet:
	var polygon := NavigationPolygon.new()
	polygon.add_outline(SQUARE)
	tiles.add_navigation_layer()
	data_of(tiles, tile).set_navigation_polygon(tiles.get_navigation_layers_count() - 1, polygon)
	return tiles


func give_autotile_terrain(tiles: TileSet, tile: int, title: String) -> TileSet:
	var terrain_set := tiles.get_terrain_sets_count()
	tiles.add_terrain_set()
	tiles.add_terrain(terrain_set)
	tiles.set_terrain_name(terrain_set, 0, title)
	data_of(tiles, tile).terrain_set = terrain_set
	data_of(tiles, tile).terrain = 0
	return tiles


## Adds source 1 to [param tiles], with one wall that spans [param size] cells of the atlas.
func add_big_wall(tiles: TileSet, size: Vector2i) -> TileData:
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(
		Image.create_empty(64, 64, false, Image.FORMAT_L8)
	)
	tiles.add_source(atlas, 1)
	atlas.create_tile(ORIGIN, size)
	atlas.get_tile_data(ORIGIN, 0).set_custom_data("move_cost", -1)
	return atlas.get_tile_data(ORIGIN, 0)


## The board's rows: each cell's cost, with # for a wall and a space off the map.
func picture() -> Array:
	var cells := board.get_cells()
	var left: int = cells.min().x
	var rows := []
	for y in range(cells[0].y, cells[-1].y + 1):
		var row := ""
		for x in range(left, cells.max().x + 1):
			var cost: float = board.get_cell(at(x, y)).get("move_cost", INF)
			row += " " if cost == INF else "#" if cost < 0 else str(int(cost))
		rows.append(row)
	return rows


## Checks that a mapping gives [param rows] and no warning, as a Dictionary and as a Resource.
func reads_as(source: Variant, mapping: Dictionary, rows: Array) -> void:
	var resource := TerrainMapping.new()
	for key: String in mapping:
		resource.set(key, mapping[key])
	for form: Variant in [mapping, resource]:
		ok(import(source, form), {"warnings": [], "warning_cells": []})
		check_eq(picture(), rows, str(mapping))


## Checks that the import warns or refuses in words that include [param advice], and returns it.
func advises(source: Variant, advice: String, mapping := {}) -> Dictionary:
	var result := import(source, mapping)
	var others := pluck(result.get("doubts", []), "message")
	mentions("\n".join([result.get("message", "")] + others + result.get("warnings", [])), advice)
	return result


## Checks that the import is refused with a doubt of that name on [param cells], and that the
## mapping which it offers reads the source as [param rows].
func doubts(source: Variant, title: String, cells: Array, rows: Array, mapping := {}) -> void:
	var result := refused(board, import.bind(source, mapping), "AMBIGUOUS_MAP")
	if result.has("doubts"):
		check_has(result.doubts[0], {"name": title, "cells": cells})
		check(result.message.ends_with("}"), result.message)
		ok(import(source, result.mapping))
		check_eq(picture(), rows, str(result.mapping))


## Checks that the advice names the mapping's first entry, and that both it and the suggestion read
## the source as [param rows].
func is_settled_by(source: Variant, mapping: Dictionary, rows: Array) -> void:
	advises(source, mapping.keys()[0])
	reads_as(source, mapping, rows)
	var suggestion := ok(board.suggest_mapping(source))
	check_eq(suggestion.notes.size(), suggestion.mapping.size(), "a note for each choice")
	reads_as(source, suggestion.mapping, rows)


func import(source: Variant, mapping: Variant = {}) -> Dictionary:
	if (source[0] if source is Array else source).is_class("GridMap"):
		return board.setup_from_gridmap(source, mapping)
	return board.setup_from_tilemap_with(source, mapping)
