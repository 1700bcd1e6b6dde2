"""Under a cap on memory, each abuse gets its answer, and a live match goes on beside it."""

import contextlib
import http.client
import json
import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import psutil
import pytest

import tachiai_web
from tachiai_operating.http_server import allow_many_connections
from tachiai_operating.http_worker import MOST_IDLE
from tachiai_shared.http.bodies import MAX_BODY_BYTES
from tests.harness.http_player import HttpPlayer
from tests.harness.up import Up
from tests.harness.waiting import PATIENCE, wait_until
from tests.system.costly_requests import content_type, costly_requests

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="caps another process's memory")
HEADROOM = 400 * 2**20


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """It trusts one proxy, so that each test can come from an address of its own."""
    with Up(tmp_path_factory.mktemp("limits"), trusted_proxies=1) as up:
        yield up


def http_workers(server):
    master = server.part("server")
    return [child for child in master.children() if child.cmdline() == master.cmdline()]


@pytest.fixture(autouse=True)
def worker(server):
    (process,) = http_workers(server)
    cap = process.memory_info().data + HEADROOM
    process.rlimit(psutil.RLIMIT_DATA, (cap, psutil.RLIM_INFINITY))
    yield process
    assert http_workers(server) == [process]
    assert "MemoryError" not in server.logs()["server"]


@pytest.fixture(scope="module")
def take_a_turn(server):
    """Two players take one action in their match, and start another when it ends."""
    players = [HttpPlayer(server.url), HttpPlayer(server.url)]

    def turns():
        while True:
            challenge = players[0].post("/v1/challenges", game="sumo")
            id = players[1].post(f"/v1/challenges/{challenge['id']}/accept")["match"]
            by_seat = {player.get(f"/v1/matches/{id}")["seat"]: player for player in players}
            match = players[0].get(f"/v1/matches/{id}")
            while match["status"] == "live":
                mover = by_seat[match["to_move"]]
                match = mover.act(mover.get(f"/v1/matches/{id}"))
                yield
            players[0].verified_record(match)

    return turns().__next__


def post(server, path, body, address):
    headers = {"Content-Type": content_type(body), "X-Forwarded-For": address}
    options = {"timeout": PATIENCE, "trust_env": False, "verify": False}
    return httpx.post(server.url + path, content=body, headers=headers, **options)


@pytest.mark.slow
def test_each_costly_request_gets_its_answer_while_a_match_goes_on(server, take_a_turn):
    with ThreadPoolExecutor(16) as pool:
        sent = {
            name: pool.submit(post, server, path, body, f"192.0.2.{number}")
            for number, (name, (path, body, _)) in enumerate(costly_requests().items())
        }
        take_a_turn()
        while not all(answer.done() for answer in sent.values()):
            take_a_turn()
    statuses = {name: answer.result().status_code for name, answer in sent.items()}
    assert statuses == {name: status for name, (_, _, status) in costly_requests().items()}


@pytest.mark.slow
def test_a_client_that_keeps_sending_costly_requests_is_limited_and_nobody_else_is(
    server, take_a_turn
):
    path, body, _ = costly_requests()["the longest game"]
    with ThreadPoolExecutor(90) as pool:
        answers = pool.map(lambda _: post(server, path, body, "192.0.2.100"), range(90))
    answer = max(answers, key=lambda answer: answer.status_code)
    assert (answer.status_code, answer.json()["code"]) == (429, "rate_limited")
    assert int(answer.headers["Retry-After"]) >= 1
    take_a_turn()
    assert post(server, "/v1/games/sumo/new", b"", "192.0.2.101").status_code == 200


