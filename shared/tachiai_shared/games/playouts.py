"""Random playouts from one seat's view, with which a bot can search without knowing the rules."""

from collections.abc import Iterator
from typing import Final

from tachiai_shared.games.chance import Rng
from tachiai_shared.games.errors import IllegalAction, InvalidInput
from tachiai_shared.games.interface import Game, Json
from tachiai_shared.games.reading import read_int, read_list
from tachiai_shared.games.referee import apply_all, read_actions, require_one_decision

MAX_CHOICES: Final = 1000
MAX_DEALS: Final = 10_000
#: Work is counted in simulated actions, and a deal costs several.
DEAL_WORK: Final = 5


class Playouts:
    """Each choice is an action or a list of actions. Raises `InvalidInput` for a bad request.

    Iterating plays one playout at a time and yields its work, so the caller can stop at its limit.
    """

    def __init__(self, game: Game, view: Json, choices: object, deals: object, seed: str) -> None:
        self._game, self._view, self._seed = game, view, seed
        self._deals = read_int(deals, "deals", 1, MAX_DEALS)
        listed = read_list(choices, "choices", MAX_CHOICES, 1)
        self._lines = [
            read_actions(game, choice if isinstance(choice, list) else [choice], f"choices.{place}")
            for place, choice in enumerate(listed)
        ]
        self._totals = [0.0] * len(self._lines)

    def __iter__(self) -> Iterator[int]:
        for number in range(self._deals):
            deal = f"{self._seed}:{number}"
            dealt = self._game.sample(self._view, deal)
            for place, line in enumerate(self._lines):
                state = dealt.copy()
                try:
                    require_one_decision(self._game, line)
                    apply_all(state, line)
                except IllegalAction as refusal:
                    raise InvalidInput(f"choices.{place}", refusal.detail) from None
                work = DEAL_WORK + len(line) + state.playout(Rng(f"{deal}:play"))
                self._totals[place] += score_of(state.result, self._view["seat"])
                yield work

    @property
    def scores(self) -> list[float]:
        """Returns each choice's mean score, once all have been played."""
        return [total / self._deals for total in self._totals]


def score_of(result: Json | None, seat: int) -> float:
    """Returns 1 for a win and 0 for a loss. A draw, or a game that has not ended, gives a half."""
    return float(seat in result["winners"]) if result and result["winners"] else 0.5
