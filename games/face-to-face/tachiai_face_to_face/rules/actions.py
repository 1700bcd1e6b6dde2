# mypyc: compile
"""Actions as JSON, and as the small integers that the engine works with."""

from typing import Final

from mypy_extensions import i64

from tachiai_face_to_face.rules.cards import HIGHEST, LOWEST
from tachiai_face_to_face.rules.rules import PILES
from tachiai_shared.games.interface import Json
from tachiai_shared.games.reading import read_choice, read_int, read_object

#: Any other code is a play: the pile times 64, plus the card.
END_TURN: Final = 0

_PILE_NUMBERS: Final = {name: pile for pile, name in enumerate(PILES)}


def play_code(card: i64, pile: i64) -> i64:
    return pile << 6 | card


def card_of(code: i64) -> i64:
    return code & 63


def pile_of(code: i64) -> i64:
    return code >> 6


_LISTED: Final[list[Json]] = [
    {"type": "play", "card": card, "pile": name} if card else {"type": "end_turn"}
    for name in PILES
    for card in range(64)
]


def action_json(code: i64) -> Json:
    return _LISTED[code].copy()


def read_code(action: object, field: str) -> i64:
    """Nearly every action is one that was listed, and those are known without a close reading."""
    if isinstance(action, dict):
        card, pile = action.get("card"), action.get("pile")
        code: i64 = END_TURN
        if type(card) is int and isinstance(pile, str) and LOWEST <= card <= HIGHEST:
            code = play_code(card, _PILE_NUMBERS.get(pile, 0))
        if action == _LISTED[code]:
            return code
    return _read_closely(action, field)


def _read_closely(action: object, field: str) -> i64:
    fields = read_object(action, field, ("type",), ("card", "pile"))
    if read_choice(fields["type"], f"{field}.type", ("play", "end_turn")) == "end_turn":
        read_object(fields, field, ("type",))
        return END_TURN
    read_object(fields, field, ("type", "card", "pile"))
    card = read_int(fields["card"], f"{field}.card", LOWEST, HIGHEST)
    pile = read_choice(fields["pile"], f"{field}.pile", PILES)
    return play_code(card, _PILE_NUMBERS[pile])
