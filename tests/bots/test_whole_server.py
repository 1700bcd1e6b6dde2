"""The bots service as a player meets it: behind `tachiai up`, with the matchmaker's tokens."""

import json
import secrets

import pytest

import tachiai
from tachiai_bots.api.players import Players
from tachiai_shared.http.problems import Problem
from tests.bots.simulating import untimed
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


@pytest.mark.parametrize("path", ["/v1/bots", "/v1/simulations"])
def test_a_bad_token_is_refused_also_where_none_is_needed(up, path):
    with tachiai.Client(up.url, "made-up") as client, pytest.raises(tachiai.ApiError) as refusal:
        client.request("GET", path)
    assert refusal.value.code == "unauthorized"


def test_with_no_matchmaker_a_token_is_neither_taken_nor_called_bad():
    with pytest.raises(Problem) as refusal:
        Players(f"http://127.0.0.1:{free_port()}").identify("a-token")
    assert refusal.value.code == "unavailable"
