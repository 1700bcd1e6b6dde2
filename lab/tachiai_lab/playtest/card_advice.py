"""Which cards a designer should look at. Each verdict allows for how many cards are compared."""

from collections.abc import Sequence
from typing import Final

from tachiai_lab.playtest.estimates import side, widened
from tachiai_shared.games import Json

#: Of the chance of winning: one copy is too strong if it clearly adds more than this...
TOO_STRONG: Final = 0.09
#: ...and does nothing if it clearly adds or takes less than this.
NOTHING: Final = 0.02
#: With fewer, the intervals are too rough for a verdict.
LEAST_GAMES: Final = 20


def with_verdicts(cards: Sequence[Json], games: int) -> list[Json]:
    """The table by card, each row with its verdict, or None if the games do not tell."""
    compared = count_compared(cards)
    return [card | {"verdict": _verdict(card, compared, games)} for card in cards]


def count_compared(cards: Sequence[Json]) -> int:
    return sum(card["metrics"]["win_effect"]["interval"] is not None for card in cards)


def _verdict(card: Json, compared: int, games: int) -> str | None:
    if card["metrics"]["plays_per_game"]["value"] == 0:
        return "never_played"
    if card["blank"]:
        return "does_nothing"
    if games < LEAST_GAMES:
        return None
    changes = [change["change_interval"] for change in card.get("changes", {}).values()]
    if [0, 0] in changes and all(found in ([0, 0], None) for found in changes):
        return "does_nothing"
    interval = widened(card["metrics"]["win_effect"]["interval"], compared)
    if side(interval, TOO_STRONG) == "above":
        return "too_strong"
    if interval and -NOTHING < interval[0] <= interval[1] < NOTHING:
        return "does_nothing"
    return {"above": "helpful", "below": "harmful"}.get(side(interval))
