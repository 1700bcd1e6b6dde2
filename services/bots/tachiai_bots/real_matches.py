"""Fetches the records of people's matches for a playtest or a night's run, within limits."""

import time
from collections.abc import Generator, Iterable
from contextlib import closing
from datetime import datetime, timedelta
from itertools import islice
from typing import Final

import orjson

from tachiai_bots.matchmaker import Matchmaker
from tachiai_lab.playtest.records import MAX_RECORDS
from tachiai_lab.runner.game_checks import has_alternating_sides
from tachiai_shared.games import Json
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http.problems import Problem
from tachiai_shared.logs import get_logger

log = get_logger()

#: Of the records in one playtest.
MAX_BYTES: Final = 8 * 2**20
#: For all of a playtest's rulesets, or for one game of a night.
MAX_SECONDS: Final = 20
NIGHTLY_DAYS: Final = 30
#: A night looks for people among so many of a game's newest ranked matches.
MAX_PASSED_OVER: Final = 10_000


def for_playtest(
    matchmaker: Matchmaker, authorization: str, game: str, rulesets: list[str | Json]
) -> list[list[bytes]]:
    """Returns each ruleset's newest real matches of the caller, as lines of JSON.

    The rulesets get equal shares. Those that fill theirs are asked once more, for the room that
    the others left. Raises a `Problem` if the matchmaker fails, since a part would mislead.
    """
    deadline = time.monotonic() + MAX_SECONDS
    found: list[list[bytes]] = [[] for _ in rulesets]

    def fill(place: int, count: int, size: int) -> bool:
        """Returns whether that ruleset may have more matches than fitted."""
        body = {"game": game, "ruleset": rulesets[place], "limit": count, "bare": True}
        with closing(matchmaker.real_matches(body, authorization, deadline)) as lines:
            found[place], is_full = _first(lines, count, size)
        return is_full

    places = range(len(rulesets))
    full = [it for it in places if fill(it, MAX_RECORDS // len(places), MAX_BYTES // len(places))]
    if len(full) < len(places):
        for done, place in enumerate(full):
            settled = [line for it in places if it not in full[done:] for line in found[it]]
            count, size = MAX_RECORDS - len(settled), MAX_BYTES - sum(map(len, settled))
            fill(place, count // (len(full) - done), size // (len(full) - done))
    return found


def for_night(matchmaker: Matchmaker, now: datetime) -> dict[str, list[Json]]:
    """Returns by game the newest rated matches with a person in them. Only the queue rates any.

    If the matchmaker fails or takes too long, the night has those that came before.
    """
    since = now - timedelta(days=NIGHTLY_DAYS)
    games = [game.id for game in GAMES.values() if game.ranked and has_alternating_sides(game)]
    found = {}
    for game in games:
        with closing(_with_a_person(matchmaker, game, since)) as lines:
            kept, _ = _first(lines, MAX_RECORDS // len(games), MAX_BYTES // len(games))
        found[game] = list(map(orjson.loads, kept))
    return found


def _with_a_person(
    matchmaker: Matchmaker, game: str, since: datetime
) -> Generator[bytes, None, None]:
    try:
        with closing(matchmaker.rated(game, since, time.monotonic() + MAX_SECONDS)) as lines:
            for line in islice(lines, MAX_PASSED_OVER):
                if not all(player["bot"] for player in orjson.loads(line)["players"]):
                    yield line
    except (Problem, ValueError, KeyError) as failure:
        cause = type(failure.__context__ or failure).__name__
        log.warning("nightly_matches_missing", game=game, cause=cause)


def _first(lines: Iterable[bytes], count: int, size: int) -> tuple[list[bytes], bool]:
    """Returns the first lines that fit that count and size, and whether a limit was reached."""
    kept = []
    for line in islice(lines, count):
        if (size := size - len(line)) < 0:
            break
        kept.append(line)
    return kept, size < 0 or len(kept) == count
