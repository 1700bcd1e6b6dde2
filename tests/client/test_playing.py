import subprocess
import sys

import pytest

import tachiai
from tests.client.scripted_server import HANG_UP, ScriptedServer, problem

PASS = {"type": "pass"}


def match(version, to_move=0, status="live"):
    return {
        "id": "m_1",
        "version": version,
        "status": status,
        "seat": 0,
        "to_move": to_move,
        "view": {},
        "legal_actions": [PASS],
        "clock": {"remaining": [12.5, 99]},
    }


def first(view, legal_actions):
    return legal_actions[0]


def test_a_stale_action_is_decided_again_from_the_new_version():
    over = match(4, None, "finished")
    with ScriptedServer(match(1), problem(409, "stale_version"), match(3), over) as server:
        assert tachiai.Client(server.url).play_match("m_1", first) == over
    assert [seen.body["version"] for seen in server.seen if seen.body] == [1, 3]


def test_a_bot_is_asked_only_on_its_turn_and_sees_its_clock():
    clocks = []

    def choose(view, legal_actions, context):
        clocks.append(context.seconds_left)
        return legal_actions

    with ScriptedServer(match(1, 1), match(2), match(3, None, "finished")) as server:
        tachiai.Client(server.url).play_match("m_1", choose)
    assert clocks == [12.5]
    assert server.seen[1].path == "/v1/matches/m_1?after=1&wait=20"


@pytest.mark.parametrize("loss", [{"id": "t_1", "status": "expired"}, problem(404, "not_found")])
def test_a_lost_ticket_is_replaced(loss):
    waiting = {"id": "t_1", "status": "waiting"}
    matched = {"id": "t_2", "status": "matched", "match": "m_1"}
    with ScriptedServer(waiting, loss, matched, match(1)) as server:
        assert tachiai.Client(server.url).find_match("sumo") == match(1)
    assert [seen.method for seen in server.seen] == ["POST", "GET", "POST", "GET"]


def test_a_resignation_whose_answer_was_lost_still_returns_the_match():
    over = match(2, None, "finished")
    with ScriptedServer({}, HANG_UP, problem(409, "match_over"), over) as server:
        client = tachiai.Client(server.url)
        client.me()
        assert client.resign("m_1") == over


def test_importing_the_package_loads_no_http_library():
    code = "import sys, tachiai; sys.exit('httpx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_every_public_name_exists():
    assert all(getattr(tachiai, name) for name in tachiai.__all__)
