"""Loads the bot and asks it for one decision."""

import json
import random
import sys
import time
import traceback
from collections.abc import Sequence
from importlib import import_module

from tachiai.bots import Choice, Context, with_context
from tachiai_lab.sandbox.guest.python import host, modules, stand_ins
from tachiai_shared.games import InvalidInput, Json

_ADVICE = {
    ModuleNotFoundError: "The sandbox has only the standard library, tachiai and the bot's files.",
    MemoryError: "It used all its memory. Keep less in it.",
    RecursionError: "Look for a function that calls itself without end.",
}


def compile_files(files: str) -> str:
    texts: dict[str, str] = json.loads(files)
    return json.dumps({name: (text, modules.compiled(name, text)) for name, text in texts.items()})


def decide(compiled: str, question: str) -> str:
    modules.own |= json.loads(compiled)
    stand_ins.data_files |= {
        name: text for name, (text, _) in modules.own.items() if not name.endswith(".py")
    }
    output = sys.stdout
    # Freed before an error is described, in case the bot has taken all the rest.
    reserve = [bytes(1 << 19)]
    try:
        answer = _answer(json.loads(question))
    except BaseException as error:
        reserve.clear()
        answer = json.dumps(_raised(error))
    output.flush()
    return answer


def _answer(asked: Json | None) -> str:
    choose = getattr(import_module("main"), "choose", None)
    if not callable(choose):
        detail = "It has no function choose. Define one: def choose(view, legal_actions)."
        return json.dumps(_fault("raised", detail))
    if asked is None:
        return "{}"
    random.seed(f"{asked['seed']}:shared")
    rng, left = random.Random(asked["seed"]), asked["seconds"] - time.monotonic()
    context = Context(rng, left, _events, asked["match"], _play_out)
    choice = with_context(choose)(asked["view"], asked["legal_actions"], context)
    try:
        return json.dumps({"actions": choice}, allow_nan=False)
    except (TypeError, ValueError) as error:
        return json.dumps(_fault("illegal_action", f"Its answer is not JSON: {error}"))


def _events() -> list[Json]:
    return list(json.loads(host.ask("events", "")))


def _play_out(choices: Sequence[Choice], deals: int, seed: str) -> list[float]:
    request = json.dumps({"choices": choices, "deals": deals, "seed": seed})
    reply = json.loads(host.ask("playouts", request))
    if "error" in reply:
        raise InvalidInput("playouts", reply["error"])
    return list(reply["scores"])


def _raised(error: BaseException) -> Json:
    """The traceback has only the bot's own frames."""
    traceback.clear_frames(error.__traceback__)
    modules.show_own_lines()
    report = traceback.TracebackException.from_exception(error, limit=-200, lookup_lines=False)
    cause: traceback.TracebackException | None = report
    while cause is not None:
        cause.stack[:] = [frame for frame in cause.stack if frame.filename in modules.own][-20:]
        cause = cause.__cause__ or cause.__context__
    message = " ".join(str(error).split())[:300].removesuffix(".")
    last = report.stack[-1] if report.stack and not isinstance(error, SyntaxError) else None
    place = f" ({last.filename}, line {last.lineno})" if last else ""
    detail = f"It raised {type(error).__name__}{': ' if message else ''}{message}{place}"
    advice = _ADVICE.get(type(error))
    return _fault("raised", f"{detail}. {advice}" if advice else detail, "".join(report.format()))


def _fault(*parts: str) -> Json:
    return {"fault": [part.encode(errors="replace").decode() for part in parts]}
