extends "res://tests/bench/suite.gd"
## Reading a level of 64 x 64 with three floors from its collision shapes.

const SIDE := 64
const FLOORS := [0.0, 3.0, 6.0]

var _level: Node3D
var _query := PhysicsRayQueryParameters3D.new()


func bench_reading() -> void:
	var tree := Engine.get_main_loop() as SceneTree
	await tree.process_frame
	_level = Node3D.new()
	for height: float in FLOORS:
		for index in 64:
			var corner := Vector3(8 * (index & 7), height, 8 * (index >> 3))
			_add_box(AABB(corner + Vector3.DOWN * 0.3, Vector3(8, 0.3, 8)))
			_add_box(AABB(corner + Vector3.LEFT * 0.1, Vector3(0.2, 2.7, 6)))
			_add_box(AABB(corner + Vector3.FORWARD * 0.1, Vector3(6, 2.7, 0.2)))
	var board := TacticalMoveBoard3D.new()
	board.bounds = AABB(Vector3.DOWN, Vector3(SIDE, 10, SIDE))
	board.mapping = TerrainMapping.new()
	board.mapping.surface = "all"
	_level.add_child(board)
	tree.root.add_child(_level)
	agree(board.moves_3i.get_cells().size(), FLOORS.size() * SIDE * SIDE, "The number of cells")
	slowdown("Reading three floors, vs the same rays in GDScript", 1.5, board.rebuild, _cast_rays)
	var part := range(16).map(func(index): return Vector2i(30 + (index & 3), 30 + (index >> 2)))
	slowdown("Reading 4 x 4 of them again, vs all", 0.1, board.reread.bind(part), board.rebuild)
	_level.free()


func _add_box(box: AABB) -> void:
	var body := StaticBody3D.new()
	body.add_child(CollisionShape3D.new())
	body.get_child(0).shape = BoxShape3D.new()
	body.get_child(0).shape.size = box.size
	body.position = box.get_center()
	_level.add_child(body)


## The rays that the board casts on this level, with nothing done about what they meet.
func _cast_rays() -> void:
	var space := _level.get_world_3d().direct_space_state
	for index in SIDE * SIDE:
		var column := Vector3(index % SIDE + 0.5, 0.0, (index >> 6) + 0.5)
		for from: float in [20.0, 5.99, 2.99, -0.01]:
			_cast(space, column + Vector3.UP * from, column + Vector3.DOWN)
		for height: float in FLOORS:
			var knee := column + Vector3.UP * (height + 0.4)
			if height < FLOORS[-1]:
				_cast(space, knee, column + Vector3.UP * (height + 3.0))
			for beside: Vector3 in [knee + Vector3.RIGHT, knee + Vector3.BACK]:
				if not _cast(space, knee, beside):
					_cast(space, beside, knee)


func _cast(space: PhysicsDirectSpaceState3D, from: Vector3, to: Vector3) -> bool:
	_query.from = from
	_query.to = to
	return not space.intersect_ray(_query).is_empty()
