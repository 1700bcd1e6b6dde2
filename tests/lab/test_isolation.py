import os
from contextlib import ExitStack
from textwrap import dedent

import psutil
import pytest

from tachiai_lab.seats.isolation import PythonPlayer
from tachiai_lab.seats.players import Fault, Prompt
from tachiai_shared.games import InvalidInput
from tests.harness.waiting import PATIENCE, wait_until

#: Does what the view says, and answers with the value of its last line.
OBEDIENT = """
import ctypes, os, random, re, subprocess, sys, threading
memory = []

def choose(view, legal_actions, context):
    return eval(view["do"])
"""


def seated(stack, folder, source):
    path = folder / "obedient.py"
    path.write_text(dedent(source))
    player = PythonPlayer(f"{path}:choose", PATIENCE)
    stack.callback(player.close)
    return player


@pytest.fixture(scope="module")
def player(tmp_path_factory):
    with ExitStack() as stack:
        yield seated(stack, tmp_path_factory.mktemp("bot"), OBEDIENT)


def question(code, spent=0):
    return Prompt({"game": "sumo", "do": code}, [], list, "g1", None, spent)


def do(player, code, seconds=PATIENCE):
    player.begin("seed")
    return player.choose(question(code, PATIENCE - seconds))


def ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("code", "kind", "detail"),
    [
        ("1 / 0", "raised", "ZeroDivisionError"),
        ("sys.exit(4)", "raised", "SystemExit: 4"),
        ("input()", "raised", "EOFError"),
        ("{1, 2}", "illegal_action", "not JSON"),
        ("os._exit(7)", "exited", "exit status 7"),
        ("os.kill(os.getpid(), 9)", "exited", "Killed"),
        ("'x' * 2**21", "illegal_action", "over 1 MiB"),
    ],
)
def test_a_bot_that_fails_is_told_why_and_plays_the_next_game(player, code, kind, detail):
    with pytest.raises(Fault) as fault:
        do(player, code)
    assert fault.value.kind == kind
    assert detail in fault.value.detail
    assert do(player, "1 + 1") == 2


def test_a_bot_that_hangs_in_c_is_killed_with_all_that_it_started(player):
    pids = do(player, "[os.getpid(), subprocess.Popen(['sleep', '600']).pid]")
    with pytest.raises(Fault, match="took more than"):
        do(player, "ctypes.PyDLL(None).sleep(600)", seconds=0.1)
    wait_until(lambda: all(map(ended, pids)))
    assert do(player, "1 + 1") == 2


def test_a_bot_is_told_what_is_left_of_its_decisions_time(player):
    assert do(player, "context.seconds_left", seconds=100) == 100


def test_a_bots_chance_follows_from_the_seed_wherever_it_draws_it(player):
    draw = "[context.rng.random(), random.random(), hash('text')]"
    first = do(player, draw)
    player.close()
    assert do(player, draw) == first
    player.begin("another")
    assert player.choose(question(draw))[:2] != first[:2]


@pytest.mark.parametrize(
    "loading", ["", "threading.Thread(target=threading.Event().wait, daemon=True).start()"]
)
def test_a_bot_forgets_the_cards_it_saw_and_keeps_its_threads(tmp_path, loading):
    with ExitStack() as stack:
        player = seated(stack, tmp_path, OBEDIENT + loading)
        do(player, "memory.append('a card')")
        assert do(player, "memory") == ["a card"]
        player.forget()
        assert do(player, "[memory, threading.active_count()]") == [[], 1 + bool(loading)]


def test_numpy_values_in_an_answer_count_as_plain_ones(player):
    answer = "{'card': __import__('numpy').int64(7), 'cards': __import__('numpy').array(['a'])}"
    assert do(player, answer) == {"card": 7, "cards": ["a"]}


@pytest.mark.parametrize("at_import", [True, False])
@pytest.mark.parametrize("detached", [True, False])
def test_a_bots_child_is_forgotten_with_it(tmp_path, at_import, detached):
    start = f"memory.append(subprocess.Popen(['sleep', '600'], start_new_session={detached}))"
    with ExitStack() as stack:
        player = seated(stack, tmp_path, OBEDIENT + start * at_import)
        do(player, "0" if at_import else start)
        child = do(player, "memory[0].poll() is None and memory[0].pid")
        assert child
        player.forget()
        wait_until(lambda: ended(child))
        assert do(player, "len(memory)") == at_import


@pytest.mark.parametrize(
    ("source", "complaint"),
    [("import os; os._exit(1)", "ended while loading"), ("import nothing_such", "nothing_such")],
)
def test_a_bot_that_fails_to_load_is_bad_input_and_leaves_nothing_open(tmp_path, source, complaint):
    before = psutil.Process(os.getpid()).num_fds()
    with ExitStack() as stack, pytest.raises(InvalidInput, match=complaint):
        seated(stack, tmp_path, source).begin("seed")
    assert psutil.Process(os.getpid()).num_fds() <= before
