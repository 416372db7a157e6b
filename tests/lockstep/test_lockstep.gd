extends "res://tests/support/test_case.gd"
## Two Godot processes play one game over ENet on loopback, exchanging orders only.

const ChildGodot := preload("res://tests/support/child_godot.gd")
const Player := preload("res://tests/lockstep/player.gd")
const TURNS := 80


func test_two_processes_have_equal_hashes_every_turn() -> void:
	var settings := {"seed": 2024, "turns": TURNS, "ports": _free_ports()}
	var players := []
	for team in 2:
		players.append(
			ChildGodot.new("res://tests/lockstep/player.gd", settings.merged({"team": team}))
		)
	var host: Dictionary = await players[0].finish(self)
	var guest: Dictionary = await players[1].finish(self)
	if host.is_empty() or guest.is_empty():
		return
	for turn in TURNS:
		if not check_eq(guest.hashes[turn], host.hashes[turn], "turn %d" % turn):
			return
		check(turn == 0 or host.hashes[turn] != host.hashes[turn - 1], "the game moves on")
	check_eq(guest.successes, host.successes.merged({"reloaded": 1}))
	for kind: String in ["walked", "undone", "planned", "resolved", "requested"]:
		check(host.successes[kind] >= 20, "%s in %s" % [kind, host.successes])


func _free_ports() -> Array:
	var sockets := [PacketPeerUDP.new(), PacketPeerUDP.new()]
	for socket: PacketPeerUDP in sockets:
		check_eq(socket.bind(0, Player.LOOPBACK), OK)
	return sockets.map(func(socket: PacketPeerUDP) -> int: return socket.get_local_port())
