"""A match's events: the game's own, numbered, and one for an ending from outside the rules."""

import re
from typing import Final

import orjson

from tachiai_matchmaker.model.match import Match, Summary, Transcript
from tachiai_shared.games import Json
from tachiai_shared.games.errors import GameError
from tachiai_shared.games.registry import GAMES, installed

#: The reasons of a result that come from outside the rules.
ENDINGS: Final = {
    "resigned": "Seat {seat} resigns, and {winners}.",
    "timeout": "Seat {seat} runs out of time, and {winners}.",
    "action_limit": "The match is as long as a record can be, and is drawn.",
}
GAME_FAILED: Final = "game_failed"
ABORTS: Final = {
    "no_show": "a player did not show up",
    "bot_timeout": "the house bot did not move",
    "operator": "the server's operator stopped it",
    "tournament_cancelled": "its tournament was cancelled",
    GAME_FAILED: "the game {game} failed",
}
#: How a request's first event begins, as it is stored.
_TIMED: Final = re.compile(rb'{"ms":(\d+),"seq":\d+,"version":(\d+)')


def numbered(events: list[Json], count: int, version: int, to_move: int | None) -> list[bytes]:
    """As they are stored, after `count` earlier ones. Every action gives at least one."""
    return [
        orjson.dumps({"seq": seq, "version": version, "to_move": to_move, "event": event})
        for seq, event in enumerate(events, count + 1)
    ]


def events_for(match: Match, stored: list[Json], after: int, seat: int | None) -> list[Json]:
    """Returns what that seat may see of some stored events, which are the next after `after`.

    Raises `GameError` only for a seat, and only while the match is live.
    """
    seen = [_placed(_seen(match.summary, item["event"], seat), item) for item in stored]
    reaches_the_end = after + len(stored) == match.event_count
    if reaches_the_end and (last := _interruption(match.summary)):
        place = {"seq": match.event_count + 1, "version": match.summary.version, "to_move": None}
        seen.append(_placed(last, place))
    return seen


def times_in(events: list[bytes]) -> dict[int, int]:
    """Returns a transcript's `took_ms`, without parsing the stored events."""
    return {int(found[2]) - 1: int(found[1]) for found in map(_TIMED.match, events) if found}


def decision_seconds(transcript: Transcript) -> list[list[float | None]]:
    """By seat, how long each of its decisions took. None where that was not recorded."""
    terms = transcript.match.summary.terms
    game = GAMES.get(terms.game)  # Without it, each request counts as a decision.
    seconds: list[list[float | None]] = [[] for _ in terms.seats]
    parts: list[int | None] = []
    for entry in transcript.log:
        parts.append(transcript.took_ms.get(entry["version"]))
        if not game or game.ends_decision(entry["actions"][-1]) or entry is transcript.log[-1]:
            total = None if None in parts else sum(filter(None, parts)) / 1000
            seconds[entry["seat"]].append(total)
            parts = []
    return seconds


def _seen(summary: Summary, event: Json, seat: int | None) -> Json:
    try:
        return installed(summary.terms.game).event_for(event, seat)
    except GameError:
        if not summary.is_over:
            if seat is not None:
                raise
            return {"type": "withheld", "seat": None, "text": "The game could not show this event."}
    # Only the game knows which of its own fields are secret.
    shared = {name: event[name] for name in ("type", "seat", "text")}
    return shared | ({"result": summary.result} if event["type"] == "game_over" else {})


def _placed(event: Json, item: Json) -> Json:
    placed = {**event, "seq": item["seq"], "version": item["version"], "to_move": item["to_move"]}
    if "ms" in item:
        placed["seconds"] = item["ms"] / 1000
    return placed


def _interruption(summary: Summary) -> Json | None:
    if reason := summary.abort_reason:
        why = ABORTS.get(reason, reason).format(game=summary.terms.game)
        text = f"The match is aborted: {why}."
        return {"type": "match_aborted", "seat": None, "text": text, "abort_reason": reason}
    if summary.result is None or summary.result["reason"] not in ENDINGS:
        return None
    winners = summary.result["winners"]
    named = " and ".join(map(str, winners))
    won = f"seat {named} wins" if len(winners) == 1 else f"seats {named} win"
    text = ENDINGS[summary.result["reason"]].format(seat=summary.left_by, winners=won)
    return {"type": "game_over", "seat": None, "text": text, "result": summary.result}
