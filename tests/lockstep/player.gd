extends "res://tests/support/child_script.gd"
## One side of the lockstep game. Team 0 hosts and asks extra questions; team 1 reloads midway.

const Game := preload("res://tests/lockstep/game.gd")
const LOOPBACK := "127.0.0.1"

var _peer := ENetMultiplayerPeer.new()
var _connected := false


func _run(settings: Dictionary) -> Dictionary:
	var team: int = settings.team
	await _join(team, settings.ports)
	var game := Game.new(settings.seed)
	var rng := Boards.seeded(settings.seed + 1 + team)
	var hashes := []
	for turn: int in settings.turns:
		if team == 0:
			game.ask_around(rng)
		elif turn * 2 == settings.turns:
			game.reload()
		var mine := game.choose_orders(team, rng)
		_peer.put_var(mine)
		# Each side lists its own orders first, so the two never see the same list.
		game.play_turn(turn, mine + await _receive())
		hashes.append(game.board.state_hash())
	await _leave(team)
	return {"hashes": hashes, "successes": game.successes}


func _join(team: int, ports: Array) -> void:
	_peer.set_bind_ip(LOOPBACK)
	_peer.peer_connected.connect(func(_id: int) -> void: _connected = true)
	_peer.peer_disconnected.connect(func(_id: int) -> void: _connected = false)
	if team == 0:
		_peer.create_server(ports[0], 1)
	else:
		_peer.create_client(LOOPBACK, ports[0], 0, 0, 0, ports[1])
	await _poll_until(func() -> bool: return _connected)


## ENet drops unread packets on a disconnect, so the guest stays until the host has read them all.
func _leave(team: int) -> void:
	if team == 0:
		_peer.put_var([])
		await _poll_until(func() -> bool: return not _connected)
	else:
		await _receive()
	_peer.close()


func _receive() -> Array:
	await _poll_until(func() -> bool: return _peer.get_available_packet_count() > 0)
	return _peer.get_var()


func _poll_until(condition: Callable) -> void:
	_peer.poll()
	while not condition.call():
		await process_frame
		_peer.poll()
