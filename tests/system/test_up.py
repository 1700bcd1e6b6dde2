"""How `tachiai up` starts, keeps its parts running, and ends."""

import contextlib
import http.client
import os
import signal
import socket
import stat
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from tachiai_operating import spare_core
from tachiai_operating.celery_parts import SIMULATION_NICENESS
from tests.harness.http_player import HttpPlayer
from tests.harness.parts import SECRET, run_tachiai
from tests.harness.ports import free_port
from tests.harness.process import is_running
from tests.harness.up import PARTS, Up
from tests.harness.waiting import PATIENCE, wait_until

CORES = tuple(psutil.Process().cpu_affinity()) if psutil.LINUX else ()


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """In a folder too long for a socket, with an odd name, and a file that could shadow ours."""
    folder = tmp_path_factory.mktemp("up") / ("Zoë's 100% long? folder." * 5)
    folder.mkdir()
    (folder / "structlog.py").write_text("raise SystemExit('shadowed')")
    with Up(folder, program=[sys.executable, "-P", "-m", "tachiai_cli"]) as server:
        yield server


@pytest.fixture
def up(installed):
    return installed if installed.running else installed.start()


def start_bot_match(player):
    match = player.post("/v1/matches", game="face-to-face", bot="greedy")
    return player.act(player.await_turn(match["id"]))


def all_gone(processes):
    wait_until(lambda: not any(map(is_running, processes)), "every process to end")


def test_only_its_port_is_open_and_only_its_user_can_read_its_data(up):
    listening = {
        connection.laddr
        for process in up.family()
        for connection in process.net_connections()
        if connection.status == psutil.CONN_LISTEN
    }
    assert listening == {("127.0.0.1", up.port)}
    assert (up.data / "tachiai.db").exists()
    assert stat.S_IMODE(up.data.stat().st_mode) == 0o700
    assert stat.S_IMODE((up.data / "secret").stat().st_mode) == 0o600


@pytest.mark.parametrize("worker", ["simulation-worker", "hosted-worker"])
def test_simulations_and_hosted_bots_run_at_low_priority_and_house_bots_do_not(up, worker):
    def niceness(name):
        return max(child.nice() for child in up.part(name).children())

    normal = psutil.Process(up.pid).nice()
    wait_until(lambda: niceness(worker) == min(19, normal + SIMULATION_NICENESS))
    assert niceness("live-worker") == normal


@pytest.mark.skipif(len(CORES) < 2, reason="There is no core to spare.")
def test_simulations_keep_off_one_core_while_moves_are_made(up):
    def cores(name):
        return {tuple(child.cpu_affinity()) for child in up.part(name).children()}

    start_bot_match(HttpPlayer(up.url))
    wait_until(lambda: cores("simulation-worker") == {CORES[1:]}, "a core to be spared")
    wait_until(lambda: cores("hosted-worker") == {CORES[1:]}, "hosted bots to spare it too")
    assert cores("live-worker") == {CORES}


@pytest.mark.skipif(len(CORES) < 2, reason="There is no core to spare.")
def test_simulations_get_the_core_back_when_play_is_over(tmp_path, monkeypatch):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as worker:
        last_move = tmp_path / "last-move"
        spare = spare_core.SpareCore(SimpleNamespace(pid=worker.pid, status=None), last_move)

        def cores_after(move=None):
            if move:
                os.utime(last_move, (move, move))
            spare.adjust()
            return tuple(psutil.Process(worker.pid).cpu_affinity())

        assert (cores_after(), cores_after(move=1)) == (CORES, CORES[1:])
        monkeypatch.setattr(spare_core, "QUIET_AFTER", 0)
        assert cores_after(move=2) == CORES


def test_a_second_up_on_the_same_data_gets_one_line(up):
    done = run_tachiai("up", "--data", up.data, "--port", free_port())
    [line] = done.stderr.splitlines()
    assert (done.returncode, "already running" in line) == (2, True)
    assert HttpPlayer(up.url).get("/readyz")["status"] == "ok"


@pytest.mark.slow
def test_parts_that_die_are_restarted_and_the_match_goes_on(up):
    player = HttpPlayer(up.url)
    match = start_bot_match(player)
    parts = [up.part(name) for name in PARTS]
    families = [member for part in parts for member in (part, *part.children())]
    for part in parts:
        part.kill()
    all_gone(families)
    player.verified_record(player.play(match["id"]))
    for name in PARTS:
        assert up.part(name) not in parts
        assert f"Restarting {name}," in up.output()


@pytest.mark.slow
def test_a_start_after_kill_9_works_and_keeps_the_match(up):
    player = HttpPlayer(up.url)
    match, secret, family = start_bot_match(player), up.secret, up.family()
    up.stop(signal.SIGKILL)
    up.start()
    assert not any(map(is_running, family))
    assert up.secret == secret
    player.verified_record(player.play(match["id"]))


def test_ctrl_c_answers_waiting_requests_and_leaves_no_process(up):
    player = HttpPlayer(up.url)
    version, family = player.get("/v1/me")["version"], up.family()
    # On a connection that the server has already taken, and sent before the signal.
    waiting = http.client.HTTPConnection("127.0.0.1", up.port)
    waiting.request("GET", "/healthz")
    waiting.getresponse().read()
    headers = {"Authorization": f"Bearer {player.token}"}
    waiting.request("GET", f"/v1/me?after={version}&wait=30", headers=headers)
    player.get("/v1/me")
    os.killpg(up.pid, signal.SIGINT)  # As a terminal sends it.
    assert waiting.getresponse().status == 200
    assert up.popen.wait(PATIENCE) == 0
    all_gone(family)
    assert "Traceback" not in up.output()


@pytest.mark.parametrize("signum", [signal.SIGTERM, signal.SIGHUP], ids=lambda each: each.name)
def test_a_signal_while_it_starts_leaves_no_process(tmp_path, signum):
    up = Up(tmp_path)
    with contextlib.closing(up.start(wait=False)):
        up.part("redis" if signum == signal.SIGHUP else "beat")
        family = up.family()
        assert up.stop(signum) == 0
        all_gone(family)


@pytest.mark.slow
def test_it_uses_the_stores_and_the_secret_that_the_settings_name(tmp_path, redis_server):
    database = tmp_path / "elsewhere.db"
    given = {"redis_url": redis_server.tcp_url, "database_url": f"sqlite:///{database}"}
    with Up(tmp_path, secret=SECRET, **given) as up:
        player = HttpPlayer(up.url)
        match = start_bot_match(player)
        assert redis_server.client.keys(f"*{match['id']}*")
        family = up.family()
        assert up.stop() == 0
        all_gone(family)
    assert database.exists()
    assert not {"secret", "tachiai.db", "redis.log"} & {path.name for path in up.data.rglob("*")}
    assert redis_server.running


def test_a_port_in_use_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = run_tachiai("up", "--data", tmp_path, "--port", port)
    assert done.returncode == 2
    assert done.stderr == f"tachiai: Port {port} is in use. Choose another with --port.\n"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"secret": "hunter2"}, "TACHIAI_SECRET is too weak"),
        ({"redis_url": "unix:///no/such/socket"}, "Cannot use TACHIAI_REDIS_URL"),
        ({"database_url": "mysql://x"}, "TACHIAI_DATABASE_URL must look like"),
    ],
)
def test_a_wrong_setting_gets_one_line(tmp_path, settings, cause):
    done = run_tachiai("up", "--data", tmp_path, "--port", 0, **settings)
    assert done.returncode != 0
    assert cause in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr
