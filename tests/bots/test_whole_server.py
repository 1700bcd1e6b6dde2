"""The bots service as a player meets it: behind `tachiai up`, with the matchmaker's tokens."""

import json
import secrets

import httpx
import pytest

import tachiai
from tachiai_bots.matchmaker import Matchmaker
from tachiai_lab.review.plan import review
from tachiai_shared.http.problems import Problem
from tests.bots.reviewing import SHORT
from tests.bots.simulating import DUEL, untimed
from tests.harness.costly_rulesets import ENDLESS
from tests.harness.http_player import HttpPlayer
from tests.harness.parts import run_tachiai
from tests.harness.ports import free_port
from tests.harness.waiting import wait_until

SAME_RUNS = [
    (
        {"kind": "duel", "game": "face-to-face", "bots": ["greedy", "random"], "games": 20},
        "eval greedy random --game face-to-face --games 20",
    ),
    (
        {"kind": "playtest", "game": "sumo", "rulesets": ["standard", "overtime"], "games": 6},
        "playtest standard overtime --games 6",
    ),
]


@pytest.mark.parametrize(("body", "command"), SAME_RUNS, ids=["duel", "playtest"])
def test_a_seed_gives_the_report_that_the_command_line_gives(up, body, command):
    request_id = secrets.token_hex(8)
    with tachiai.Client(up.url, headers={"X-Request-Id": request_id}) as client:
        client.register(f"lab-{secrets.token_hex(6)}")
        run = client.request("POST", "/v1/simulations", body | {"seed": "same"})
        local = run_tachiai(*command.split(), "--seed", "same", "--jobs", 1, "--json")
        while run["status"] in ("queued", "running"):
            run = client.request("GET", f"/v1/simulations/{run['id']}", wait=20)
    assert untimed(run["report"]) == untimed(json.loads(local.stdout))

    def logged():
        return [line for line in up.logs()["simulation-worker"].splitlines() if run["id"] in line]

    assert json.loads(wait_until(logged)[0])["request_id"] == request_id


def test_a_large_playtest_is_accepted_after_a_house_bot_has_moved(up):
    """Large bodies are read in the side process, and the broker's socket is the loop's."""
    player = HttpPlayer(up.url)
    player.play(player.post("/v1/matches", game="sumo", bot="random")["id"])
    standard = player.get("/v1/games/sumo/rulesets/standard")
    rulesets = [standard | {"name": f"draft {n}", "target": 5 + n} for n in range(12)]
    body = {"kind": "playtest", "game": "sumo", "rulesets": rulesets, "games": 2}
    assert len(json.dumps(body, separators=",:")) > 16 * 1024
    for _ in range(8):
        answer = player.http.post("/v1/simulations", json=body)
        assert answer.status_code == 202, answer.text
        player.send("DELETE", answer.headers["Location"])


def test_a_cancel_stops_a_worker_in_the_middle_of_an_endless_game(up):
    # With one kind of card, a quick machine ends the chunk before the worker looks for a cancel.
    walls = [ENDLESS["moves"][0] | {"name": f"wall {it}", "copies": 2} for it in range(250)]
    ruleset = ENDLESS | {"moves": walls}
    endless = DUEL | {"bots": ["steady", "steady"], "ruleset": ruleset, "games": 1000}
    with tachiai.Client(up.url) as client:
        client.register(f"lab-{secrets.token_hex(6)}")
        id = client.request("POST", "/v1/simulations", endless)["id"]
        wait_until(lambda: client.request("GET", f"/v1/simulations/{id}")["status"] == "running")
        client.request("DELETE", f"/v1/simulations/{id}")

    def stops():
        lines = up.logs()["simulation-worker"].splitlines()
        return [json.loads(line) for line in lines if id in line and "chunk_stopped" in line]

    assert wait_until(stops)[0]["seconds"] < 5


@pytest.mark.parametrize("path", ["/v1/bots", "/v1/simulations"])
def test_a_bad_token_is_refused_also_where_none_is_needed(up, path):
    with tachiai.Client(up.url, "made-up") as client, pytest.raises(tachiai.ApiError) as refusal:
        client.request("GET", path)
    assert refusal.value.code == "unauthorized"


def test_a_token_is_checked_where_that_renews_no_ticket():
    asked = []

    def matchmaker(request):
        asked.append(request.url.path)
        return httpx.Response(200, json={"id": "p_1"})

    client = Matchmaker("http://127.0.0.1")
    client._client._transport = httpx.MockTransport(matchmaker)
    assert (client.identify("a-token"), asked) == ("p_1", ["/v1/me/profile"])


def test_with_no_matchmaker_a_token_is_neither_taken_nor_called_bad():
    with pytest.raises(Problem) as refusal:
        Matchmaker(f"http://127.0.0.1:{free_port()}").identify("a-token")
    assert refusal.value.code == "unavailable"


def test_a_match_is_reviewed_once_it_is_over_and_never_before(up):
    player = HttpPlayer(up.url)

    def waiting_for_the_player():
        """The bot can end so short a match with its first move."""
        id = player.post("/v1/matches", game="sumo", bot="random", ruleset=SHORT)["id"]
        return player.await_turn(id)["status"] == "live" and id

    id = wait_until(waiting_for_the_player)
    for match, code in ((id, "match_not_over"), ("m_none", "not_found"), ("..", "not_found")):
        assert player.send("POST", "/v1/reviews", {"match": match}).json()["code"] == code
    tried = {"match": id, "tried": {"index": 0, "actions": [{"type": "pass"}]}}
    assert player.send("POST", "/v1/reviews", tried).json()["code"] == "match_not_over"
    player.play(id)
    with tachiai.Client(up.url, player.token) as client:
        record = client.record(id)
        assert client.review(id) == client.review(record) == review(record)
    ids = {player.post("/v1/reviews", **body)["id"] for body in ({"match": id}, {"record": record})}
    assert len(ids) == 1
