"""`/v1/socket` as a client meets it. The socket and HTTP are on different processes."""

import json
from contextlib import ExitStack

import pytest
from websockets import ConnectionClosed

from tachiai_matchmaker.sockets.session import MOST_ACCOUNTS
from tachiai_matchmaker.stores.redis.scripts import key
from tachiai_shared.http.web_socket import MAX_MESSAGE_BYTES
from tests.harness.socket_client import SocketClient
from tests.harness.waiting import wait_until
from tests.matchmaker.driving import (
    AccountStream,
    challenge,
    full_table,
    mover_first,
    play_out,
    verified_record,
)
from tests.system.matchmaker.cluster import metric


@pytest.fixture
def connect(cluster):
    with ExitStack() as stack:

        def connect(*players, passive=False):
            socket = stack.enter_context(SocketClient(cluster.processes[1].url))
            for player in players:
                assert socket.sign_in(player.token, passive)["status"] == 200
            return socket

        yield connect


@pytest.fixture
def ada(cluster):
    return cluster.anyone.sign_up()


@pytest.fixture
def bob(cluster):
    return cluster.anyone.sign_up()


def move(match, **more):
    first = {"match": match["id"], "version": match["version"]}
    return first | {"actions": match["legal_actions"][:1]} | more


def timeless(value):
    """The same without what the clocks have left."""
    if not isinstance(value, dict):
        return value
    return {name: timeless(it) for name, it in value.items() if name != "remaining"}


def play_on(socket, players):
    """Plays from events and replies alone. Returns the match as each player saw it end."""
    endings = {}
    while len(endings) < len(players):
        event = socket.event("your_turn", "match_over")
        player, match = event["player"], event["match"]
        if event["type"] == "match_over":
            endings[player] = match
            continue
        assert timeless(match) == timeless(players[player].match(match["id"]))
        reply = socket.ask("actions", **move(match, player=player))
        assert reply["status"] == 200, reply
    return endings


@pytest.mark.parametrize("game", ["face-to-face", "sumo"])
def test_a_rated_match_on_one_socket_is_as_http_shows_it(cluster, connect, ada, bob, game):
    id = cluster.rated_match(ada, bob, game)
    players = {ada.id: ada, bob.id: bob}
    for player, ending in play_on(connect(ada, bob), players).items():
        assert ending == players[player].match(id)
        assert all(seat["rating_change"] is not None for seat in ending["players"])
    verified_record(ada, id)


def test_four_at_a_table_play_on_one_socket(cluster, connect):
    players = {player.id: player for player in cluster.players(4)}
    socket = connect(*players.values())
    id = full_table(*players.values())
    assert {match["id"] for match in play_on(socket, players).values()} == {id}


def test_the_reply_to_a_last_move_is_the_match_as_it_is_stored(cluster, ada, bob):
    id = cluster.rated_match(ada, bob, "face-to-face")
    match = ada.match(id)
    while match["status"] == "live":
        mover = mover_first(id, ada, bob)[0]
        match = mover.act(mover.match(id))
    assert match == mover.match(id)


def test_it_opens_with_what_the_stream_opens_with(cluster, connect, ada, bob):
    challenge(ada, bob)
    bob.post("/v1/challenges", {"game": "sumo", "opponent": ada.name})
    ada.post("/v1/tournaments", {"game": "sumo", "system": "round-robin", "name": "Evening"})
    ada.queue("face-to-face")
    with AccountStream(ada) as stream:
        expected = [timeless(event) | {"player": ada.id} for event in stream.opening()]
    socket = connect(ada)
    assert len(expected) == 4
    assert [timeless(socket.event()) for _ in expected] == expected


def test_a_turn_that_came_between_two_sockets_is_not_missed(connect, ada, bob):
    id = challenge(ada, bob, "face-to-face")
    mover, other = mover_first(id, ada, bob)
    connect(other).close()
    while (match := mover.match(id))["legal_actions"]:
        mover.act(match)
    assert connect(other).event("your_turn")["match"]["version"] == match["version"]


def test_each_refusal_is_the_one_that_http_gives(cluster, connect, ada, bob):
    id = challenge(ada, bob, "face-to-face")
    mover, other = mover_first(id, ada, bob)
    good, reader = move(mover.match(id)), mover.new_token(scopes=["read"])
    cases = [
        (other, good, "not_your_turn"),
        (cluster.anyone.sign_up(), good, "forbidden"),
        (reader, good, "insufficient_scope"),
        (mover, good | {"version": 7}, "stale_version"),
        (mover, good | {"match": "m_nothing"}, "not_found"),
        (mover, good | {"actions": [{"type": "end_turn"}]}, "illegal_action"),
        (mover, good | {"actions": []}, "invalid_request"),
        (mover, good | {"version": "1"}, "invalid_request"),
        (mover, good | {"verison": 1}, "invalid_request"),
    ]
    for player, request, code in cases:
        reply, body = connect(player).ask("actions", **request), dict(request)
        answer = player.send("POST", f"/v1/matches/{body.pop('match')}/actions", body)
        assert (reply["status"], reply["body"]["code"]) == (answer.status_code, code)
        assert timeless(reply["body"]) == timeless(answer.json())


