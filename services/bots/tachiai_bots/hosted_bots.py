"""A hosted bot's trial games and its turns. The worker is a client, and sees only that seat."""

from collections.abc import Callable
from functools import partial
from typing import Final

import httpx

from tachiai_bots.live_turns import NOTHING_TO_DO, REFUSED
from tachiai_bots.matchmaker import Matchmaker
from tachiai_lab.sandbox.decisions import Decision, SandboxFailed, decide
from tachiai_lab.sandbox.runners import NoRunner
from tachiai_lab.sandbox.trial import try_out
from tachiai_lab.seats.game_loop import read_answer
from tachiai_lab.seats.players import Fault, Prompt
from tachiai_shared.games import GameError, Json
from tachiai_shared.games.registry import installed
from tachiai_shared.house import HostedTurn, ProgramPass
from tachiai_shared.logs import get_logger
from tachiai_shared.programs import Program
from tachiai_shared.recent import Recent

log = get_logger()

_EVENTS_A_PAGE: Final = 5000
#: A program never changes, so this is never out of date.
_programs: Final = Recent[Program](64)


def check_program(matchmaker: Matchmaker, asked: ProgramPass) -> None:
    """Gives the verdict on an upload. After a failure the matchmaker asks again."""
    path, bearer = f"/v1/programs/{asked['program']}", f"Bearer {asked['program_token']}"
    try:
        source = _read(matchmaker.send(f"{path}/source", bearer))
        if source and source["status"] == "checking":
            _read(matchmaker.send(f"{path}/verdict", bearer, _verdict(source)))
    except (httpx.HTTPError, SandboxFailed) as error:
        log.warning("check_failed", program=asked["program"], error=str(error))


def play_hosted_turn(matchmaker: Matchmaker, turn: HostedTurn) -> None:
    """Makes one decision. A failure of the server's own is never held against the bot."""
    path, bearer = f"/v1/matches/{turn['match']}", f"Bearer {turn['token']}"
    try:
        match = _read(matchmaker.send(path, bearer))
        if match and match["legal_actions"] and (program := _program(matchmaker, turn)):
            events = partial(_events, matchmaker, path, bearer)
            prompt = Prompt(match["view"], match["legal_actions"], events, turn["match"])
            # Seeded by the version, so that a second delivery repeats the first one's request.
            decision = _decide(program, prompt, f"{turn['seed']}:{match['version']}")
            _hand_in(partial(matchmaker.send, f"{path}/decisions", bearer), match, decision)
    except (httpx.HTTPError, GameError, NoRunner, SandboxFailed) as error:
        log.warning("bot_turn_failed", bot=turn["bot"], match=turn["match"], error=str(error))


def _verdict(source: Json) -> Json:
    program = Program(source["language"], source["files"])
    try:
        error, seconds = try_out(program, [installed(game) for game in source["games"]])
    except NoRunner as lack:
        log.error("no_runner", error=str(lack))
        error, seconds = f"This server cannot run it, so tell its operator. {lack}", 0.0
    except GameError as failure:
        log.exception("game_failed", game=failure.game)
        error, seconds = f"{failure.public} Tell this server's operator.", 0.0
    return {"error": error, "seconds": seconds}


def _program(matchmaker: Matchmaker, turn: HostedTurn) -> Program | None:
    if (program := _programs.get(id := turn["program"])) is None:
        bearer = f"Bearer {turn['program_token']}"
        if source := _read(matchmaker.send(f"/v1/programs/{id}/source", bearer)):
            _programs.keep(id, program := Program(source["language"], source["files"]))
    return program


def _decide(program: Program, prompt: Prompt, seed: str) -> Decision:
    """The answer of the decision is a list of well-formed actions, unless it has a fault."""
    decision = decide(program, prompt, seed)
    try:
        if not decision.fault:
            decision.answer = read_answer(installed(prompt.view["game"]), decision.answer)
    except Fault as fault:
        decision.fault = fault
    return decision


def _hand_in(post: Callable[[Json], httpx.Response], match: Json, decision: Decision) -> None:
    body = {"version": match["version"], "seconds": decision.seconds, "output": decision.output}
    if (fault := decision.fault) is None:
        answer = post(body | {"actions": decision.answer})
        if answer.status_code not in REFUSED:
            _read(answer)
            return
        problem = answer.json()
        rule = f" ({problem['rule']})" if "rule" in problem else ""
        fault = Fault("illegal_action", problem["detail"] + rule)
    _read(post(body | {"fault": fault.to_json() | {"detail": fault.detail[:1000]}}))


def _events(matchmaker: Matchmaker, path: str, bearer: str) -> list[Json]:
    events: list[Json] = []
    while True:
        query = f"after={events[-1]['seq'] if events else 0}&limit={_EVENTS_A_PAGE}"
        page = matchmaker.send(f"{path}/events?{query}", bearer).raise_for_status().json()
        events += page["items"]
        if not page["next"]:
            return events


def _read(answer: httpx.Response) -> Json | None:
    """Returns None if the answer is empty, or if what was asked about has gone or moved on."""
    if answer.status_code in NOTHING_TO_DO or not answer.raise_for_status().content:
        return None
    return dict(answer.json())
