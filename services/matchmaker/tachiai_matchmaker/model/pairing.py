"""Who plays whom. A pure function of the tickets and their waits."""

from collections.abc import Iterable
from typing import Final, NamedTuple

#: Seconds from one look at the whole queue to the next.
ROUND: Final = 0.5
#: Seconds for which two who have just played each other are held back, for others to arrive.
REPEAT_DELAY: Final = 3.0
#: What playing one's last opponent again counts as, in rating points.
_REPEAT_PENALTY: Final = 200
_NEIGHBOURS: Final = 8


class Seeker(NamedTuple):
    rating: int
    #: Seconds.
    waited: float
    player: str
    bot: bool = False
    humans_only: bool = False
    last_opponent: str | None = None


def window(waited: float) -> float:
    """The widest gap in rating for two who have both waited this long."""
    return 100 + 15 * waited + 1.5 * waited**2


def pair(seekers: Iterable[Seeker]) -> list[tuple[Seeker, Seeker]]:
    """Nearest ratings first and, among equals, the longest wait."""
    line = sorted(seekers, key=lambda seeker: (seeker.rating, -seeker.waited))
    options = [
        (cost, -max(low.waited, high.waited), index, other)
        for index, low in enumerate(line)
        for other, high in enumerate(line[index + 1 : index + 1 + _NEIGHBOURS], index + 1)
        if (cost := _cost(low, high)) is not None
    ]
    pairs, taken = [], set[int]()
    for _, _, index, other in sorted(options):
        if index not in taken and other not in taken:
            taken |= {index, other}
            pairs.append((line[index], line[other]))
    return pairs


def _cost(low: Seeker, high: Seeker) -> int | None:
    gap, waited = high.rating - low.rating, min(low.waited, high.waited)
    if gap > window(waited) or (low.humans_only and high.bot) or (high.humans_only and low.bot):
        return None
    if low.last_opponent == high.player or high.last_opponent == low.player:
        return gap + _REPEAT_PENALTY if waited >= REPEAT_DELAY else None
    return gap
