"""Finds the Swiss rounds that leave a small field the most further rounds with no rematch.

The best round by itself can be a dead end: after three rounds of six players, those who have not
met may form two triangles. Players are numbered from 0, and in an odd field the bye is one more.
"""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

#: Ten players can be paired in 945 ways, and twelve in 10,395.
MOST_PLAYERS: Final = 10
#: A search gives up after so many dead ends. Only latecomers and leavers bring it near them.
_MOST_DEAD_ENDS: Final = 2000

Pairs = tuple[tuple[int, int], ...]


class _Option(NamedTuple):
    pairs: Pairs
    #: One bit for each pair of real players.
    meetings: int
    bye: int | None


def all_pairings(players: Sequence[int]) -> Iterator[Pairs]:
    """Yields each way to pair an even number of players, keeping their order within a pair."""
    if not players:
        yield ()
    for other in players[1:]:
        for rest in all_pairings([it for it in players[1:] if it != other]):
            yield ((players[0], other), *rest)


def most_lasting(fresh: Sequence[Pairs], free_rounds: Sequence[int], later: int) -> Pairs | None:
    """Returns the first of `fresh` that leaves the most of `later` rounds with no rematch.

    `fresh` holds every pairing with no rematch, the best first. Each bye, now and later, has to go
    to a player with the fewest `free_rounds`. Returns None if no pairing will do even now.
    """
    count = len(free_rounds)
    options = [
        _Option(
            pairs,
            sum(1 << low * count + high for low, high in pairs if high < count),
            next((low for low, high in pairs if high == count), None),
        )
        for pairs in fresh
    ]
    for rounds in range(min(later + 1, count), 0, -1):
        if found := _first_of(rounds, options, list(free_rounds), 0, set()):
            return found.pairs
    return None


def _first_of(
    rounds: int, options: list[_Option], free_rounds: list[int], used: int, dead_ends: set[int]
) -> _Option | None:
    """Returns the first option that begins so many rounds in which no two players meet twice."""
    if len(options) < rounds:
        return None
    for option in options:
        if option.bye is not None and free_rounds[option.bye] > min(free_rounds):
            continue
        if rounds == 1:
            return option
        if (met := used | option.meetings) in dead_ends:
            continue
        rest = [other for other in options if not other.meetings & option.meetings]
        free = [had + (player == option.bye) for player, had in enumerate(free_rounds)]
        if _first_of(rounds - 1, rest, free, met, dead_ends):
            return option
        dead_ends.add(met)
        if len(dead_ends) > _MOST_DEAD_ENDS:
            break
    return None
