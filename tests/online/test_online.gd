extends "res://tests/support/test_case.gd"
## A server and two clients play the guide's fogged game to its end, over ENet on loopback.

const ChildGodot := preload("res://tests/support/child_godot.gd")
const Peer := preload("peer.gd")


func test_each_client_walks_its_sprites_and_receives_no_secret() -> void:
	var path := OS.get_environment("TACTICAL_MOVE_ROOT").path_join("docs/online.md")
	var page := FileAccess.get_file_as_string(path).replace("\r", "")
	var settings := {"source": page.get_slice("```gdscript\n", 1).get_slice("```", 0)}
	var socket := PacketPeerUDP.new()
	check_eq(socket.bind(0, Peer.LOOPBACK), OK)
	settings.port = socket.get_local_port()
	socket.close()
	var peers := [true, false, false].map(
		func(is_server):
			return ChildGodot.new(
				"res://tests/online/peer.gd", settings.merged({"is_server": is_server})
			)
	)
	var reports := []
	for peer: ChildGodot in peers:
		reports.append(await peer.finish(self))
	if {} in reports:
		return
	var server: Dictionary = reports.pop_front()
	check(server.survivors.size() in [1, 2])
	check_eq(reports[0].team + reports[1].team, 1)
	check(reports.any(func(client): return client.walked.size() > 2), "an enemy is seen to walk")
	for client: Dictionary in reports:
		check_eq(client.save, server.copies[client.team])
		check(client.walked.size() >= 2 and client.between_cells > 10, "the sprites walk")
		var text := "".join(client.takes).uri_decode()
		check("secret of team %d" % client.team in text)
		check("secret of team %d" % (1 - client.team) not in text)
		var named := []
		for take: String in client.takes:
			_add_units_named(JSON.parse_string(take), named)
		check(named.size() > 20)
		check_eq(named.filter(func(pair): return not server.seen[client.team].has(pair)), [])
		check(named.slice(0, 2).all(func(pair): return (pair[0] - 1) >> 1 == client.team))


## Finds each id that comes with a cell or a path, at any depth.
func _add_units_named(value: Variant, named: Array) -> void:
	if value is Dictionary and value.has("id"):
		for cell: Variant in value.get("cells", []) + [value.get("cell")]:
			if cell != null:
				named.append([int(value.id), Vector2i(cell[0], cell[1])])
	if value is Dictionary or value is Array:
		for inner: Variant in value.values() if value is Dictionary else value:
			_add_units_named(inner, named)
