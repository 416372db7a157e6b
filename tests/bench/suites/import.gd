extends "res://tests/bench/suite.gd"
## setup_from_tilemap beside a GDScript loop over get_cell_tile_data.

const SIDE := 512


func bench_import() -> void:
	var layer := painted_layer(SIDE)
	var moves := MoveTransaction.new()
	var ours := moves.setup_from_tilemap.bind(layer)
	race("setup_from_tilemap 512x512", 5, 1, ours, _read_by_hand.bind(layer))
	var read := _read_by_hand(layer)
	for cell in layer.get_used_cells():
		var info := moves.get_cell(cell)
		var index := cell.y * SIDE + cell.x
		agree([info.terrain, info.move_cost], [read[0][index], read[1][index]], "A cell")
	layer.free()


## Packed arrays and layer ids make this about as quick as such a loop gets.
func _read_by_hand(layer: TileMapLayer) -> Array:
	var terrains := PackedStringArray()
	var costs := PackedFloat32Array()
	terrains.resize(SIDE * SIDE)
	costs.resize(SIDE * SIDE)
	for cell in layer.get_used_cells():
		var data := layer.get_cell_tile_data(cell)
		var index := cell.y * SIDE + cell.x
		terrains[index] = data.get_custom_data_by_layer_id(0)
		costs[index] = data.get_custom_data_by_layer_id(1)
	return [terrains, costs]