def test_a_repeat_by_either_door_changes_nothing(connect, ada, bob):
    id = challenge(ada, bob, "face-to-face")
    mover = mover_first(id, ada, bob)[0]
    socket, match = connect(mover), mover.match(id)
    ids = [socket.send("actions", **move(match)) for _ in range(3)]
    assert [socket.reply(id)["body"]["version"] for id in ids] == [2, 2, 2]
    assert mover.act(match)["version"] == 2


def test_a_move_that_is_sent_just_before_closing_is_taken(connect, ada, bob):
    id = challenge(ada, bob)
    mover = mover_first(id, ada, bob)[0]
    with connect(mover) as socket:
        socket.send("actions", **move(mover.match(id)))
    assert wait_until(lambda: mover.match(id)["version"] == 2)


def test_a_request_must_say_whose_it_is_once_there_are_several(connect, ada, bob):
    id = challenge(ada, bob)
    mover, other = mover_first(id, ada, bob)
    socket, request = connect(), move(mover.match(id))
    assert socket.ask("actions", **request)["status"] == 401
    assert socket.sign_in(other.token)["body"] == {"id": other.id, "name": other.name, "bot": False}
    assert socket.ask("actions", **request, player=mover.id)["status"] == 401
    socket.sign_in(mover.token)
    assert list(socket.ask("actions", **request)["body"]["errors"]) == ["player"]
    assert list(socket.ask("sign_out")["body"]["errors"]) == ["player"]
    assert [socket.ask("sign_out", player=other.id)["status"] for _ in range(2)] == [200, 200]
    assert socket.ask("actions", **request)["status"] == 200


def test_an_account_that_has_signed_out_hears_nothing(cluster, connect, ada, bob):
    socket = connect(ada, bob)
    socket.ask("sign_out", player=ada.id)
    ada.resign(challenge(ada, bob))
    socket.event("match_over")
    socket.ask("ping")
    assert {json.loads(text).get("player") for text in socket.heard} == {None, bob.id}


@pytest.mark.parametrize(
    ("text", "code", "field"),
    [
        ("{", "malformed_json", None),
        ("[" * 5000, "malformed_json", None),
        ("[]", "invalid_request", "body"),
        ("", "invalid_request", "id"),
        ('{"id": {}, "type": "ping"}', "invalid_request", "id"),
        ('{"id": 1}', "invalid_request", "type"),
        ('{"id": 1, "type": "resign"}', "invalid_request", "type"),
        ('{"id": 1, "type": "sign_in"}', "invalid_request", "token"),
        ('{"id": 1, "type": "sign_in", "token": "x", "pasive": true}', "invalid_request", "pasive"),
        ('{"id": 1, "type": "sign_in", "token": "x\\ny"}', "unauthorized", None),
        ('{"id": 1, "type": "actions", "match": 5}', "invalid_request", "match"),
        ('{"id": 1, "type": "actions", "match": "m", "player": []}', "invalid_request", "player"),
        ('{"id": 1, "type": "actions", "match": "\\u0000"}', "invalid_request", "version"),
    ],
    ids=lambda it: str(it)[:50],
)
def test_a_bad_message_gets_a_reply_that_names_the_cause(connect, ada, text, code, field):
    socket = connect(ada)
    socket.socket.send(text)
    problem = socket.reply(1 if '"id": 1' in text else None)["body"]
    assert (problem["code"], next(iter(problem.get("errors", [None])))) == (code, field)
    assert socket.ask("ping")["status"] == 200


def test_a_message_may_come_in_fragments(connect):
    socket = connect()
    socket.socket.send(['{"id": "é", ', '"type"', ': "ping"}'])
    assert socket.reply("é")["status"] == 200


@pytest.mark.parametrize(
    ("message", "code", "words"),
    [
        (" " * (MAX_MESSAGE_BYTES + 1), 1009, f"limit of {MAX_MESSAGE_BYTES} bytes"),
        (" " * 3_000_000, 1009, f"limit of {MAX_MESSAGE_BYTES} bytes"),
        ([" " * 40_000] * 2, 1009, f"limit of {MAX_MESSAGE_BYTES} bytes"),
        (b"{}", 1003, "as text"),
    ],
    ids=["just over", "far over", "in fragments", "binary"],
)
def test_a_message_that_cannot_be_read_closes_it_with_the_reason(connect, message, code, words):
    socket = connect()
    socket.socket.send('{"id": 0, "type": "ping"}'.ljust(MAX_MESSAGE_BYTES))
    assert socket.reply(0)["status"] == 200
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        socket.socket.send(message)
        socket.event()
    assert closed.value.rcvd.code == code
    assert words in closed.value.rcvd.reason


