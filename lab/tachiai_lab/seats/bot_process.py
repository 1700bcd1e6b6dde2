"""The process in which a Python bot runs. It learns only what a client of a server would.

It loads the bot once and answers from a fork, so that dropping the fork wipes the bot's memory at
little cost. It talks as a `cmd:` bot does, with a few more messages; `isolation` is the other end.
"""

import os
import random
import signal
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import BinaryIO, Final

import orjson
import psutil

from tachiai.bots import Bot, Choice, Context, plain_value, playouts_from
from tachiai_lab.seats.loading import describe, load_function
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.errors import GameError

#: The exit status of a fork that was told to forget.
FORGOTTEN: Final = 113


def main(spec: str) -> None:
    questions, answers = _take_standard_streams()
    sys.argv = [spec]
    random.seed(0)
    hello = orjson.loads(questions.readline())
    try:
        bot = load_function(spec)
    except InvalidInput as error:
        _send(answers, hello | {"error": error.message})
        return
    # A fork would lack the threads that loading started, and would share its child processes with
    # every other fork. So such a bot is loaded anew each time.
    forks = psutil.Process().num_threads() == 1 and not psutil.Process().children()
    _send(answers, hello | {"forks": forks})
    if not forks:
        _serve(bot, questions, answers)
        return
    status = FORGOTTEN
    while status == FORGOTTEN:
        if (fork := os.fork()) == 0:
            os._exit(_serve(bot, questions, answers))
        status = os.waitstatus_to_exitcode(os.waitpid(fork, 0)[1])
    _end_alike(status)


def _take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """The bot is left with an empty input, and what it prints goes to standard error."""
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return streams


def _end_alike(status: int) -> None:
    """End as the fork did, so that the referee can say how."""
    if status < 0:
        with suppress(OSError):
            signal.signal(-status, signal.SIG_DFL)
        signal.raise_signal(-status)
    os._exit(status)


def _serve(bot: Bot, questions: BinaryIO, answers: BinaryIO) -> int:
    rng, events = random.Random(0), list[Json]()
    for line in questions:
        asked = orjson.loads(line)
        if "forget" in asked:
            children = _has_children()
            _send(answers, {"id": asked["id"], "children": children})
            if children:
                # They are found through this process, so it waits to be killed with them.
                continue
            return FORGOTTEN
        if "seed" in asked:
            rng, events = _seeded(asked["seed"]), []
        events += asked["events"]
        play_out = partial(_play_out, line)
        context = Context(rng, asked["seconds_left"], list(events), asked["match"], play_out)
        _send(answers, {"id": asked["id"]} | _answer(bot, asked, context))
    return 0


def _play_out(question: bytes, choices: Sequence[Choice], deals: int, seed: str) -> list[float]:
    """Reads the view anew, since the bot may have changed its own copy."""
    return playouts_from(orjson.loads(question)["view"])(choices, deals, seed)


def _has_children() -> bool:
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def _seeded(seed: str) -> random.Random:
    """Seed the shared generators as well, since many bots call `random.choice`."""
    random.seed(f"{seed}:shared")
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(random.getrandbits(32))
    return random.Random(seed)


def _answer(bot: Bot, asked: Json, context: Context) -> Json:
    try:
        choice = bot(asked["view"], asked["legal_actions"], context)
    except GameError as error:
        return {"game_error": [part.encode(errors="replace").decode() for part in error.args]}
    except BaseException as error:
        frames = error.__traceback__ and error.__traceback__.tb_next
        trace = "".join(traceback.format_exception(type(error), error, frames, limit=-20))
        return _fault("raised", f"It raised {describe(error)}", trace[-8000:])
    try:
        return {"actions": orjson.Fragment(orjson.dumps(choice, default=plain_value))}
    except TypeError as error:
        return _fault("illegal_action", f"Its answer is not JSON: {error}")


def _fault(*parts: str) -> Json:
    return {"fault": [part.encode(errors="replace").decode() for part in parts]}


def _send(answers: BinaryIO, message: Json) -> None:
    # If the referee has gone, the watchdog is about to end this process.
    with suppress(OSError):
        answers.write(orjson.dumps(message) + b"\n")
        answers.flush()


if __name__ == "__main__":
    main(sys.argv[1])
