"""A house bot's turn in a live match. It is a client like any other, so it sees no hidden card."""

from random import Random

import httpx

from tachiai.bots import Context
from tachiai_bots.matchmaker import Matchmaker
from tachiai_lab.seats.house import house_bot
from tachiai_shared.games import Json
from tachiai_shared.house import BotTurn
from tachiai_shared.logs import get_logger

log = get_logger()

#: The match ended or moved on, perhaps because another delivery of the same task got there first.
_NOTHING_TO_DO = (401, 403, 404, 409)


def play_turn(matchmaker: Matchmaker, turn: BotTurn) -> None:
    """Acts until another seat is to move. After a failure the matchmaker asks again."""
    path, bearer = f"/v1/matches/{turn['match']}", f"Bearer {turn['token']}"

    def act(match: Json, actions: list[Json]) -> httpx.Response:
        body = {"version": match["version"], "actions": actions}
        return matchmaker.send(f"{path}/actions", bearer, body)

    try:
        answer = matchmaker.send(path, bearer)
        while answer.status_code not in _NOTHING_TO_DO:
            match = answer.raise_for_status().json()
            if not match["legal_actions"]:
                return
            answer = act(match, _decide(turn, match))
            if answer.status_code == httpx.codes.UNPROCESSABLE_ENTITY:
                log.error("bot_refused", bot=turn["bot"], match=turn["match"], problem=answer.text)
                answer = act(match, _anything_legal(match))
    except httpx.HTTPError as error:
        log.warning("bot_turn_failed", bot=turn["bot"], match=turn["match"], error=str(error))


def _decide(turn: BotTurn, match: Json) -> list[Json]:
    """Seeded by the version, so that a second delivery repeats the first one's request."""
    rng = Random(f"{turn['seed']}:{match['version']}")
    # Its clock never runs, so it plays at the strength of its rating however short that is.
    context = Context(rng)
    try:
        choose = house_bot(turn["bot"], match["game"])
        choice = choose(match["view"], match["legal_actions"], context)
    except Exception:
        log.exception("bot_raised", bot=turn["bot"], match=turn["match"])
        return _anything_legal(match)
    return choice if isinstance(choice, list) else [choice]


def _anything_legal(match: Json) -> list[Json]:
    """A broken bot would fail again at every delivery, while its opponent waited out the clock."""
    return [match["legal_actions"][-1]]
