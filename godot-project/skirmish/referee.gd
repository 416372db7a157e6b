extends Node
## Carries out the players' orders on the true board, which the host owns. A game with no network is
## its own host, so orders always come as RPCs. A guest gets the takes of the goblins' feed.

## The board has changed, or an order was refused for a reason that the player should read.
signal answered(message: String)

const Computer := preload("computer.gd")
const Rules := preload("rules.gd")
const HOST := 0
const GUEST := 1

@export var board: TacticalMoveBoard

var _guest_id := 0
var _feed: TacticalMoveFeed


func _ready() -> void:
	multiplayer.peer_connected.connect(_seat)
	multiplayer.peer_disconnected.connect(_unseat)
	multiplayer.connection_failed.connect(_go_offline.bind("Nobody is hosting at that address."))
	multiplayer.server_disconnected.connect(_go_offline.bind("The host has left."))


func _exit_tree() -> void:
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()


func is_online() -> bool:
	return multiplayer.multiplayer_peer is ENetMultiplayerPeer


func host(port: int, address := "*") -> void:
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(address)
	_go_online(peer, peer.create_server(port, 1), "Waiting for a second player.")


func join(address: String, port: int) -> void:
	var peer := ENetMultiplayerPeer.new()
	_go_online(peer, peer.create_client(address, port), "Connecting...")


@rpc("any_peer", "call_local", "reliable")
func order(unit_id: int, path: Array, target_id: int) -> void:
	if unit_id in Rules.ready_units(board.moves, _team_of_sender()):
		var result := Rules.order(board.moves, unit_id, path, target_id)
		if Rules.ready_units(board.moves, _team_of_sender()).is_empty():
			_pass_the_turn()
		_answer(result.get("message", ""))


@rpc("any_peer", "call_local", "reliable")
func end_turn() -> void:
	if board.moves.get_turn().team == _team_of_sender():
		_pass_the_turn()
		_answer("")


@rpc("any_peer", "call_local", "reliable")
func undo() -> void:
	if _team_of_sender() >= 0:
		_answer(board.moves.undo_last_move(_team_of_sender()).get("message", ""))


@rpc("authority", "reliable")
func receive(take: String, message: String) -> void:
	board.view_as_team = GUEST
	if take != "":
		board.moves.apply_changes(take)
	answered.emit(message)


## Only the host takes orders, so on a guest nobody has a team.
func _team_of_sender() -> int:
	if not multiplayer.is_server():
		return -1
	return HOST if multiplayer.get_remote_sender_id() == 1 else GUEST


func _pass_the_turn() -> void:
	var moves := board.moves
	if not Rules.is_over(moves) and moves.next_turn().team == GUEST and not is_online():
		for id in moves.get_team_units(GUEST):
			Computer.play(moves, id)
		_pass_the_turn()


## Tells both players of the board. Only the player who gave the order gets the message.
func _answer(message: String) -> void:
	var is_for_guest := _team_of_sender() == GUEST
	if _feed != null:
		receive.rpc_id(_guest_id, _feed.take(), message if is_for_guest else "")
	answered.emit("" if is_for_guest else message)


func _seat(peer_id: int) -> void:
	if multiplayer.is_server():
		_guest_id = peer_id
		_feed = board.moves.make_feed(GUEST, Rules.PUBLIC)
		receive.rpc_id(peer_id, _feed.take(), "")
		answered.emit("A second player has taken over the goblins.")


func _unseat(_peer_id: int) -> void:
	if multiplayer.is_server():
		_feed = null
		answered.emit("The second player has left, and may join again.")


func _go_online(peer: ENetMultiplayerPeer, error: Error, message: String) -> void:
	if error == OK:
		multiplayer.multiplayer_peer = peer
	answered.emit(message if error == OK else error_string(error))


func _go_offline(message: String) -> void:
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
	answered.emit(message)
