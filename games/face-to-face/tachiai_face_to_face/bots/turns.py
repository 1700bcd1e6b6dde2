# mypyc: compile
"""Every way to finish a turn.

Plays on different piles do not affect each other, so a turn is a run of cards on each own pile and
perhaps one help. Its orders need not be tried.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tachiai_face_to_face.rules import rules
from tachiai_face_to_face.rules.actions import END_TURN, action_json, card_of, pile_of, play_code
from tachiai_face_to_face.rules.cards import lowest, only
from tachiai_face_to_face.rules.sampling import sample
from tachiai_face_to_face.rules.state import FaceToFaceState
from tachiai_shared.games.chance import Rng
from tachiai_shared.games.errors import InvalidInput
from tachiai_shared.games.interface import Json

ANY_ROOM: Final = 120

_NO_HELP: Final = 0
_NO_ROOM: Final = [-ANY_ROOM] * (rules.HAND_SIZE + 1)


@final
@mypyc_attr(acyclic=True)
class Run:
    """Cards laid one after another on one own pile."""

    def __init__(self, cards: i64, order: i64, length: i64, top: i64) -> None:
        self.cards = cards
        #: Six bits a card, the first lowest.
        self.order = order
        self.length = length
        self.top = top


@final
@mypyc_attr(acyclic=True)
class Help:
    """One card on an opponent's pile, or none, and the tops that the opponent is left with."""

    def __init__(self, state: FaceToFaceState, code: i64) -> None:
        self.code = code
        self.length: i64 = 0 if code == _NO_HELP else 1
        self.cards: i64 = self.length << card_of(code)
        self.helped: bool = state.helped or code != _NO_HELP
        self.their_up: i64 = state.opponent.up
        self.their_down: i64 = state.opponent.down
        if pile_of(code) == rules.OPPONENT_UP:
            self.their_up = card_of(code)
        elif pile_of(code) == rules.OPPONENT_DOWN:
            self.their_down = card_of(code)

    def their_room(self) -> i64:
        return self.their_down - self.their_up


@final
@mypyc_attr(acyclic=True)
class Turn:
    """The rest of a turn."""

    def __init__(self, rising: Run, falling: Run, help: Help) -> None:
        self.rising = rising
        self.falling = falling
        self.help = help
        self.length: i64 = rising.length + falling.length + help.length

    def cards(self) -> i64:
        return self.rising.cards | self.falling.cards | self.help.cards

    def room(self) -> i64:
        return self.falling.top - self.rising.top

    def codes(self) -> list[int]:
        codes = _codes(self.rising, rules.OWN_UP) + _codes(self.falling, rules.OWN_DOWN)
        if self.help.length:
            codes.append(self.help.code)
        return codes

    def actions(self) -> list[Json]:
        return [action_json(code) for code in [*self.codes(), END_TURN]]

    def take(self, state: FaceToFaceState) -> None:
        for code in self.codes():
            state.play(card_of(code), pile_of(code))
        state.end_turn()


def state_behind(view: Json) -> FaceToFaceState:
    """The view as a state. Its hidden cards are made up, so a bot may only count them."""
    state = sample(view, Rng("turns"))
    if state.reason or view["seat"] != state.seat:
        raise InvalidInput("view.seat", "A bot needs the view of the seat to move.")
    return state


def turns(state: FaceToFaceState, slack: i64 = ANY_ROOM) -> list[Turn]:
    """With a `slack`, only those within that much room of the best with as many own plays."""
    needed: i64 = rules.FEWEST_PLAYS - state.played
    risings = _runs(state.mover.hand, rules.OWN_UP, state.mover.up)
    fallings = _runs(state.mover.hand, rules.OWN_DOWN, state.mover.down)
    most_room = _most_room(risings, fallings) if slack < ANY_ROOM else _NO_ROOM
    helps = _helps(state)
    found: list[Turn] = []
    for rising in risings:
        for falling in fallings:
            if rising.cards & falling.cards:
                continue
            length = rising.length + falling.length
            if falling.top - rising.top + slack < most_room[length]:
                continue
            laid = rising.cards | falling.cards
            for help in helps:
                if length + help.length >= needed and not laid & help.cards:
                    found.append(Turn(rising, falling, help))
    # The slack may leave only runs that need the one card that could have helped.
    return found if found or slack == ANY_ROOM else turns(state)


def _most_room(risings: list[Run], fallings: list[Run]) -> list[int]:
    """By the number of cards on the own piles."""
    most = _NO_ROOM.copy()
    for rising in risings:
        for falling in fallings:
            if not rising.cards & falling.cards:
                length = rising.length + falling.length
                if falling.top - rising.top > most[length]:
                    most[length] = falling.top - rising.top
    return most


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


def _helps(state: FaceToFaceState) -> list[Help]:
    helps = [Help(state, _NO_HELP)]
    for pile in range(rules.OPPONENT_UP, rules.OPPONENT_DOWN + 1):
        cards = state.playable(pile)
        while cards:
            helps.append(Help(state, play_code(lowest(cards), pile)))
            cards &= cards - 1
    return helps


def _codes(run: Run, pile: i64) -> list[int]:
    return [play_code(run.order >> 6 * place & 63, pile) for place in range(run.length)]
