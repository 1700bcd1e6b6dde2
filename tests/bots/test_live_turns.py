"""House bots in live matches, with a real matchmaker and a real worker."""

import base64
import json
import secrets
import socket
import sys
from contextlib import suppress
from functools import partial
from types import SimpleNamespace

import pytest

import tachiai
from tachiai_bots import live_turns
from tachiai_bots.matchmaker import Matchmaker
from tachiai_shared.broker import LIVE_LISTS, celery_client, send_bot_turn
from tests.harness.parts import Serve, Worker, migrate
from tests.harness.redis_server import RedisServer
from tests.harness.waiting import PATIENCE, wait_until

QUEUE = LIVE_LISTS[1]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("live")
    database_url = f"sqlite:///{folder / 'tachiai.db'}"
    migrate(database_url)
    with (
        RedisServer() as redis,
        Serve("matchmaker", folder, redis_url=redis.url, database_url=database_url) as matchmaker,
    ):
        yield SimpleNamespace(redis=redis, url=matchmaker.url)


@pytest.fixture
def client(server):
    with tachiai.Client(server.url, patience=PATIENCE, headers={"X-Request-Id": "asked"}) as client:
        client.register(f"p-{secrets.token_hex(6)}")
        yield client
        for match in client.me()["matches"]:
            client.resign(match["id"])


@pytest.fixture
def matchmaker(server):
    return Matchmaker(server.url, PATIENCE)


def hand_over(client, id):
    """Play until the bot is to move."""
    match = client.match(id)
    while match["legal_actions"]:
        match = client.act(match, match["legal_actions"][0])
    return match


def bot_to_move(server, client, bot="random"):
    """A new match, and the task that the matchmaker sent for it."""
    match = hand_over(client, client.practice("face-to-face", bot)["id"])

    def next_task():
        if task := server.redis.client.rpop(QUEUE):
            (turn,), *_ = json.loads(base64.b64decode(json.loads(task)["body"]))
            return turn["match"] == match["id"] and turn
        return None

    return match, wait_until(next_task, "the bot's task")


def test_one_task_plays_a_whole_turn_and_a_second_delivery_nothing(server, client, matchmaker):
    match, turn = bot_to_move(server, client)
    live_turns.play_turn(matchmaker, turn)
    after = client.match(match["id"])
    assert after["version"] > match["version"]
    assert after["to_move"] != match["to_move"]
    live_turns.play_turn(matchmaker, turn)
    assert client.match(match["id"])["version"] == after["version"]


def test_a_delivery_that_is_overtaken_repeats_the_other_s_request(
    server, client, matchmaker, monkeypatch
):
    _, turn = bot_to_move(server, client)
    house_bot, contexts, posts = live_turns.house_bot, [], []

    def overtaken(view, legal_actions, context):
        contexts.append(context)
        monkeypatch.setattr(live_turns, "house_bot", house_bot)
        live_turns.play_turn(matchmaker, turn)
        return house_bot("random", "face-to-face")(view, legal_actions, context)

    def note(answer):
        if answer.request.method == "POST":
            posts.append((answer.request.content, answer.status_code))

    matchmaker._client.event_hooks["response"].append(note)
    monkeypatch.setattr(live_turns, "house_bot", lambda *_: overtaken)
    live_turns.play_turn(matchmaker, turn)
    assert posts[-1] == posts[0]
    assert posts[-1][1] == 200
    assert contexts[0].seconds_left is None


@pytest.mark.parametrize(
    "broken",
    [
        lambda *_: 1 / 0,
        lambda *_: {"type": "fly"},
        lambda *_: {"type": {"no JSON"}},
        lambda *_: {"type": "x" * 5_000_000},
        lambda *_: sys.exit(),
        lambda view, legal_actions, context: legal_actions.clear(),
    ],
)
def test_a_broken_bot_still_moves(server, client, matchmaker, monkeypatch, broken):
    match, turn = bot_to_move(server, client, "steady")
    monkeypatch.setattr(live_turns, "house_bot", lambda *_: broken)
    live_turns.play_turn(matchmaker, turn)
    assert client.match(match["id"])["to_move"] != match["to_move"]


@pytest.mark.slow
def test_a_game_that_raises_costs_a_house_bot_only_that_match(up_with_games):
    with tachiai.Client(up_with_games.url, patience=PATIENCE) as client:
        client.register(f"p-{secrets.token_hex(6)}")

        def has_ended(id):
            # The game raises under whichever seat opens its second hand.
            with suppress(tachiai.ApiError):
                hand_over(client, id)
            return client.match(id)["status"] != "live"

        for game, reason in (("brittle", "game_failed"), ("kuhn-poker", None)):
            id = client.practice(game, "steady")["id"]
            wait_until(partial(has_ended, id), "the match's end")
            assert client.match(id).get("abort_reason") == reason


@pytest.mark.slow
def test_the_bot_moves_after_each_of_five_restarts_of_redis(server, client, tmp_path):
    settings = {"redis_url": server.redis.url, "matchmaker_url": server.url}
    with Worker("live", tmp_path, **settings) as worker:
        id = client.practice("sumo", "steady")["id"]
        for _ in range(5):
            server.redis.restart()
            while (match := hand_over(client, id))["status"] != "live":
                id = client.practice("sumo", "steady")["id"]
            wait_until(
                lambda id=id, seen=match["version"]: client.match(id)["version"] > seen,
                "the bot's move",
            )
        assert worker.running


@pytest.mark.slow
def test_through_any_fault_a_worker_logs_json_with_the_request_s_id_and_no_token(
    redis_server, tmp_path
):
    turn = {"bot": "steady", "match": "m_1", "token": "seat-token", "seed": "bot-seed"}
    celery = celery_client(redis_server.url, PATIENCE)

    def send(request_id, expires=1000, **changes):
        send_bot_turn(celery, turn | changes | {"request_id": request_id}, expires)

    with socket.create_server(("127.0.0.1", 0)) as mute:
        mute.settimeout(PATIENCE)
        url = f"http://127.0.0.1:{mute.getsockname()[1]}"
        settings = {"redis_url": redis_server.url, "matchmaker_url": url, "log_level": "debug"}
        with Worker("live", tmp_path, **settings) as worker:
            send("expired", expires=-5)
            send("crashed", match="\n")
            send("unanswered")
            with mute.accept()[0]:
                redis_server.kill()
                wait_until(lambda: "Cannot connect" in worker.log(), "the worker to miss Redis")
            redis_server.start()
            wait_until(lambda: "unanswered" in worker.log(), "the task's log line")
            worker.family()[1].kill()
            wait_until(lambda: "SIGKILL" in worker.log(), "the worker to miss its process")
            log = worker.log()
    ids = {json.loads(line).get("request_id") for line in log.splitlines()}
    assert ids == {None, "crashed", "unanswered"}
    assert turn["token"] not in log
    assert turn["seed"] not in log
