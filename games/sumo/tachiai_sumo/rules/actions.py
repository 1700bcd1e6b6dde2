# mypyc: compile
"""Actions as JSON: their shape, and how they map to the engine's codes."""

from typing import Final

from mypy_extensions import i64

from tachiai_shared.games.interface import Json
from tachiai_shared.games.reading import read_choice, read_list, read_object, read_text
from tachiai_sumo.rules.cards import FIRST_CARD, ids
from tachiai_sumo.rules.choices import exchanged_moves, legal_codes
from tachiai_sumo.rules.limits import MAX_CARD_ID, MAX_DECK
from tachiai_sumo.rules.table import ATTACK, EXCHANGE, Table

PLAIN_TYPES: Final = ("pass", "offer_draw", "accept_draw", "decline_draw")
CARD_TYPES: Final = ("attack", "parry", "stratagem")
TYPES: Final = (*CARD_TYPES, "exchange", *PLAIN_TYPES)
#: The actions that need no card, in the order of their codes.
CODED_TYPES: Final = (*PLAIN_TYPES, "tag")
_PLAIN_ACTIONS: Final[list[Json]] = [{"type": type} for type in CODED_TYPES]


def types_for(seats: int) -> tuple[str, ...]:
    return (*TYPES, "tag") if seats > 2 else TYPES


def read_action(action: object, field: str, seats: int = 2) -> Json:
    fields = read_object(action, field, ("type",), ("card", "cards"))
    type = read_choice(fields["type"], f"{field}.type", types_for(seats))
    if type in CARD_TYPES:
        read_object(action, field, ("type", "card"))
        return {"type": type, "card": read_text(fields["card"], f"{field}.card", MAX_CARD_ID)}
    if type == "exchange":
        read_object(action, field, ("type", "cards"))
        listed = enumerate(read_list(fields["cards"], f"{field}.cards", MAX_DECK))
        cards = [read_text(card, f"{field}.cards.{index}", MAX_CARD_ID) for index, card in listed]
        return {"type": type, "cards": sorted(cards)}
    read_object(action, field, ("type",))
    return {"type": type}


def action_of(table: Table, code: i64) -> Json:
    if table.phase == EXCHANGE:
        return {"type": "exchange", "cards": ids(exchanged_moves(table, code))}
    return _shared_action(table, code).copy()


def _shared_action(table: Table, code: i64) -> Json:
    if code < FIRST_CARD:
        return _PLAIN_ACTIONS[code]
    return table.rules.card(code).actions[0 if table.phase == ATTACK else 1]


def find_listed(table: Table, codes: list[int], action: object) -> i64:
    """Which of the legal codes stands for this action, or -1. It looks at no exchange."""
    if table.phase != EXCHANGE and isinstance(action, dict):
        card = action.get("card")
        id = card if isinstance(card, str) else ""
        for code in codes:
            # Comparing two ids is much quicker than comparing two actions.
            likely = not id if code < FIRST_CARD else table.rules.card(code).id == id
            if likely and _shared_action(table, code) == action:
                return code
    return -1


def listed_codes(table: Table) -> list[int]:
    """The legal codes as clients see them: moves, then stratagems, by id, then the rest."""
    codes = legal_codes(table)
    if table.phase != EXCHANGE:
        # An insertion sort: for a handful of codes, a sort with a key costs several times more.
        for end in range(1, i64(len(codes))):
            place = end
            while place and _rank(codes[place]) < _rank(codes[place - 1]):
                codes[place], codes[place - 1] = codes[place - 1], codes[place]
                place -= 1
    return codes


def _rank(code: i64) -> i64:
    return code if code >= FIRST_CARD else code + (1 << 20)
