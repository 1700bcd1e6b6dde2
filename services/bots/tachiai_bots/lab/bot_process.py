"""The process in which an author's bot runs. It learns only what a client of a server would.

It loads the bot once and answers from a fork, so that dropping the fork wipes the bot's memory at
little cost. Messages are lines of JSON on a socket; `isolation` is the other end.
"""

import os
import random
import signal
import socket
import sys
import traceback
from contextlib import suppress
from io import BufferedRWPair
from typing import Final

import orjson
import psutil

from tachiai.bots import Bot, Context
from tachiai_bots.lab.loading import describe, load_bot
from tachiai_shared.games import InvalidInput, Json

#: The exit status of a fork that was told to forget.
FORGOTTEN: Final = 113


def main(spec: str, game: str, channel_fd: int, lifeline_fd: int) -> None:
    _post_watchdog(channel_fd, lifeline_fd)
    os.set_inheritable(channel_fd, False)
    channel = socket.socket(fileno=channel_fd).makefile("rwb")
    sys.argv = [spec]
    random.seed(0)
    try:
        bot = load_bot(spec, game)
    except InvalidInput as error:
        _send(channel, {"error": error.message})
        return
    # A fork has none of the threads that loading started, so such a bot is loaded anew each time.
    forks = psutil.Process().num_threads() == 1
    _send(channel, {"forks": forks})
    if not forks:
        _serve(bot, channel)
        return
    status = FORGOTTEN
    while status == FORGOTTEN:
        if (fork := os.fork()) == 0:
            os._exit(_serve(bot, channel))
        status = os.waitstatus_to_exitcode(os.waitpid(fork, 0)[1])
    how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
    _send(channel, {"ended": how})


def _post_watchdog(channel_fd: int, lifeline_fd: int) -> None:
    """However the referee ends, its lifeline closes; then all that the bot started is killed."""
    if os.fork() == 0:
        os.close(channel_fd)
        os.read(lifeline_fd, 1)
        os.killpg(0, signal.SIGKILL)
    os.close(lifeline_fd)


def _serve(bot: Bot, channel: BufferedRWPair) -> int:
    rng = random.Random(0)
    for line in channel:
        request = orjson.loads(line)
        if "forget" in request:
            _send(channel, {})
            return FORGOTTEN
        if "seed" in request:
            rng = _seeded(request["seed"])
            _send(channel, {})
        else:
            _send(channel, _answer(bot, request, rng))
    return 0


def _seeded(seed: str) -> random.Random:
    """Seed the shared generators as well, since many bots call `random.choice`."""
    random.seed(f"{seed}:shared")
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(random.getrandbits(32))
    return random.Random(seed)


def _answer(bot: Bot, request: Json, rng: random.Random) -> Json:
    try:
        choice = bot(
            request["view"], request["legal_actions"], Context(rng, request["seconds_left"])
        )
    except BaseException as error:
        frames = error.__traceback__ and error.__traceback__.tb_next
        trace = "".join(traceback.format_exception(type(error), error, frames, limit=-20))
        return _fault("raised", f"It raised {describe(error)}", trace[-8000:])
    try:
        return {"choice": orjson.Fragment(orjson.dumps(choice))}
    except TypeError as error:
        return _fault("illegal_action", f"Its answer is not JSON: {error}")


def _fault(*parts: str) -> Json:
    return {"fault": [part.encode(errors="replace").decode() for part in parts]}


def _send(channel: BufferedRWPair, message: Json) -> None:
    # If the referee has gone, the watchdog is about to end this process.
    with suppress(OSError):
        channel.write(orjson.dumps(message) + b"\n")
        channel.flush()


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))
