import json
import os
import pty
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tachiai_lab.duel.plan import duel_plan
from tachiai_shared.games.records import replay
from tachiai_shared.games.registry import GAMES
from tests.harness.parts import TACHIAI, run_tachiai
from tests.harness.waiting import PATIENCE, wait_until
from tests.lab.runs import report_of, untimed

UNRULY = """
import ctypes, gc, os, random, sys
print("noise at import")
calls = 0

def choose(view, legal_actions):
    global calls
    calls += 1
    ctypes.CDLL(None).dprintf(1, b"noise from C\\n")
    assert sys.stdin.read() == ""
    assert view["players"][1 - view["seat"]]["hand"] is None
    assert "hush" not in repr([view, sys.argv, sys.orig_argv, os.environ])
    if calls == 1:
        assert not any(type(thing).__name__ == "SumoState" for thing in gc.get_objects())
    choice = legal_actions[(calls + random.randrange(9)) % len(legal_actions)]
    view.clear()
    legal_actions.clear()
    return choice
"""
HANGING = """
import ctypes, pathlib

def choose(view, legal_actions):
    pathlib.Path(__file__).with_name("hanging").touch()
    ctypes.PyDLL(None).sleep(600)
"""


def evaluate(*arguments):
    return run_tachiai("eval", "--game", "sumo", "--move-time", PATIENCE, *arguments)


def bot(folder, source):
    folder.mkdir(exist_ok=True)
    (folder / "bot.py").write_text(source)
    return f"{folder}/bot.py:choose"


def test_an_sprt_that_passes_exits_with_0_and_keeps_just_the_games_that_count(tmp_path):
    done = evaluate(
        *("greedy", "random", "--sprt", 0, 200, "--games", 64, "--seed", "s", "--jobs", 2),
        *("--records", tmp_path / "games", "--out", tmp_path / "duel.html", "--json"),
    )
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    plan = duel_plan("sumo", ["greedy", "random"], games=64, seed="s", sprt=(0, 200))
    assert untimed(report) == untimed(report_of(plan))
    records = [json.loads(path.read_text()) for path in (tmp_path / "games").iterdir()]
    assert len(records) == report["games"] < 64
    assert all(replay(GAMES["sumo"], record).verified for record in records)
    assert "<bdi>greedy</bdi> is stronger" in (tmp_path / "duel.html").read_text()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("--sprt", 0, 200), "H0 accepted"),
        (("--sprt", -5, 5, "--games", 4), "undecided"),
        (("--fail-under", 0.5, "--games", 20), "is under 0.5"),
    ],
)
def test_a_bot_that_does_not_pass_exits_with_1(arguments, said):
    done = evaluate("random", "greedy", "--seed", "s", "--jobs", 1, *arguments)
    assert done.returncode == 1
    assert said in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("gone:choose", "random", "--jobs", 1), "No module named 'gone'"),
        (("greedy", "random", "--sprt", 5, 0), "ELO0 below ELO1"),
        (("greedy", "random", "--fail-under", 55), "from 0 to 1"),
        (("greedy", "random", "--move-time", "nan"), "--move-time"),
        (("greedy", "random", "--records", __file__), "Cannot write records"),
    ],
)
def test_bad_input_exits_with_2_and_one_line(arguments, said):
    done = evaluate(*arguments, "--json")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert said in done.stderr


def test_an_unruly_bot_spoils_nothing_and_gets_the_same_report_for_any_jobs(tmp_path):
    spec = bot(tmp_path, UNRULY)
    runs = [
        evaluate(spec, "random", "--games", 8, "--seed", "hush", "--jobs", jobs, "--json")
        for jobs in (1, 2)
    ]
    one, other = (untimed(json.loads(done.stdout)) for done in runs)
    assert one == other
    assert one["first_fault"] is None
    assert "noise at import" in runs[0].stderr
    assert "noise from C" in runs[0].stderr


def test_two_versions_of_a_bot_each_import_their_own_modules(tmp_path):
    source = "def choose(view, legal):\n    import tactics\n    return legal[tactics.PLACE]\n"
    specs = [bot(tmp_path / version, source) for version in ("new", "old")]
    (tmp_path / "new" / "tactics.py").write_text("PLACE = 0")
    (tmp_path / "old" / "tactics.py").write_text("PLACE = 999")
    done = evaluate(*specs, "--games", 4, "--jobs", 1, "--json")
    assert (done.returncode, json.loads(done.stdout)["forfeits"]) == (0, [0, 4])
    assert done.stderr.count("forfeits game") == 1
    assert 'old/bot.py", line 3, in choose' in done.stderr


def test_a_bot_that_hangs_forfeits_and_the_run_ends(tmp_path):
    done = evaluate(bot(tmp_path, HANGING), "random", "--games", 2, "--move-time", 0.1, "--json")
    report = json.loads(done.stdout)
    assert (report["forfeits"], report["first_fault"]["kind"]) == ([2, 0], "overran")


