"""A house bot's turn in a live match. It is a client like any other, so it sees no hidden card."""

import json
from copy import deepcopy
from itertools import count
from random import Random

import httpx

from tachiai.bots import Context, playouts_from
from tachiai_bots.matchmaker import Matchmaker
from tachiai_lab.seats.house import house_bot
from tachiai_shared.games import Json
from tachiai_shared.house import BotTurn
from tachiai_shared.logs import get_logger

log = get_logger()

#: The match ended or moved on, perhaps because another delivery of the same task got there first.
NOTHING_TO_DO = (401, 403, 404, 409)
#: The bot's answer was malformed, too large or illegal.
REFUSED = (400, 413, 422)
#: What the generic search may take for a task's first answer. The second gets half, and so on.
_SEARCH_SECONDS = 1.0


def play_turn(matchmaker: Matchmaker, turn: BotTurn) -> None:
    """Acts until another seat is to move. After a failure the matchmaker asks again."""
    path, bearer = f"/v1/matches/{turn['match']}", f"Bearer {turn['token']}"

    def act(match: Json, actions: list[Json]) -> httpx.Response:
        body = {"version": match["version"], "actions": actions}
        return matchmaker.send(f"{path}/actions", bearer, body)

    try:
        answer = matchmaker.send(path, bearer)
        for number in count(1):
            if answer.status_code in NOTHING_TO_DO:
                return
            match = answer.raise_for_status().json()
            if not match["legal_actions"]:
                return
            answer = act(match, _decide(turn, match, _SEARCH_SECONDS / number))
            if answer.status_code in REFUSED:
                log.error("bot_refused", bot=turn["bot"], match=turn["match"], problem=answer.text)
                answer = act(match, _anything_legal(turn, match))
    except httpx.HTTPError as error:
        log.warning("bot_turn_failed", bot=turn["bot"], match=turn["match"], error=str(error))


def _decide(turn: BotTurn, match: Json, most_seconds: float) -> list[Json]:
    # Its clock never runs, so it plays at the strength of its rating however short that is.
    context = Context(_rng(turn, match), play_out=playouts_from(match["view"]))
    try:
        choose = house_bot(turn["bot"], match["game"], most_seconds)
        choice = choose(match["view"], deepcopy(match["legal_actions"]), context)
        json.dumps(choice, allow_nan=False)  # What cannot be sent counts as the bot's failure.
    except (Exception, SystemExit):
        log.exception("bot_raised", bot=turn["bot"], game=match["game"], match=turn["match"])
        return _anything_legal(turn, match)
    return choice if isinstance(choice, list) else [choice]


def _anything_legal(turn: BotTurn, match: Json) -> list[Json]:
    """A broken bot would fail again at every delivery, while its opponent waited out the clock.

    The action is random, since one fixed place in the list may never end the turn.
    """
    return [_rng(turn, match).choice(match["legal_actions"])]


def _rng(turn: BotTurn, match: Json) -> Random:
    """Seeded by the version, so that a second delivery repeats the first one's request."""
    return Random(f"{turn['seed']}:{match['version']}")
