"""Refusals, each with a sentence that says what would have worked."""

from tachiai_face_to_face.rules.cards import HIGHEST, LOWEST
from tachiai_face_to_face.rules.rules import FEWEST_PLAYS, OPPONENT_DOWN, OWN_UP, TEN_BACK, is_help
from tachiai_shared.games.errors import IllegalAction

_PILE_WORDS = (
    "your ascending pile",
    "your descending pile",
    "your opponent's ascending pile",
    "your opponent's descending pile",
)


def game_over(winner: int) -> IllegalAction:
    return IllegalAction("game_over", f"The game is over: seat {winner} won.")


def not_in_hand(card: int, hand: list[int]) -> IllegalAction:
    advice = f"play {_one_of(hand)}" if hand else "it is empty, so end your turn"
    return IllegalAction("not_in_hand", f"{card} is not in your hand: {advice}.")


def second_help(card: int, pile: int, top: int, played: int) -> IllegalAction:
    ending = ", or end your turn" if played >= FEWEST_PLAYS else ""
    advice = f"only one card a turn may go on your opponent's piles. Play on your own{ending}"
    return _cannot_go("second_help", card, pile, top, advice)


def does_not_fit(card: int, pile: int, top: int) -> IllegalAction:
    rising = pile in (OWN_UP, OPPONENT_DOWN)
    ten_back = top - TEN_BACK if rising else top + TEN_BACK
    ways = []
    if top < HIGHEST if rising else top > LOWEST:
        ways.append(f"{'higher' if rising else 'lower'} than {top}")
    if not is_help(pile) and LOWEST <= ten_back <= HIGHEST:
        ways.append(f"exactly {ten_back}")
    if ways:
        advice = f"play {', or '.join(ways)}"
    else:
        advice = f"no card is {'higher' if rising else 'lower'}, so play on another pile"
    rule = "does_not_improve" if is_help(pile) else "wrong_direction"
    return _cannot_go(rule, card, pile, top, advice)


def dead_end(card: int, pile: int, top: int, opener: int, opener_pile: int) -> IllegalAction:
    advice = (
        "no second card could follow it, and a turn needs two. "
        f"You can start with {opener} on {_PILE_WORDS[opener_pile]}"
    )
    return _cannot_go("dead_end", card, pile, top, advice)


def too_few_cards(played: int) -> IllegalAction:
    advice = "one: play one more" if played else "none: play two"
    detail = f"A turn needs two cards, and you have played {advice} before you end it."
    return IllegalAction("too_few_cards", detail)


def _cannot_go(rule: str, card: int, pile: int, top: int, advice: str) -> IllegalAction:
    return IllegalAction(rule, f"{card} cannot go on {_PILE_WORDS[pile]} at {top}: {advice}.")


def _one_of(cards: list[int]) -> str:
    *others, last = map(str, cards)
    return f"{', '.join(others)} or {last}" if others else last
