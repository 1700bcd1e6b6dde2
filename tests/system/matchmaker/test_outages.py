"""Processes and stores that die or stall. Nobody may lose an action, a match or a ticket."""

import select
import socket
import socketserver
import threading
import time
from contextlib import contextmanager
from functools import partial

import pytest

from tachiai_matchmaker.model.times import now_ms
from tachiai_matchmaker.stores.redis.scripts import key, sources
from tests.harness.parts import Serve
from tests.harness.postgres import PostgresServer
from tests.harness.waiting import wait_until
from tests.matchmaker.driving import challenge, mover_first, streamed_events, verified_record
from tests.system.matchmaker.cluster import client_of, metric, running_cluster, together

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def database():
    with PostgresServer() as server:
        yield server


@pytest.fixture(scope="module")
def module_cluster(database, tmp_path_factory):
    url = database.url.replace("+psycopg", "")
    with running_cluster(url, tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@contextmanager
def outage(cluster, server, fault):
    getattr(server, fault)()
    try:
        yield
    finally:
        server.resume() if fault == "pause" else server.start()
        for process in cluster.processes:
            process.wait_ready()


def refused_within_two_seconds(visitor, path):
    """A loaded machine can delay any one answer, so it has several tries."""

    def is_quick():
        started = time.monotonic()
        answer = visitor.send_once("GET", path)
        assert (answer.status_code, answer.headers["Retry-After"]) == (503, "1")
        return time.monotonic() - started < 2

    wait_until(is_quick, "a quick refusal")


def down(cluster):
    return [
        name
        for name, state in cluster.clients[0].get("/readyz").json()["checks"].items()
        if state != "ok"
    ]


def test_a_long_outage_right_after_an_action_costs_nothing(cluster):
    *players, queuer = cluster.players(3)
    id, ticket = challenge(*players, clock={"initial": 60}), queuer.queue()
    mover, _ = mover_first(id, *players)
    acted = mover.act(mover.match(id))
    for server in (*cluster.processes, cluster.store):
        server.kill()
    cluster.store.start()
    cluster.redis.hincrby(key("time"), "ticked_at", -3_600_000)  # They stay down for an hour.
    stopped_at, restarted = float(cluster.redis.hget(key("time"), "now")), now_ms()
    for process in cluster.processes:
        process.start(wait=False)
    wait_until(lambda: float(cluster.redis.hget(key("time"), "held_until")) > restarted + 10_000)

    assert float(cluster.redis.hget(key("time"), "now")) - stopped_at < 30_000
    assert mover.match(id) | {"clock": None} == acted | {"clock": None}
    assert queuer.ticket(ticket)["status"] == "waiting"
    cluster.processes[1].wait_ready()


class LosingAnswers(socketserver.BaseRequestHandler):
    """Stands before Redis, which carries a marked command out but seems to stall over it."""

    def handle(self):
        with socket.create_connection(("127.0.0.1", self.server.redis_port)) as redis:
            stalled = False
            while True:
                (source, *_), _, _ = select.select([self.request, redis], [], [])
                if not (data := source.recv(1 << 16)):
                    return
                if source is self.request:
                    stalled = stalled or any(mark in data for mark in self.server.marks)
                    redis.sendall(data)
                elif not stalled:
                    self.request.sendall(data)


@pytest.fixture
def stalling(cluster, tmp_path):
    """A third matchmaker's client, and the scripts whose answers never reach that matchmaker."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), LosingAnswers) as proxy:
        proxy.daemon_threads, proxy.redis_port, proxy.marks = True, cluster.store.port, []
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        stores = {
            "redis_url": f"redis://127.0.0.1:{proxy.server_address[1]}/0",
            "database_url": cluster.context.settings.database_url,
        }
        with Serve("matchmaker", tmp_path, **stores) as process, client_of(process) as http:
            yield http, proxy.marks
        proxy.shutdown()


def test_a_write_sent_again_after_redis_stalled_over_it_has_one_effect(cluster, stalling):
    (http, marks), players = stalling, cluster.players()
    id = challenge(*players, "face-to-face")
    mover, other = mover_first(id, *players)
    action = {"version": 1, "actions": mover.match(id)["legal_actions"][:1]}
    writes = [
        (mover, f"/v1/matches/{id}/actions", action),
        # Not the other's, whose practice match would cancel it.
        (mover, "/v1/tickets", {"game": "sumo", "bot_after": None}),
        (other, "/v1/matches", {"game": "sumo", "bot": "random"}),
        (other, "/v1/challenges", {"game": "sumo"}),
    ]
    for name in ("match_act", "ticket_join", "match_start", "challenge_open"):
        marks.append(cluster.redis.script_load(sources()[name]).encode())

    def effects():
        me = other.get("/v1/me")
        return (
            mover.match(id)["version"],
            len(me["matches"]),
            len(me["challenges"]),
            bool(mover.get("/v1/me")["ticket"]),
        )

    def stall(player, path, body):
        return player.at(http).send_once("POST", path, body, **{"Idempotency-Key": "k"})

    def all_took_effect_unanswered():
        answers = together(*(partial(stall, *write) for write in writes))
        assert answers[1].status_code == 503
        return effects() == (2, 2, 1, True)

    wait_until(all_took_effect_unanswered)
    marks.clear()
    for player, path, body in writes:
        player.at(http).post(path, body, 200, key="k")
    assert effects() == (2, 2, 1, True)


@pytest.mark.parametrize("fault", ["kill", "pause"])
def test_without_redis_all_is_refused_quickly_and_then_goes_on(cluster, fault):
    players = cluster.players()
    id = challenge(*players)
    mover, other = mover_first(id, *players)
    match = mover.match(id)
    with outage(cluster, cluster.store, fault):
        together(
            partial(refused_within_two_seconds, mover, f"/v1/matches/{id}"),
            partial(refused_within_two_seconds, other, "/v1/me?wait=30"),
            partial(wait_until, lambda: down(cluster) == ["redis"]),
        )
        assert cluster.clients[0].get("/healthz").status_code == 200
    with other.stream(id) as stream:
        mover.act(match)
        assert any(event["version"] == 2 for event in streamed_events(stream))


@pytest.mark.parametrize("fault", ["stop", "pause"])
def test_without_the_database_play_goes_on_and_is_settled_later(cluster, database, fault):
    players = cluster.players()
    id = cluster.rated_match(*players)
    mover, other = mover_first(id, *players)

    def has_stopped_ticking():
        return float(cluster.redis.hget(key("time"), "ticked_at")) < now_ms() - 1000

    with outage(cluster, database, fault):
        together(
            partial(refused_within_two_seconds, mover, "/v1/leaderboards/sumo"),
            partial(wait_until, lambda: down(cluster) == ["database"]),
            partial(wait_until, has_stopped_ticking),
        )
        mover.act(mover.match(id))
        assert [one["rating_change"] for one in other.resign(id)["players"]] == [None, None]
        assert len(verified_record(mover, id)["actions"]) == 1
        assert metric(cluster.clients[0], "tachiai_unsettled_matches") >= 1
        assert metric(cluster.clients[1], "tachiai_settling_lag_seconds") > 0
    wait_until(lambda: mover.rating()["rating"] == 1662, "the match to be settled")


def test_if_redis_loses_its_data_only_live_matches_are_lost(cluster):
    ada, bob = cluster.players()
    settled = bob.resign(cluster.rated_match(ada, bob))["id"]
    wait_until(lambda: ada.rating()["games"] == 1)
    lost = cluster.rated_match(ada, bob)
    cluster.store.lose_data()
    ada.get(f"/v1/matches/{lost}", "not_found")
    assert verified_record(ada, settled)["result"]["reason"] == "resigned"
    assert ada.rating()["rating"] == 1662
    assert ada.match(challenge(ada, bob))["status"] == "live"
