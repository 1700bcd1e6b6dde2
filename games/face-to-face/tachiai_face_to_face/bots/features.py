# mypyc: compile
"""What the value network is told about the table that a turn leaves, before the draw.

Each feature is a byte. All follow from the mover's view: decks count only as sets, and the
opponent's hand only by its size. The descending piles are described as ascending ones, in a mirror.
"""

from typing import Final, final

from mypy_extensions import i64

from tachiai_face_to_face.bots.turns import Turn
from tachiai_face_to_face.rules import rules
from tachiai_face_to_face.rules.cards import above, below, count, highest, lowest, only
from tachiai_face_to_face.rules.state import FaceToFaceState

PILE_FEATURES: Final = 31
#: A row is the ascending piles' features, then the descending piles', then the rest.
FEATURES: Final = 90

_MIRROR: Final = 61
_FAR: Final = 30


@final
class Rows:
    """Features for a known number of turns, one row after another."""

    def __init__(self, turns: int) -> None:
        self.data = bytearray(turns * FEATURES)
        self.filled: i64 = 0

    def put(self, feature: i64) -> None:
        self.data[self.filled] = feature
        self.filled += 1


def describe(state: FaceToFaceState, turns: list[Turn], rows: Rows) -> None:
    deck, theirs = state.mover.undrawn, state.opponent.hand | state.opponent.undrawn
    deck_mirrored, theirs_mirrored = _mirrored(deck), _mirrored(theirs)
    for turn in turns:
        kept = state.mover.hand ^ turn.cards()
        up, down, help = turn.rising.top, turn.falling.top, turn.help
        awkward = kept & ~_near(up, down, 10)
        kept_mirrored, down_mirrored = _mirrored(kept), _MIRROR - down
        _own_pile(rows, kept, deck, up)
        _helping(rows, kept, awkward, deck, help.their_up)
        _their_pile(rows, theirs, help.their_up, up)
        _own_pile(rows, kept_mirrored, deck_mirrored, down_mirrored)
        _helping(rows, kept_mirrored, _mirrored(awkward), deck_mirrored, _MIRROR - help.their_down)
        _their_pile(rows, theirs_mirrored, _MIRROR - help.their_down, down_mirrored)
        _own_cards(rows, turn, kept, deck)
        _their_cards(rows, turn, theirs, count(state.opponent.hand))
        rows.put(_least(_most(count(theirs) - count(kept | deck) + 10, 0), 20))


def _own_pile(rows: Rows, kept: i64, deck: i64, top: i64) -> None:
    ten_back = only(top) >> rules.TEN_BACK
    higher = kept & above(top)
    rows.put(top)
    rows.put(count(deck & above(top)))
    rows.put(count(higher))
    rows.put(count(deck & _next(top, 3)))
    rows.put(count(deck & _next(top, 8)))
    rows.put(count(deck & _next(top, 16)))
    rows.put(1 if kept & ten_back else 0)
    rows.put(1 if deck & ten_back else 0)
    rows.put(_least(count(deck & above(top) & ((higher & -higher) - 1)), 15))
    rows.put(_least(_step_up(higher, top), 8))
    for _ in range(3):
        rows.put(_step_up(higher, top))
        higher &= higher - 1
    rows.put(_step_up(_pairs(kept & above(top), kept), top))
    rows.put(count(_pairs(kept & _next(top, 12), deck)))
    rows.put(count(_pairs(deck & _next(top, 12), kept)))
    rows.put(count(_pairs(deck & above(top), deck)))


def _helping(rows: Rows, kept: i64, awkward: i64, deck: i64, their_top: i64) -> None:
    rows.put(_step_down(kept, their_top))
    rows.put(_step_down(awkward, their_top))
    rows.put(count(kept & below(their_top)))
    rows.put(count(deck & below(their_top)))
    rows.put(count(deck & _previous(their_top, 5)))


def _their_pile(rows: Rows, theirs: i64, top: i64, own_top: i64) -> None:
    rows.put(top)
    rows.put(count(theirs & above(top)))
    rows.put(count(theirs & _next(top, 3)))
    rows.put(count(theirs & _next(top, 8)))
    rows.put(1 if theirs & (only(top) >> rules.TEN_BACK) else 0)
    rows.put(count(_pairs(theirs & above(top), theirs)))
    rows.put(count(_pairs(theirs & _next(top, 10), theirs)))
    rows.put(count(theirs & below(own_top)))
    rows.put(count(theirs & _previous(own_top, 5)))