@pytest.mark.slow
def test_hundreds_of_large_bodies_that_never_finish_do_not_fill_the_memory(server, take_a_turn):
    head = (
        f"POST /v1/games/sumo/apply HTTP/1.1\r\nHost: tachiai\r\nX-Forwarded-For: 192.0.2.102\r\n"
        f"Content-Length: {MAX_BODY_BYTES}\r\n\r\n"
    ).encode()
    with contextlib.ExitStack() as stack:
        clients = []
        for _ in range(HEADROOM // MAX_BODY_BYTES + 50):
            client = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            client.settimeout(PATIENCE)
            with contextlib.suppress(ConnectionError):
                client.sendall(head + b" " * (MAX_BODY_BYTES - 1))
            clients.append(client)
        for _ in range(5):
            take_a_turn()

        def heard(status):
            return list(map(status_line, clients)).count(b"HTTP/1.1 %d" % status)

        wait_until(lambda: heard(429) > len(clients) / 2, "most of them to be refused")
        assert not heard(500)


def status_line(client):
    client.setblocking(False)
    with contextlib.suppress(BlockingIOError, ConnectionError):
        return client.recv(12, socket.MSG_PEEK)
    return None


@pytest.mark.slow
@pytest.mark.parametrize("sent", [b"", b"GET /"], ids=["silent", "slow"])
def test_idle_sockets_make_way_for_their_address_s_next_request(server, take_a_turn, worker, sent):
    def connect(start):
        address = ("127.0.0.1", server.port)
        client = stack.enter_context(socket.create_connection(address, PATIENCE, ("127.0.0.2", 0)))
        client.sendall(start)
        return client

    allow_many_connections()
    before = worker.num_fds()
    with contextlib.ExitStack() as stack:
        idle = [connect(sent) for _ in range(3 * MOST_IDLE)]
        newest = connect(b"GET /healthz HTTP/1.1\r\nHost: tachiai\r\n\r\n")
        assert newest.recv(12) == b"HTTP/1.1 200"
        take_a_turn()
        assert list(map(status_line, idle)).count(None) <= MOST_IDLE + 100
        assert worker.num_fds() < before + MOST_IDLE + 100


@pytest.mark.slow
def test_heavy_work_whose_client_has_gone_is_dropped_and_costs_its_address_no_check(server):
    def answered(status):
        route = 'route="/v1/games/<game>/rulesets/<name>"'
        found = re.search(
            rf'{route},status="{status}"}} (\d+)', player.send("GET", "/metrics").text
        )
        return int(found[1]) if found else 0

    player, address = HttpPlayer(server.url), "192.0.2.104"
    view = player.post("/v1/matches", game="sumo", bot="random")["view"]
    head = f"GET /v1/games/sumo/rulesets/standard?format=pdf HTTP/1.1\r\nX-Forwarded-For: {address}"
    for _ in range(200):
        with socket.create_connection(("127.0.0.1", server.port)) as client:
            client.sendall(f"{head}\r\nHost: tachiai\r\n\r\n".encode())
    check = json.dumps({"view": view, "actions": []}).encode()
    assert post(server, "/v1/games/sumo/check", check, address).status_code == 200
    wait_until(lambda: answered(200) + answered(429) == 200, "every request's end")
    assert answered(200) < 20


@pytest.mark.slow
def test_a_bot_that_plays_at_full_speed_meets_no_limit(server):
    def post(route, **body):
        headers = {"X-Forwarded-For": "192.0.2.103"}
        connection.request("POST", f"/v1/games/sumo/{route}", json.dumps(body), headers)
        answer = connection.getresponse()
        assert answer.status == 200
        return json.load(answer)

    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
        position = post("new")
        for _ in range(5000):
            state, actions = position["state"], position["legal_actions"][:1]
            position = post("apply", state=state, actions=actions) if actions else post("new")


@pytest.mark.slow
def test_a_class_a_busy_bot_and_a_designer_at_one_address_meet_no_limit(server):
    static = Path(tachiai_web.__file__).with_name("static")
    served = (it for it in static.rglob("*.*") if it.suffix != ".ts")
    files = [f"/static/{it.relative_to(static)}" for it in served]

    def pupil():
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", server.port)) as browser:
            for path in files:
                browser.request("GET", path, headers={"Accept-Encoding": "gzip"})
                assert (answer := browser.getresponse()).read()
                assert answer.status == 200
        player = HttpPlayer(server.url)
        id = player.post("/v1/matches", game="face-to-face", bot="random")["id"]
        match = player.await_turn(id)
        check = {"view": match["view"], "actions": match["legal_actions"][:1]}
        assert player.post("/v1/games/face-to-face/check", **check)["legal"]
        player.act(match, check["actions"])
        assert player.post(f"/v1/matches/{id}/resign")["status"] == "finished"

    def bot():
        player = HttpPlayer(server.url)
        ids = [player.post("/v1/matches", game="sumo", bot="random")["id"] for _ in range(50)]
        with ThreadPoolExecutor(50) as pool:
            list(pool.map(lambda id: player.act(player.await_turn(id)), ids))

    def designer():
        player = HttpPlayer(server.url)
        for _ in range(10):
            assert player.send("GET", "/v1/games/sumo/rulesets/standard?format=pdf").is_success

    with ThreadPoolExecutor(42) as pool:
        for job in [pool.submit(work) for work in (bot, designer, *[pupil] * 40)]:
            job.result()
