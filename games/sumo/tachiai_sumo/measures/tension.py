"""Tension, from how a game's chances moved, after the criteria in Cameron Browne's work on Ludi."""

from collections.abc import Sequence

from tachiai_lab.playtest.estimates import Count
from tachiai_lab.playtest.measure import SCALE

#: Seat 0's chance of the game if it wins a bout, and if it loses it, as that bout begins.
Odds = tuple[float, float]


def tension_counts(
    odds: Sequence[Odds], won: Sequence[bool], winners: Sequence[int]
) -> dict[str, Count]:
    """`won` says of each bout whether somebody won it."""
    stakes = [if_won - if_lost for if_won, if_lost in odds]
    chances = [sum(bout) / 2 for bout in odds]
    # Drawn bouts leave the chances where they were, and would only pad one half of the game.
    decisive = [chance for chance, is_won in zip(chances, won, strict=True) if is_won] or chances
    late = decisive[len(decisive) // 2 :]
    lows = [min(1 - chance if seat else chance for chance in chances) for seat in winners]
    return {
        "stakes_growth": _scaled(stakes[-1] - stakes[0], 1),
        "late_doubt": _scaled(sum(1 - abs(2 * chance - 1) for chance in late) / len(late), 1),
        "drama": _scaled(sum(1 - 2 * low for low in lows), len(lows)),
    }


def _scaled(top: float, bottom: int) -> Count:
    return round(SCALE * top), SCALE * bottom