def _own_cards(rows: Rows, turn: Turn, kept: i64, deck: i64) -> None:
    up, down = turn.rising.top, turn.falling.top
    fitting = rules.fits_up(up) | rules.fits_down(down)
    helps = rules.helping(turn.help.their_up, turn.help.their_down)
    drawn = rules.cards_to_draw(count(kept), count(deck), turn.help.helped)
    _prospects(rows, kept | deck, count(kept) + drawn, up, down)
    rows.put(drawn)
    rows.put(1 if count(kept) + drawn == 1 else 0)
    rows.put(1 if count(kept) + drawn == 2 else 0)
    rows.put(1 if count(kept) + drawn == rules.HAND_SIZE else 0)
    rows.put(count(kept & ~fitting))
    rows.put(count(kept & ~fitting & ~helps))
    rows.put(count(kept & _near(up, down, 2)))
    rows.put(count(kept & _near(up, down, 5)))
    rows.put(count(kept & _near(up, down, 10)))
    rows.put(count(_pairs(kept, kept)))
    safe = rules.can_play_two(kept, up, down, helps)
    rows.put(1 if safe else 0)
    _risk(rows, 0.0 if safe else _chance_of_block(kept, deck, drawn, fitting, helps))


def _their_cards(rows: Rows, turn: Turn, theirs: i64, held: i64) -> None:
    up, down = turn.help.their_up, turn.help.their_down
    fitting = rules.fits_up(up) | rules.fits_down(down)
    helps = rules.helping(turn.rising.top, turn.falling.top)
    _prospects(rows, theirs, held, up, down)
    _risk(rows, _chance_of_block(0, theirs, held, fitting, helps))


def _prospects(rows: Rows, unplayed: i64, held: i64, up: i64, down: i64) -> None:
    left = count(unplayed)
    live = count(unplayed & (rules.fits_up(up) | rules.fits_down(down)))
    rows.put(held)
    rows.put(left)
    rows.put(_least(left, 12))
    rows.put(left - live)
    rows.put(_least(live, 10))
    rows.put(int(40.0 * float(count(unplayed & _near(up, down, 6))) / float(_most(left, 1))))


def _risk(rows: Rows, chance: float) -> None:
    rows.put(int(100.0 * chance))
    rows.put(_least(int(400.0 * chance), 40))


def _chance_of_block(kept: i64, pool: i64, drawn: i64, fitting: i64, helps: i64) -> float:
    """That a hand has no card for its own piles, or just one and no help. Ten-backs aside."""
    size, unfit, useless = count(pool), count(pool & ~fitting), count(pool & ~fitting & ~helps)
    if kept & fitting:
        return _chance_of_all(useless, size, drawn)
    chance = _chance_of_all(unfit, size, drawn)
    if drawn and not kept & helps:
        one_fits = float(drawn * (size - unfit)) / float(size)
        chance += one_fits * _chance_of_all(useless, size - 1, drawn - 1)
    return chance


def _chance_of_all(wanted: i64, size: i64, drawn: i64) -> float:
    """That every card drawn is among the wanted ones."""
    if wanted < drawn:
        return 0.0
    ways: i64 = 1
    all_ways: i64 = 1
    for taken in range(drawn):
        ways *= wanted - taken
        all_ways *= size - taken
    return float(ways) / float(all_ways)


def _next(top: i64, span: i64) -> i64:
    return above(top) & ~above(_least(top + span, rules.DOWN_START))


def _previous(top: i64, span: i64) -> i64:
    return below(top) & ~below(_most(top - span, 0))


def _near(up: i64, down: i64, span: i64) -> i64:
    """The cards that would use up no more than `span` of the room on an own pile."""
    ten_backs = (rules.fits_up(up) & below(up)) | (rules.fits_down(down) & above(down))
    return _next(up, span) | _previous(down, span) | ten_backs


def _pairs(cards: i64, partners: i64) -> i64:
    """The partners that lie ten below one of the cards, as those cards."""
    return (cards >> rules.TEN_BACK & partners) << rules.TEN_BACK


def _step_up(higher: i64, top: i64) -> i64:
    if not higher:
        return _FAR
    return _least(lowest(higher) - top, _FAR)


def _step_down(cards: i64, top: i64) -> i64:
    lower = cards & below(top)
    if not lower:
        return _FAR
    return _least(top - highest(lower), _FAR)


def _mirrored(cards: i64) -> i64:
    mirrored: i64 = 0
    while cards:
        mirrored |= only(_MIRROR - lowest(cards))
        cards &= cards - 1
    return mirrored


def _least(one: i64, other: i64) -> i64:
    return one if one < other else other


def _most(one: i64, other: i64) -> i64:
    return one if one > other else other
