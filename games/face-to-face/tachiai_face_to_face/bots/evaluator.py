"""Weighs a turn for a review, with `master`'s network and look-ahead."""

from functools import cached_property
from typing import Final

from tachiai_face_to_face.bots.appraisal import Appraisal
from tachiai_face_to_face.bots.calibration import even_chance, share_left
from tachiai_face_to_face.bots.deals import deal
from tachiai_face_to_face.bots.outcomes import KINDS, Outcome, outcomes
from tachiai_face_to_face.bots.search import ROOT_WIDTH, TurnSearch
from tachiai_face_to_face.bots.turns import Turn, turns
from tachiai_face_to_face.rules.cards import count
from tachiai_shared.games import Json

#: Look-aheads to find the best turn, and deals on which to compare another with it.
WORK: Final = 270
DEALS: Final = 160
#: Deals on which to find a fault's reason.
EXPLAINING: Final = 400


class FaceToFaceEvaluator:
    KINDS = KINDS

    def __init__(self, view: Json, seed: str, effort: float) -> None:
        self._search = TurnSearch(view, seed)
        self._state = self._search.state
        self._left = share_left(self._state)
        self._effort = effort

    def chance(self) -> float:
        appraisal = Appraisal(self._search.network, [self._state], ROOT_WIDTH)
        (place,), mover = appraisal.best, self._state.mover
        if appraisal.turns[place].length == count(mover.hand | mover.undrawn):
            return 1.0
        return even_chance(float(appraisal.log_odds[place]), self._left)

    def best(self) -> list[Json]:
        return self._best.actions()

    def gaps(self, choice: list[Json]) -> list[float]:
        chosen = self._turn_of(choice)
        if _table_after(chosen) == _table_after(self._best):
            return []
        deals = [deal(self._state, self._search.rng) for _ in range(int(DEALS * self._effort) + 2)]
        best, other = (self._search.look_ahead(turn, deals) for turn in (self._best, chosen))
        return [
            even_chance(ours, self._left) - even_chance(theirs, self._left)
            for ours, theirs in zip(best, other, strict=True)
        ]

    def outcomes(self, choice: list[Json]) -> list[tuple[Outcome, Outcome]]:
        deals = [deal(self._state, self._search.rng) for _ in range(int(EXPLAINING * self._effort))]
        return outcomes(self._search, self._turn_of(choice), self._best, deals)

    @cached_property
    def _best(self) -> Turn:
        return self._search.best_turn(int(WORK * self._effort))

    def _turn_of(self, choice: list[Json]) -> Turn:
        """A `Turn` lists its plays pile by pile, and a player may mix them."""
        piles = ("own_up", "own_down", "opponent_up", "opponent_down", None)
        by_pile = sorted(choice, key=lambda action: piles.index(action.get("pile")))
        cards = sum(1 << action["card"] for action in choice[:-1])
        alike = (turn for turn in turns(self._state) if turn.cards() == cards)
        return next(turn for turn in alike if turn.actions() == by_pile)


def _table_after(turn: Turn) -> tuple[int, ...]:
    return turn.cards(), turn.rising.top, turn.falling.top, turn.help.code
