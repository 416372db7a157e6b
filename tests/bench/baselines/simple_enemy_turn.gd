extends RefCounted
## An enemy turn in typed GDScript that makes one AStarGrid2D search for each unit.
##
## It does less than the board. It takes the cheapest way to the hero's own cell, even if an ally
## stands at the end of that way, and its routes and danger zone ignore zones of control.

const SIDES: Array[Vector2i] = [Vector2i.RIGHT, Vector2i.LEFT, Vector2i.DOWN, Vector2i.UP]
const Dijkstra := preload("dijkstra.gd")

var enemies: Array[Vector2i] = []
var _heroes: Array[Vector2i] = []
var _astar: AStarGrid2D
var _dijkstra: Dijkstra
var _zone := {}
var _ap: int


## [param heroes] are those that the enemies know of.
func _init(astar: AStarGrid2D, dijkstra: Dijkstra, heroes: Array[Vector2i], ap: int) -> void:
	_astar = astar
	_dijkstra = dijkstra
	_heroes = heroes
	_ap = ap
	for hero in heroes:
		astar.set_point_solid(hero)
		for side in SIDES:
			_zone[hero + side] = true


func place(cells: Array[Vector2i]) -> void:
	enemies = cells.duplicate()


## Moves each enemy toward its hero. Returns how many of the first [param known] threaten each cell.
func play(known: int) -> Dictionary:
	var taken := {}
	for cell in enemies:
		taken[cell] = true
	for index in enemies.size():
		taken.erase(enemies[index])
		enemies[index] = _approach(enemies[index], _heroes[index % _heroes.size()], taken)
		taken[enemies[index]] = true
	var counts := {}
	for index in known:
		var struck := {}
		for stop in _dijkstra.reach(enemies[index], _ap):
			if stop == enemies[index] or not taken.has(stop):
				for side in SIDES:
					struck[stop + side] = true
		for cell: Vector2i in struck:
			counts[cell] = counts.get(cell, 0) + 1
	return counts


func _approach(from: Vector2i, hero: Vector2i, taken: Dictionary) -> Vector2i:
	_astar.set_point_solid(hero, false)
	var best := _astar.get_id_path(from, hero)
	_astar.set_point_solid(hero)
	var end := from
	var left := float(_ap)
	for index in range(1, best.size() - 1):
		left -= _astar.get_point_weight_scale(best[index])
		if left < 0.0:
			break
		if not taken.has(best[index]):
			end = best[index]
		if _zone.has(best[index]):
			break
	return end
