# mypyc: compile
"""Which cards may go where, and how many are drawn. The referee and the search both ask here.

`up` and `down` are the tops of the mover's own piles. `helps` is the set of cards that could go on
the opponent's piles, and is empty once the mover has helped.
"""

from typing import Final

from mypy_extensions import i64

from tachiai_face_to_face.rules.cards import ALL_CARDS, above, below, lowest, only

GAME_ID: Final = "face-to-face"
RULESET: Final = "standard"

HAND_SIZE: Final = 6
FEWEST_PLAYS: Final = 2
USUAL_DRAW: Final = 2
TEN_BACK: Final = 10
UP_START: Final = 1
DOWN_START: Final = 60

OWN_UP: Final = 0
OWN_DOWN: Final = 1
OPPONENT_UP: Final = 2
OPPONENT_DOWN: Final = 3
PILES: Final = ("own_up", "own_down", "opponent_up", "opponent_down")

ALL_CARDS_PLAYED: Final = "all_cards_played"
BLOCKED: Final = "blocked"


def fits_up(up: i64) -> i64:
    """A card higher than the top, or exactly ten lower."""
    return above(up) | (ALL_CARDS & (only(up) >> TEN_BACK))


def fits_down(down: i64) -> i64:
    """A card lower than the top, or exactly ten higher."""
    return below(down) | (((ALL_CARDS >> TEN_BACK) & only(down)) << TEN_BACK)


def fits(pile: i64, top: i64) -> i64:
    if pile == OWN_UP:
        return fits_up(top)
    if pile == OWN_DOWN:
        return fits_down(top)
    return below(top) if pile == OPPONENT_UP else above(top)


def helping(their_up: i64, their_down: i64) -> i64:
    return fits(OPPONENT_UP, their_up) | fits(OPPONENT_DOWN, their_down)


def is_help(pile: i64) -> bool:
    return pile >= OPPONENT_UP


def is_ten_back(card: i64, pile: i64, top: i64) -> bool:
    return (pile == OWN_UP and card < top) or (pile == OWN_DOWN and card > top)


def can_play_one(hand: i64, up: i64, down: i64, helps: i64) -> bool:
    return hand & (fits_up(up) | fits_down(down) | helps) != 0


def has_second_play(hand: i64, up: i64, down: i64, helps: i64, card: i64, pile: i64) -> bool:
    """Whether another card can follow this one."""
    if pile == OWN_UP:
        up = card
    elif pile == OWN_DOWN:
        down = card
    else:
        helps = 0
    return can_play_one(hand & ~only(card), up, down, helps)


def can_play_two(hand: i64, up: i64, down: i64, helps: i64) -> bool:
    """One of the two goes on an own pile, and any two that fit there can be put in order."""
    own = hand & (fits_up(up) | fits_down(down))
    if own & (own - 1):
        return True
    if own & fits_up(up) and has_second_play(hand, up, down, helps, lowest(own), OWN_UP):
        return True
    return own & fits_down(down) != 0 and has_second_play(
        hand, up, down, helps, lowest(own), OWN_DOWN
    )


def can_finish_turn(hand: i64, up: i64, down: i64, helps: i64, played: i64) -> bool:
    if played == 0:
        return can_play_two(hand, up, down, helps)
    return played >= FEWEST_PLAYS or can_play_one(hand, up, down, helps)


def cards_to_draw(held: i64, deck_count: i64, helped: bool) -> i64:
    wanted: i64 = USUAL_DRAW
    if helped:
        wanted = HAND_SIZE - held
    return wanted if wanted < deck_count else deck_count
