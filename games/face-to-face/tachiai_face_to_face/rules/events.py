# mypyc: compile
"""What happened, as events with their sentences."""

from typing import Final

from mypy_extensions import i64

from tachiai_face_to_face.rules.actions import play_code
from tachiai_face_to_face.rules.rules import BLOCKED, PILES, is_ten_back
from tachiai_shared.games.interface import Json

_PILE_WORDS: Final = (
    "its ascending pile",
    "its descending pile",
    "the opponent's ascending pile",
    "the opponent's descending pile",
)

#: There are only some hundreds of such events, and a copy is quicker than a new one.
_PLAYED: Final[dict[int, Json]] = {}


def result_json(winner: int, reason: str) -> Json:
    return {"winners": [winner], "reason": reason}


def game_started(seat: int) -> Json:
    return {"type": "game_started", "seat": seat, "text": f"Seat {seat} moves first."}


def played(seat: i64, card: i64, pile: i64, top: i64) -> Json:
    ten_back = is_ten_back(card, pile, top)
    key: int = play_code(card, pile) << 2 | seat << 1 | int(ten_back)
    if key not in _PLAYED:
        _PLAYED[key] = _played(seat, card, pile, ten_back)
    return _PLAYED[key].copy()


def _played(seat: int, card: int, pile: int, ten_back: bool) -> Json:
    ending = ", ten back." if ten_back else "."
    return {
        "type": "played",
        "seat": seat,
        "text": f"Seat {seat} plays {card} on {_PILE_WORDS[pile]}{ending}",
        "card": card,
        "pile": PILES[pile],
        "ten_back": ten_back,
    }


def drew(seat: int, cards: list[int]) -> Json:
    count = len(cards)
    if count == 0:
        text = f"Seat {seat} has no card left to draw."
    else:
        text = f"Seat {seat} draws {count} {'card' if count == 1 else 'cards'}."
    return {"type": "drew", "seat": seat, "text": text, "count": count, "cards": cards}


def game_over(winner: int, reason: str) -> Json:
    if reason == BLOCKED:
        text = f"Seat {1 - winner} cannot play two cards, so seat {winner} wins."
    else:
        text = f"Seat {winner} has played all its cards, and wins."
    return {"type": "game_over", "seat": None, "text": text, "result": result_json(winner, reason)}
