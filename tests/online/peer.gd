extends "res://tests/support/child_script.gd"
## The server or a client of the script in the guide to online play. A client plays by itself.

const ExampleScene := preload("res://tests/support/example_scene.gd")
const LOOPBACK := "127.0.0.1"
const APPLY := "moves.apply_changes(take)"

var level: Node
var moves: MoveTransaction


func _run(settings: Dictionary) -> Dictionary:
	var script := GDScript.new()
	# The client also keeps every take that arrives.
	var source: String = settings.source.replace(APPLY, "takes.append(take); " + APPLY)
	script.source_code = source + "var takes := []"
	script.reload()
	level = script.new()
	level.name = "Level"
	ExampleScene.furnish(level)
	ExampleScene.add_helper_nodes(level)
	await process_frame
	root.add_child(level)
	moves = level.moves
	return await call("_serve" if settings.is_server else "_play", settings.port)


## Reports, for each team, every unit with each cell on which the team ever saw that unit.
func _serve(port: int) -> Dictionary:
	var seen := [{}, {}]
	var note_sightings := func(events: Array) -> void:
		for team in 2:
			for id in moves.duplicate_board_for(team).get_unit_ids():
				seen[team][[id, moves.get_unit_cell(id)]] = true
			for event: Dictionary in events.filter(func(event): return event.kind == "moved"):
				for step: int in event.seen_steps.get(team, range(event.path.size())):
					seen[team][[event.unit_id, event.path[step]]] = true
	level.get_node("Walker").free()
	for y in range(1, 7):
		moves.set_cell(Vector2i(5 + y % 2, y), "wall", -1)
	level.host(port, LOOPBACK)
	moves.board_events.connect(note_sightings)
	for id in moves.get_unit_ids():
		moves.set_unit_data(id, "plan", "secret of team %d" % moves.get_unit_team(id))
	while not _is_over(moves) or not level.feeds.is_empty():
		await process_frame
	var copies := [0, 1].map(
		func(team): return moves.duplicate_board_for(team, ["hp"]).save_state()
	)
	return {"seen": seen, "copies": copies, "survivors": moves.get_unit_ids()}


func _play(port: int) -> Dictionary:
	var walker: TacticalMoveWalker = level.get_node("Walker")
	var walked := {}
	var between_cells := 0
	walker.seconds_per_step = 0.04
	walker.make_sprite = func(_id): return Node2D.new()
	walker.stepped.connect(func(id, _from, _to): walked[id] = true)
	level.join(LOOPBACK, port)
	var played := -1
	while level.takes.is_empty() or not _is_over(moves) or walker.is_walking():
		await process_frame
		for sprite: Node2D in walker.get_children():
			between_cells += int(sprite.position.posmod(16.0) != Vector2(8, 8))
		var turn := moves.get_turn()
		if turn.round > maxi(played, 0) and turn.team == level.board.view_as_team:
			played = turn.round
			await _take_turn(turn.team)
	level.multiplayer.multiplayer_peer.close()
	return {
		"team": level.board.view_as_team,
		"takes": level.takes,
		"save": moves.save_state(),
		"walked": walked.keys(),
		"between_cells": between_cells
	}


func _take_turn(team: int) -> void:
	# The server must ignore an order for the other team's unit.
	level.order.rpc_id(
		1, 3 - 2 * team, [Vector2i(11 - 11 * team, 1), Vector2i(11 - 11 * team, 0)], 0
	)
	for id in moves.get_team_units(team):
		if _is_over(moves):
			return
		var quote := moves.quote_approach(id, moves.get_known_enemies(team), {"ap_cost": 1})
		if not quote.ok:
			var haunts := moves.get_last_seen(team).values() + [Vector2i(6, 7 * (id % 2))]
			var goal: Vector2i = Vector2i(6, 0) if moves.get_turn().round > 6 else haunts[0]
			quote = moves.quote_move_toward(id, goal)
		var count: int = level.takes.size()
		level.order.rpc_id(1, id, quote.path, quote.get("target", 0))
		while level.takes.size() == count:
			await process_frame
	if not _is_over(moves):
		level.end_turn.rpc_id(1)


func _is_over(board: MoveTransaction) -> bool:
	var teams := board.get_next_turns(2, level.board.view_as_team).map(func(turn): return turn.team)
	return teams.size() == 2 and teams[0] == teams[1]
