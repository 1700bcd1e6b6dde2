"""`tachiai up`, as a client that knows only HTTP finds it."""

import base64
import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
import redis

from tests.harness.http_player import HttpPlayer
from tests.harness.up import Up
from tests.harness.waiting import wait_until

GAMES = ["face-to-face", "sumo"]


@pytest.fixture(scope="module")
def up(tmp_path_factory):
    """With its own queues, and logging all that it can."""
    with Up(tmp_path_factory.mktemp("up"), log_level="debug") as server:
        yield server


def entries(log):
    return [json.loads(line) for line in log.splitlines(keepends=True) if line.endswith("\n")]


def test_one_port_has_the_page_and_one_reference_for_all_three_apis(up):
    with httpx.Client(base_url=up.url, timeout=60) as http:
        assert "<html" in http.get("/").text
        assert http.get("/docs").status_code == 200
        paths = http.get("/openapi.json").json()["paths"]
    assert {"/v1/games", "/v1/tickets", "/v1/simulations"} <= set(paths)


@pytest.mark.parametrize("game", GAMES)
def test_two_clients_queue_and_play_a_whole_match(up, game):
    players = [HttpPlayer(up.url), HttpPlayer(up.url)]
    with ThreadPoolExecutor(2) as pool:
        mine, theirs = pool.map(lambda each: each.play(each.queue(game, bot_after=None)), players)
    assert mine["id"] == theirs["id"]
    assert {mine["seat"], theirs["seat"]} == {0, 1}
    assert players[0].verified_record(mine) == players[1].verified_record(theirs)
    wait_until(lambda: players[0].get("/v1/me")["ratings"].get(game, {}).get("games") == 1)


@pytest.mark.parametrize("game", GAMES)
def test_a_client_queues_and_plays_a_whole_match_against_a_house_bot(up, game):
    player = HttpPlayer(up.url)
    match = player.play(player.queue(game, bot_after=0))
    assert match["players"][1 - match["seat"]]["bot"]
    player.verified_record(match)


def test_a_requests_id_follows_into_the_workers(up):
    player = HttpPlayer(up.url)
    player.http.headers["X-Request-Id"] = "follow-me"
    match = player.play(player.post("/v1/matches", game="sumo", bot="random")["id"])
    player.post("/v1/simulations", kind="duel", game="sumo", bots=["random", "random"], games=2)

    def marked(part):
        return [each for each in entries(up.logs()[part]) if each.get("request_id") == "follow-me"]

    # The live worker passes it on in the bot's own requests.
    posted = [each for each in marked("server") if each.get("route", "").endswith("/actions")]
    assert len(posted) > len(player.accepted[match["id"]])
    wait_until(lambda: marked("simulation-worker"), "the id in the worker's log")


def test_no_token_or_secret_reaches_a_log(up):
    player = HttpPlayer(up.url)
    spare = player.post("/v1/me/tokens", label="spare")["token"]
    player.send("GET", f"/v1/me?token={spare}")
    player.send("GET", f"/v1/players/{spare}")
    player.send("GET", "/v1/me", headers={"Authorization": f"Bearer {spare}x"})
    player.send("POST", "/v1/simulations", {spare: spare})
    with redis.Redis.from_url(up.redis_url).monitor() as monitor:
        player.play(player.post("/v1/matches", game="face-to-face", bot="greedy")["id"])
        seat_token = token_in_next_task(monitor)
    written = "".join([up.log(), *up.logs().values()])
    assert '"route":"/v1/me/tokens"' in written
    for secret in (player.token, spare, seat_token, up.secret):
        assert secret not in written


def token_in_next_task(monitor):
    for seen in monitor.listen():
        if found := re.match(r'LPUSH \S*live\S* .*"body": "([^"]+)"', seen["command"]):
            [turn], *_ = json.loads(base64.b64decode(found[1]))
            return turn["token"]
    raise AssertionError


def test_the_operators_page_lists_every_metric(up):
    player = HttpPlayer(up.url)
    player.play(player.queue("face-to-face", bot_after=0))
    page = (Path(__file__).parents[2] / "docs" / "operating.md").read_text()
    listed = set(re.findall(r"^\| `(tachiai_\w+)` \| (\w+)", page, re.MULTILINE))

    def served():
        return set(re.findall(r"# TYPE (tachiai_\w+) (\w+)", player.send("GET", "/metrics").text))

    wait_until(lambda: listed <= served(), "every listed metric")
    assert served() == listed


def test_the_metrics_are_hidden_from_a_forwarded_request(up):
    forwarded = {"X-Forwarded-For": "192.0.2.1"}
    assert HttpPlayer(up.url).send("GET", "/metrics", headers=forwarded).status_code == 404


def test_every_part_of_ours_logs_json_and_the_terminal_stays_quiet(up):
    logs = up.logs()
    for part in set(logs) - {"redis"}:
        assert all("event" in entry for entry in entries(logs[part]))
    assert up.output().endswith("Ctrl-C stops it.\n")
    assert up.output().startswith("tachiai is ready.") or "Fetching Redis" in up.output()