#: Its engine is slow once, and that late answer would be taken for the next question's.
WITH_AN_ENGINE = """
import pathlib, select, subprocess, sys
engine = subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
once = pathlib.Path(__file__).with_name("once")

def choose(view, legal_actions):
    asked = b"%d\\n" % (len(legal_actions) - 1)
    engine.stdin.write(asked)
    if not once.exists():
        once.touch()
        raise TimeoutError("The engine is late")
    assert engine.stdout.readline() == asked
    return legal_actions[int(asked)]
"""


def test_a_child_that_is_late_once_costs_one_game_and_the_summary_says_how(tmp_path):
    done = evaluate(bot(tmp_path, WITH_AN_ENGINE), "random", "--games", 6, "--jobs", 1)
    assert f"1 by {tmp_path}/bot.py:choose (1 raised), 0 by random" in done.stdout


#: During its first decision it stops the referee, as Ctrl-Z would, and then itself.
STALLING = """
import os, pathlib, psutil, signal, subprocess
once = pathlib.Path(__file__).with_name("once")

def choose(view, legal_actions):
    if not once.exists():
        once.touch()
        referee = psutil.Process(os.getsid(0)).ppid()
        both = f"{referee} {os.getpid()}"
        wake = f"kill -CONT {referee}; sleep 0.05; kill -CONT {both}"
        subprocess.run(["sh", "-c", f"kill -STOP {both}; sleep 3; {wake}"])
    return legal_actions[0]
"""


def test_the_referees_own_stall_is_not_charged_to_the_bot(tmp_path):
    done = evaluate(bot(tmp_path, STALLING), "random", "--games", 2, "--move-time", 2, "--json")
    assert (tmp_path / "once").exists()
    assert json.loads(done.stdout)["forfeits"] == [0, 0]


@pytest.mark.parametrize(
    ("broken", "arguments", "status"),
    [
        ("a closed pipe", ("greedy", "random"), 3),
        ("a full disk", ("random", "greedy", "--fail-under", "1"), 3),
        ("a closed pipe", ("greedy", "nobody"), 2),
    ],
)
def test_a_failed_output_never_looks_like_a_verdict(tmp_path, broken, arguments, status):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe, Path("/dev/full").open("w") as full:
        output = pipe if broken == "a closed pipe" else full
        command = [*TACHIAI, "eval", *arguments, "--game=sumo", "--games=2", "--jobs=1"]
        assert subprocess.run(command, stdout=output, stderr=output).returncode == status


def alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(("how", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_run_that_is_stopped_leaves_no_process(tmp_path, how, status):
    arguments = [bot(tmp_path, HANGING), "random", "--game=sumo", "--move-time=600", "--jobs=1"]
    # A job that a shell starts in the background inherits an order to ignore Ctrl-C.
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    run = subprocess.Popen(
        [*TACHIAI, "eval", *arguments], stderr=subprocess.PIPE, start_new_session=True
    )
    signal.signal(signal.SIGINT, usual)
    try:
        wait_until((tmp_path / "hanging").exists)
        family = psutil.Process(run.pid).children(recursive=True)
        (os.killpg if how == signal.SIGINT else os.kill)(run.pid, how)
        _, errors = run.communicate(timeout=PATIENCE)
    finally:
        run.kill()
    assert (run.returncode, b"Traceback" in errors) == (status, False)
    assert len(family) >= 3
    wait_until(lambda: not any(map(alive, family)))


def test_ctrl_c_exits_with_130_though_it_has_also_ended_the_reader_of_the_output(tmp_path):
    command = [*TACHIAI, "eval", "greedy", "random", "--game=sumo", "--games=999999", "--jobs=1"]
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    run = subprocess.Popen(
        [*command, f"--records={tmp_path}"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    signal.signal(signal.SIGINT, usual)
    try:
        wait_until(lambda: any(tmp_path.iterdir()))
        run.stdout.close()
        run.send_signal(signal.SIGINT)
        assert run.wait(PATIENCE) == 130
    finally:
        run.kill()


def test_a_terminal_shows_progress_beside_clean_json():
    screen, terminal = pty.openpty()
    run = subprocess.Popen(
        [*TACHIAI, "eval", "greedy", "random", "--game=sumo", "--games=6", "--jobs=1", "--json"],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env={"TERM": "xterm", "COLUMNS": "100"},
    )
    os.close(terminal)
    shown = b""
    with suppress(OSError):
        while more := os.read(screen, 4096):
            shown += more
    os.close(screen)
    assert json.loads(run.communicate(timeout=PATIENCE)[0])["games"] == 6
    assert b"6/6 games" in shown
