"""The chance of winning a game of Sumo from the score alone, if each bout is a coin's toss."""

from functools import lru_cache
from typing import Final

from tachiai_shared.games import Json
from tachiai_sumo.rules.cards import per_bout

#: Bouts looked ahead; after them the leader is taken to win. It bounds the work for any ruleset.
HORIZON: Final = 12


def side_of(seat: int) -> int:
    return seat % 2


class Race:
    def __init__(self, ruleset: Json) -> None:
        self._rewards = tuple(per_bout(ruleset["bout_reward"]))
        self._target: int = ruleset["target"]
        self._max_bouts: int = ruleset["max_bouts"]

    def odds(self, reputation: list[int], bout: int) -> tuple[float, float]:
        """Seat 0's chance of the game if it wins this bout, and if it loses it."""
        ahead = self._rewards[bout - 1 :] + self._rewards[-1:] * HORIZON
        return _odds(*reputation, self._target, ahead[: min(HORIZON, self._max_bouts - bout + 1)])


@lru_cache(maxsize=1 << 15)
def _odds(own: int, other: int, target: int, rewards: tuple[int, ...]) -> tuple[float, float]:
    reward, rest = rewards[0], rewards[1:]
    return _chance(own + reward, other, target, rest), _chance(own, other + reward, target, rest)


def _chance(own: int, other: int, target: int, rewards: tuple[int, ...]) -> float:
    """As a bout ends with that score."""
    if not rewards or (own != other and max(own, other) >= target):
        return 0.5 if own == other else float(own > other)
    return sum(_odds(own, other, target, rewards)) / 2
