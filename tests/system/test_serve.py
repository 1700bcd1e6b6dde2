"""`tachiai serve`, met over real sockets."""

import contextlib
import json
import signal
import socket
import subprocess
import sys
import threading
from pathlib import Path

import httpx
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.harness.parts import Serve, run_tachiai
from tests.harness.process import is_running
from tests.harness.waiting import PATIENCE, wait_until

POST = b"POST /v1/games/face-to-face/new HTTP/1.1\r\nHost: x\r\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Serve("rules-api", tmp_path_factory.mktemp("serve"), secret=None) as server:
        yield server


def get(server, path):
    return httpx.get(server.url + path, timeout=PATIENCE)


def connect(server, data=b""):
    connection = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
    connection.sendall(data)
    return connection


def last_answer(connection):
    """The status and body of an answer after which the server closes."""
    with connection, connection.makefile("rb") as stream:
        head, _, body = stream.read().partition(b"\r\n\r\n")
    return int(head.split()[1]), json.loads(body)


def test_the_rules_api_serves_games_and_the_page_with_no_settings(server):
    assert {game["id"] for game in get(server, "/v1/games").json()["items"]} >= {"face-to-face"}
    assert get(server, "/").headers["content-type"].startswith("text/html")
    assert "/v1/tickets" not in get(server, "/openapi.json").json()["paths"]


def test_slow_clients_hold_up_no_one(server):
    starts = [b"", b"GET /v1/ga", POST + b"Content-Length: 100\r\n\r\n{"]
    with contextlib.ExitStack() as stack:
        slow = [stack.enter_context(connect(server, start)) for start in starts * 20]
        assert get(server, "/v1/games").status_code == 200
        slow[-1].sendall(b" " * 98 + b"}")
        assert slow[-1].recv(12) == b"HTTP/1.1 200"


@pytest.mark.parametrize(
    ("header", "piece"),
    [
        (b"Transfer-Encoding: chunked", b"1000\r\n" + b" " * 4096 + b"\r\n"),
        (b"Content-Length: 999999999999", b" " * 4096),
    ],
    ids=["chunked", "declared"],
)
def test_an_endless_body_is_refused_and_cut_off(server, header, piece):
    def pour():
        with contextlib.suppress(ConnectionError):
            while True:
                connection.sendall(piece)

    with connect(server, POST + header + b"\r\n\r\n") as connection:
        pouring = threading.Thread(target=pour, daemon=True)
        pouring.start()
        assert connection.recv(12) == b"HTTP/1.1 413"
        assert get(server, "/v1/games").status_code == 200
        pouring.join(PATIENCE)
        assert not pouring.is_alive()


def test_a_body_that_stalls_gets_408(tmp_path):
    server = Serve("rules-api", tmp_path)
    impatient = (
        "from tachiai_operating import http_worker; http_worker.PATIENCE = 1;"
        "from tachiai_cli.main import main; main()"
    )
    server.command[1:3] = ["-c", impatient]
    with server:
        status, problem = last_answer(connect(server, POST + b"Content-Length: 100\r\n\r\n{"))
    assert (status, problem["code"]) == (408, "too_slow")


@pytest.mark.parametrize(
    ("request_head", "status"),
    [
        (b"GET /?token=hush hush HTTP/1.1\r\n", 400),
        (b"GET / HTTP/1.1\r\nHost: x\r\nAuthorization Bearer hush\r\n", 400),
        (b"GET /" + b"hush" * 2000 + b" HTTP/1.1\r\nHost: x\r\n", 414),
        (b"GET / HTTP/1.1\r\nHost: x\r\nAuthorization: " + b"hush" * 3000 + b"\r\n", 431),
        (b"GET / HTTP/1.1\r\nHost: x\r\n" + (b"Cookie: " + b"hush" * 2000 + b"\r\n") * 6, 431),
    ],
    ids=["line", "header", "long-url", "long-header", "long-head"],
)
def test_broken_http_gets_a_problem_and_is_not_copied_to_the_log(server, request_head, status):
    answered, problem = last_answer(connect(server, request_head + b"\r\n"))
    assert (answered, problem["status"], problem["code"]) == (status, status, "bad_request")
    assert "hush" not in server.log()


def test_every_line_of_the_log_is_json(server):
    get(server, "/v1/games")
    assert all("event" in json.loads(line) for line in server.log().splitlines())


def test_a_port_in_use_gets_one_line(server):
    done = run_tachiai("serve", "rules-api", "--port", server.port)
    assert done.returncode == 2
    assert done.stderr == f"tachiai: Port {server.port} is in use. Choose another with --port.\n"


@pytest.mark.parametrize(
    ("arguments", "settings", "cause"),
    [
        ("serve matchmaker", {}, "TACHIAI_SECRET is not set"),
        ("serve matchmaker", {"secret": "hunter2"}, "TACHIAI_SECRET is too weak"),
        ("serve bots", {}, "TACHIAI_REDIS_URL is not set"),
        ("worker --queues lve", {}, "no queue 'lve'"),
        ("migrate", {"database_url": "sqlite:////no/such/folder/x.db"}, "unable to open"),
    ],
)
def test_a_part_that_cannot_start_says_why_in_one_line(arguments, settings, cause):
    done = run_tachiai(*arguments.split(), **settings)
    assert done.returncode != 0
    [line] = done.stderr.splitlines()
    assert cause in line


def test_nothing_that_gevent_must_patch_first_is_loaded_before_the_workers():
    script = "import sys, tachiai_cli.main, tachiai_cli.commands.serve; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    late = {"celery", "flask", "httpx", "prometheus_client", "psycopg", "redis", "sqlalchemy"}
    assert not late & set(loaded)


def test_metrics_add_up_across_workers_living_and_dead(tmp_path):
    def counted():
        families = text_string_to_metric_families(get(server, "/metrics").text)
        return sum(
            sample.value
            for family in families
            for sample in family.samples
            if sample.name == "tachiai_http_requests_total"
            and sample.labels["route"] == "/v1/games"
        )

    with Serve("rules-api", tmp_path, workers=2) as server:
        workers = wait_until(lambda: len(found := server.family()[1:]) == 2 and found)
        for paused in workers:  # So that the other must answer.
            paused.suspend()
            wait_until(lambda paused=paused: paused.status() == psutil.STATUS_STOPPED)
            for _ in range(3):
                get(server, "/v1/games")
            paused.resume()
        assert counted() == 6
        workers[0].kill()
        wait_until(lambda: not is_running(workers[0]))
        assert counted() == 6


def test_sigterm_finishes_the_request_in_hand_and_drops_idle_connections(tmp_path):
    with Serve("rules-api", tmp_path) as server, connect(server) as idle:
        busy = connect(server, POST + b"Expect: 100-continue\r\nContent-Length: 2\r\n\r\n")
        assert busy.recv(100).startswith(b"HTTP/1.1 100")
        counters = {
            Path(mapped.path).parent
            for mapped in server.family()[1].memory_maps()
            if "tachiai-counters-" in mapped.path
        }
        server.popen.send_signal(signal.SIGTERM)
        assert idle.recv(1) == b""
        busy.sendall(b"{}")
        assert last_answer(busy)[0] == 200
        assert server.popen.wait(PATIENCE) == 0
    assert [folder.exists() for folder in counters] == [False]