def test_a_plain_request_is_told_what_the_route_is(cluster):
    assert "Upgrade" in cluster.anyone.get("/v1/socket", "bad_request")["detail"]


@pytest.mark.parametrize("how", ["revoke", "delete"])
def test_a_token_that_another_process_ends_is_signed_out_at_once(connect, ada, bob, how):
    token = ada.new_token(label="bridge")
    socket = connect(token, bob)
    if how == "delete":
        ada.delete("/v1/me")
    else:
        listed = ada.get("/v1/me/tokens")["items"]
        ada.delete(f"/v1/me/tokens/{next(it['id'] for it in listed if it['label'] == 'bridge')}")
    event = socket.event("signed_out", timeout=10)  # Sooner than a ping.
    assert (event["player"], event["problem"]["status"]) == (ada.id, 401)
    assert socket.ask("actions", player=ada.id, match="m_1")["status"] == 401
    assert socket.sign_in(token.token)["status"] == 401


def test_revoking_one_token_leaves_the_accounts_others_signed_in(connect, ada, bob):
    socket = connect(ada)
    ada.form("/oauth/revoke", token=ada.new_token().token)
    challenge(ada, bob)
    assert socket.event("signed_out", "your_turn", "match_live")["type"] != "signed_out"


def test_a_token_without_play_sees_no_hand(connect, ada, bob):
    socket = connect(ada.new_token(scopes=["read"]))
    play_out(challenge(ada, bob, "face-to-face"), ada, bob)
    socket.event("match_over")
    matches = [event["match"] for event in map(json.loads, socket.heard) if "match" in event]
    assert len(matches) > 2
    assert {(match["seat"], match["view"]["seat"]) for match in matches} == {(None, None)}


@pytest.mark.parametrize("passive", [False, True])
def test_only_an_active_socket_shows_up_and_only_it_sees_the_deal(
    cluster, connect, ada, bob, passive
):
    socket = connect(ada, passive=passive)
    ada.queue("face-to-face")
    ticket = bob.queue("face-to-face")
    id = wait_until(lambda: cluster.pass_time(1) or bob.ticket(ticket)["match"])
    bob.match(id)
    seen = socket.event("your_turn", "match_live")["match"]
    assert (seen["view"]["seat"] is None) == passive
    assert (seen["players"][0]["name"] is None) == passive
    cluster.pass_time(31)
    assert bob.match(id)["abort_reason"] == ("no_show" if passive else None)


def test_a_passive_socket_sees_its_hand_once_the_player_has_shown_up(cluster, connect, ada, bob):
    id = cluster.rated_match(ada, bob)
    seen = connect(ada, passive=True).event("your_turn", "match_live")["match"]
    assert timeless(seen) == timeless(ada.match(id))


def test_only_an_active_socket_puts_its_player_online(cluster, connect, ada, bob):
    connect(ada, passive=True).ask("ping")
    connect(bob)
    looker = cluster.anyone.at(cluster.clients[1])
    wait_until(lambda: looker.get(f"/v1/players/{bob.name}")["online"])
    assert not looker.get(f"/v1/players/{ada.name}")["online"]


def test_its_requests_are_counted_and_its_tokens_are_not_logged(cluster, connect, ada):
    before = metric(cluster.clients[1], "tachiai_http_requests_total")
    connect(ada)
    assert metric(cluster.clients[1], "tachiai_http_requests_total") >= before + 3
    log = cluster.processes[1].output()
    assert '"method":"WS","route":"sign_in","status":200' in log
    assert ada.token not in log


@pytest.mark.slow
def test_a_socket_takes_so_many_accounts_and_no_more(cluster, connect):
    *players, last = cluster.players(MOST_ACCOUNTS + 1)
    socket = connect(*players)
    refusal = socket.sign_in(last.token)
    assert (refusal["status"], refusal["body"]["limit"]) == (429, "socket_accounts")
    assert socket.sign_in(players[0].token)["status"] == 200
    socket.ask("sign_out", player=players[0].id)
    assert socket.sign_in(last.token)["status"] == 200
    socket.close()
    channels = [key("news", player.id) for player in players]
    wait_until(lambda: not any(count for _, count in cluster.redis.pubsub_numsub(*channels)))


@pytest.mark.slow
def test_it_outlasts_an_outage_of_redis_and_then_catches_up(cluster, connect, ada, bob):
    id = challenge(ada, bob, "face-to-face")
    mover, other = mover_first(id, ada, bob)
    socket, request = connect(mover, other), move(mover.match(id), player=mover.id)
    socket.event("your_turn")
    socket.event("match_live")  # An account is told of the end of a match that it has heard of.
    cluster.store.kill()
    refusal = socket.ask("actions", **request)
    assert (refusal["status"], refusal["retry_after"]) == (503, 1)
    cluster.store.start()
    other.resign(id)
    assert {socket.event("match_over")["player"] for _ in range(2)} == {mover.id, other.id}
