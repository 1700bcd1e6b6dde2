"""Asks a program for one decision. Any thread may do so, and each borrows a process of its own."""

import sys
import time
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from typing import Final

import orjson

from tachiai_lab.sandbox import limits
from tachiai_lab.sandbox.runners import runner_file
from tachiai_lab.seats.conversation import Conversation
from tachiai_lab.seats.players import Fault, Prompt
from tachiai_shared.command_error import FAILED_RUN, CommandError
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.playouts import Playouts
from tachiai_shared.games.registry import find_game
from tachiai_shared.programs import FAULT_KINDS, Program

#: Only a process that gets no processor at all takes this long.
_WALL_SECONDS: Final = 600
#: Reading so much of a request for playouts costs as much as one action, even if it is refused.
_BYTES_AN_ACTION: Final = 20
_LONGEST_DETAIL, _LONGEST_TRACEBACK = 1000, 8000

_idle: defaultdict[str, deque[Conversation]] = defaultdict(deque)


class SandboxFailed(CommandError):
    """The sandbox's process was lost from outside. That is never a bot's fault."""


@dataclass
class Decision:
    #: The bot's answer, unchecked.
    answer: object = None
    fault: Fault | None = None
    #: What it printed.
    output: str = ""
    fuel: int = 0
    #: Real processor time, with that of its playouts.
    seconds: float = 0.0


def load(program: Program) -> Decision:
    """Runs the program as far as finding its `choose`."""
    return _run(program, None, lambda request: {"events": "[]", "error": "No game yet.", "work": 0})


def decide(program: Program, prompt: Prompt, seed: str) -> Decision:
    """The bot sees only a hash of the seed. Raises `NoRunner` or `SandboxFailed`."""
    question = {
        "view": prompt.view,
        "legal_actions": prompt.legal_actions,
        "match": prompt.match,
        "seed": sha256(seed.encode()).hexdigest()[:32],
        "seconds": limits.DECISION_SECONDS,
    }
    deadline = time.thread_time() + limits.PROCESSOR_SECONDS
    return _run(program, question, partial(_reply, prompt, deadline))


def _run(program: Program, question: Json | None, reply: Callable[[Json], Json]) -> Decision:
    message = {"files": _text(program.files), "question": _text(question)}
    conversation, began = _borrow(program.language), time.thread_time()
    try:
        said = conversation.ask(
            message, _WALL_SECONDS, lambda it: None if "fuel" in it else reply(it)
        )
    except (Fault, TimeoutError) as failure:
        is_killed_for_time = conversation.group.was_ended_by("SIGPROF")
        conversation.close()
        if not is_killed_for_time:
            cause = str(failure) or "It did not answer."
            raise SandboxFailed(f"The sandbox failed. {cause}", FAILED_RUN) from None
        detail = f"It took over {limits.PROCESSOR_SECONDS} s. Copy and fill less memory."
        return Decision(fault=Fault("overran", detail), seconds=limits.PROCESSOR_SECONDS)
    except BaseException:
        conversation.close()
        raise
    _idle[program.language].append(conversation)
    seconds = said["seconds"] + time.thread_time() - began
    decision = Decision(output=said["output"], fuel=said["fuel"], seconds=seconds)
    try:
        decision.answer = _read_outcome(said)
    except Fault as fault:
        decision.fault = fault
    return decision


def _borrow(language: str) -> Conversation:
    while True:
        try:
            conversation = _idle[language].pop()
        except IndexError:
            break
        if not conversation.group.ending():
            return conversation
        conversation.close()
    command = [sys.executable, "-P", "-m", f"{__package__}.process", str(runner_file(language))]
    return Conversation(command, _WALL_SECONDS, sandboxed=True)


def _read_outcome(said: Json) -> object:
    """A bot can write the runner's answer itself, so nothing about it is taken on trust."""
    if "fault" in said:
        raise Fault(*said["fault"])
    try:
        answer = orjson.loads(said["answer"])
    except orjson.JSONDecodeError as error:
        raise Fault("illegal_action", f"Its answer is not JSON: {error}") from None
    match answer:
        case {"fault": [str(kind), str(detail), *rest]} if kind in FAULT_KINDS:
            trace = rest[0][-_LONGEST_TRACEBACK:] if rest and isinstance(rest[0], str) else None
            raise Fault(kind, detail[:_LONGEST_DETAIL], trace)
        case {"actions": actions}:
            return actions
    return None


def _reply(prompt: Prompt, deadline: float, request: Json) -> Json:
    """The deadline is for a ruleset or a game whose actions cost far more than their fuel."""
    if "events" in request:
        return {"events": _text(prompt.events())}
    work = len(request["playouts"]) // _BYTES_AN_ACTION
    try:
        match orjson.loads(request["playouts"]):
            case {"choices": choices, "deals": deals, "seed": str(seed)}:
                game = find_game(prompt.view["game"])
                playouts = Playouts(game, prompt.view, choices, deals, seed[:100])
            case _:
                raise InvalidInput("", "Give it the choices and the number of deals.")
        for done in playouts:
            work += request["most_work"] if time.thread_time() > deadline else done
            if work > request["most_work"]:
                break
    except (InvalidInput, orjson.JSONDecodeError) as error:
        return {"error": str(error), "work": work}
    return {"scores": playouts.scores, "work": work}


def _text(value: object) -> str:
    return orjson.dumps(value).decode()
