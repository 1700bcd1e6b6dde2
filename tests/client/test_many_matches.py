import json
import threading
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import islice

import numpy as np
import pytest

import tachiai
from tachiai._turns import Turns
from tachiai_shared.games.records import replay
from tests.cli.connected import new_player
from tests.client.scripted_server import ScriptedServer, problem
from tests.harness.waiting import wait_until

GAME = "face-to-face"


def match(id, version, seconds, to_move=0, status="live"):
    state = {"id": id, "version": version, "status": status, "seat": 0, "to_move": to_move}
    return state | {"clock": {"remaining": [seconds, 1]}}


def test_turns_come_shortest_clock_first_and_each_only_once():
    turns = Turns()
    for seen in (match("day", 1, 86_400), match("blitz", 1, 100), match("gone", 1, 5)):
        turns.note(seen)
    turns.note(match("theirs", 1, 1, to_move=1))
    turns.note(match("gone", 2, 5, status="finished"))
    turns.note(match("gone", 1, 5))
    assert turns.take()[0]["id"] == "blitz"
    turns.note(match("blitz", 1, 100))
    turns.give_back("blitz")
    assert turns.take()[0]["id"] == "day"


def test_one_thread_plays_many_matches_and_exports_them(up):
    client, asked = new_player(up.url), []
    clocks = {client.practice(GAME, "random", clock={"initial": s})["id"]: s for s in (900, 300)}

    def choose(view, legal_actions, context):
        asked.append((threading.current_thread(), context.match, context.events))
        action = legal_actions[0]
        return action | {"card": np.int64(action["card"])} if "card" in action else action

    played = client.play_many(GAME, choose, queue=False, matches=2)
    assert {match["id"] for match in played} == set(clocks)
    for thread, id, events in asked:
        assert thread is threading.current_thread()
        assert events == client.events(id)[: len(events)] != []

    def exported(**filters):
        return list(client.records(player=client.name, **filters))

    wait_until(lambda: len(exported()) == 2)
    for record in exported(rated=False, opponent="random"):
        assert clocks.pop(record.pop("id"))
        assert replay(tachiai.game(GAME), record).verified
    assert not clocks
    assert exported(since=datetime.now(UTC) + timedelta(hours=1)) == []
    with pytest.raises(tachiai.InvalidInput, match='Did you mean "rated"'):
        exported(rate=True)


def test_the_stream_tells_of_a_challenge_and_of_its_end(up):
    ada, bob = new_player(up.url), new_player(up.url)
    offer = ada.challenge(GAME, bob.name, clock="blitz")
    events = bob.stream()
    assert next(events) == {"type": "challenge", "challenge": offer}
    assert ada.cancel_challenge(offer["id"])["status"] == "cancelled"
    assert next(events)["type"] == "challenge_closed"
    events.close()


def test_the_stream_connects_again_and_splits_lines_only_at_line_ends():
    event = {"type": "ticket", "text": "one\u2028line"}
    frame = f": hello\r\n\r\ndata: {json.dumps(event, ensure_ascii=False)}\r\n\r\n".encode()
    stream = 200, frame, {"Content-Type": "text/event-stream"}
    script = (
        stream,
        problem(503, "unavailable"),
        stream,
        {"name": "ada"},
        {"items": [], "next": None},
    )
    with ScriptedServer(*script) as server:
        assert list(islice(tachiai.Client(server.url, "token").stream(), 2)) == [event] * 2


def test_the_stream_tells_once_of_each_ending_that_it_missed(up, monkeypatch):
    ada, bob = new_player(up.url), new_player(up.url)
    seen, old, later = (bob.accept(ada.challenge(GAME)["id"])["match"] for _ in range(3))
    stream = ada._account_stream()
    monkeypatch.setattr(ada, "_account_stream", lambda: stream)
    with closing(ada.stream()) as events:
        endings = (event["match"] for event in events if event["type"] == "match_over")
        next(events)
        bob.resign(seen)
        assert next(endings)["id"] == seen
        stream._lines.cut()
        bob.resign(old)
        new = bob.resign(bob.accept(ada.challenge(GAME)["id"])["match"])["id"]
        assert [next(endings), next(endings)] == [ada.match(old), ada.match(new)]
        bob.resign(later)
        assert next(endings)["id"] == later
    since = datetime.fromisoformat(ada.match(later)["finished_at"])
    assert [record["id"] for record in ada.records(player=ada.name, finished_since=since)] == [
        later
    ]


def test_an_export_that_is_cut_short_raises():
    headers = {"Content-Type": "application/x-ndjson", "Content-Length": "100"}
    with ScriptedServer((200, b'{"id": 1}\n{"id"', headers)) as server:
        records = tachiai.Client(server.url).records()
        assert next(records) == {"id": 1}
        with pytest.raises(tachiai.ApiError, match="cut short"):
            next(records)
