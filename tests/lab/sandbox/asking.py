import shutil
from textwrap import indent

import pytest

from tachiai_lab.sandbox import decisions
from tachiai_lab.seats.players import Prompt
from tachiai_shared.games.registry import GAMES
from tachiai_shared.programs import read_program

needs_node = pytest.mark.skipif(not shutil.which("npm"), reason="Its runner is built with Node.")


def python(body):
    """A bot that runs these lines, from line 3, and then takes the first action."""
    head = "import os, random, sys, time\ndef choose(view, legal, context):\n"
    return read_program("python", f"{head}{indent(body, '    ')}\n    return legal[0]\n")


def javascript(body):
    """The same, from line 2."""
    head = "export function choose(view, legal, context) {\n"
    return read_program("javascript", f"{head}{body}\nreturn legal[0];\n}}\n")


def prompt(game="sumo"):
    state, events = GAMES[game].start("1")
    seen = [GAMES[game].event_for(event, state.to_move) for event in events]
    return Prompt(state.view(state.to_move), state.legal_actions(), lambda: seen, "g1")


def ask(program, seed="seed", game="sumo"):
    return decisions.decide(program, prompt(game), seed)


def printed(program, seed="seed"):
    decision = ask(program, seed)
    assert decision.fault is None, decision.fault.args
    return decision.output.removesuffix("\n")


def close_processes():
    for idle in decisions._idle.values():
        while idle:
            idle.pop().close()
