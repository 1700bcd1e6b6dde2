# mypyc: compile
"""Every way to finish a turn.

Plays on different piles do not affect each other, so a turn is a run of cards on each own pile and
perhaps one help. Its orders need not be tried.
"""

from typing import Final, final

from mypy_extensions import i64

from tachiai_shared.games.chance import Rng
from tachiai_shared.games.face_to_face import rules
from tachiai_shared.games.face_to_face.actions import (
    END_TURN,
    action_json,
    card_of,
    pile_of,
    play_code,
)
from tachiai_shared.games.face_to_face.cards import lowest, only
from tachiai_shared.games.face_to_face.sampling import sample
from tachiai_shared.games.face_to_face.state import FaceToFaceState
from tachiai_shared.games.interface import Json

_NO_HELP: Final = 0


@final
class Run:
    """Cards laid one after another on one own pile."""

    def __init__(self, cards: i64, order: i64, length: i64, top: i64) -> None:
        self.cards = cards
        #: Six bits a card, the first lowest.
        self.order = order
        self.length = length
        self.top = top


@final
class Turn:
    """The rest of a turn, and the piles and the hand that it leaves before the draw."""

    def __init__(self, state: FaceToFaceState, rising: Run, falling: Run, help: i64) -> None:
        self.rising = rising
        self.falling = falling
        self.help = help
        self.kept: i64 = state.mover.hand & ~(rising.cards | falling.cards | only(card_of(help)))
        self.length: i64 = rising.length + falling.length + (0 if help == _NO_HELP else 1)
        self.helped: bool = state.helped or help != _NO_HELP
        self.their_up: i64 = state.opponent.up
        self.their_down: i64 = state.opponent.down
        if pile_of(help) == rules.OPPONENT_UP:
            self.their_up = card_of(help)
        elif pile_of(help) == rules.OPPONENT_DOWN:
            self.their_down = card_of(help)

    def room(self) -> i64:
        return self.falling.top - self.rising.top

    def their_room(self) -> i64:
        return self.their_down - self.their_up

    def codes(self) -> list[int]:
        codes = _codes(self.rising, rules.OWN_UP) + _codes(self.falling, rules.OWN_DOWN)
        if self.help != _NO_HELP:
            codes.append(self.help)
        return codes

    def actions(self) -> list[Json]:
        return [action_json(code) for code in [*self.codes(), END_TURN]]

    def take(self, state: FaceToFaceState) -> None:
        for code in self.codes():
            state.play(card_of(code), pile_of(code))
        state.end_turn()


def state_behind(view: Json) -> FaceToFaceState:
    """The view as a state. Its hidden cards are made up, so a bot may only count them."""
    return sample(view, Rng("turns"))


def turns(state: FaceToFaceState) -> list[Turn]:
    hand = state.mover.hand
    needed: i64 = rules.FEWEST_PLAYS - state.played
    helps = _helps(state)
    fallings = _runs(hand, rules.OWN_DOWN, state.mover.down)
    found: list[Turn] = []
    for rising in _runs(hand, rules.OWN_UP, state.mover.up):
        for falling in fallings:
            length = rising.length + falling.length
            if rising.cards & falling.cards or length + 1 < needed:
                continue
            if length >= needed:
                found.append(Turn(state, rising, falling, _NO_HELP))
            for help in helps:
                if not (rising.cards | falling.cards) & only(card_of(help)):
                    found.append(Turn(state, rising, falling, help))
    return found


def _runs(hand: i64, pile: i64, top: i64) -> list[Run]:
    runs = [Run(0, 0, 0, top)]
    extended: i64 = 0
    while extended < len(runs):
        run = runs[extended]
        extended += 1
        cards = hand & ~run.cards & rules.fits(pile, run.top)
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            order = run.order | card << 6 * run.length
            runs.append(Run(run.cards | only(card), order, run.length + 1, card))
    return runs


def _helps(state: FaceToFaceState) -> list[int]:
    codes: list[int] = []
    for pile in range(i64(rules.OPPONENT_UP), i64(4)):
        cards = state.playable(pile)
        while cards:
            codes.append(play_code(lowest(cards), pile))
            cards &= cards - 1
    return codes


def _codes(run: Run, pile: i64) -> list[int]:
    return [play_code(run.order >> 6 * place & 63, pile) for place in range(run.length)]
