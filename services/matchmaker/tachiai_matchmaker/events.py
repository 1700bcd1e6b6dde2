"""A match's events: the game's own, numbered, and one for an ending from outside the rules."""

from typing import Final

import orjson

from tachiai_matchmaker.match import Match, Summary
from tachiai_shared.games import Json
from tachiai_shared.games.registry import GAMES

_LOSSES: Final = {"resigned": "resigns", "timeout": "runs out of time"}
_ABORTS: Final = {
    "no_show": "a player did not show up",
    "bot_timeout": "the house bot ran out of time",
    "operator": "the server's operator stopped it",
}


def numbered(events: list[Json], count: int, version: int, to_move: int | None) -> list[bytes]:
    """As they are stored, after `count` earlier ones."""
    # Every version has an event, so that a stream always tells whose turn it is.
    events = events or [{"type": "acted", "seat": None, "text": "Play goes on."}]
    return [
        orjson.dumps({"seq": seq, "version": version, "to_move": to_move, "event": event})
        for seq, event in enumerate(events, count + 1)
    ]


def events_for(match: Match, stored: list[Json], after: int, seat: int | None) -> list[Json]:
    """What that seat may see of the stored events, which are those after `after`."""
    game = GAMES[match.summary.terms.game]
    seen = [
        _placed(game.event_for(item["event"], seat), item["seq"], item["version"], item["to_move"])
        for item in stored
    ]
    if after <= match.event_count and (last := _interruption(match.summary)):
        seen.append(_placed(last, match.event_count + 1, match.summary.version, None))
    return seen


def _placed(event: Json, seq: int, version: int, to_move: int | None) -> Json:
    return {**event, "seq": seq, "version": version, "to_move": to_move}


def _interruption(summary: Summary) -> Json | None:
    if reason := summary.abort_reason:
        text = f"The match is aborted: {_ABORTS[reason]}."
        return {"type": "match_aborted", "seat": None, "text": text, "abort_reason": reason}
    if summary.result is None or summary.result["reason"] not in _LOSSES:
        return None
    winner = summary.result["winners"][0]
    text = f"Seat {1 - winner} {_LOSSES[summary.result['reason']]}, and seat {winner} wins."
    return {"type": "game_over", "seat": None, "text": text, "result": summary.result}
