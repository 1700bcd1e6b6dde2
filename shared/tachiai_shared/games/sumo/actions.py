# mypyc: compile
"""Actions as JSON: their shape, and how they map to the engine's codes."""

from typing import Final

from mypy_extensions import i64

from tachiai_shared.games.interface import Json
from tachiai_shared.games.reading import read_choice, read_list, read_object, read_text
from tachiai_shared.games.sumo.cards import FIRST_CARD, STRATAGEM, ids
from tachiai_shared.games.sumo.choices import exchanged_moves, legal_codes
from tachiai_shared.games.sumo.limits import MAX_CARD_ID, MAX_DECK
from tachiai_shared.games.sumo.table import ATTACK, EXCHANGE, Table

#: In the order of their codes.
PLAIN_TYPES: Final = ("pass", "offer_draw", "accept_draw", "decline_draw")
CARD_TYPES: Final = ("attack", "parry", "stratagem")
TYPES: Final = (*CARD_TYPES, "exchange", *PLAIN_TYPES)


def read_action(action: object, field: str) -> Json:
    fields = read_object(action, field, ("type",), ("card", "cards"))
    type = read_choice(fields["type"], f"{field}.type", TYPES)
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
    if code < FIRST_CARD:
        return {"type": PLAIN_TYPES[code]}
    card = table.rules.card(code)
    if card.kind == STRATAGEM:
        return {"type": "stratagem", "card": card.id}
    return {"type": "attack" if table.phase == ATTACK else "parry", "card": card.id}


def listed_codes(table: Table) -> list[int]:
    """The legal codes as clients see them: moves, then stratagems, by id, then the rest."""
    codes = legal_codes(table)
    codes.sort()
    if table.phase == EXCHANGE:
        return codes
    return [code for code in codes if code >= FIRST_CARD] + [
        code for code in codes if code < FIRST_CARD
    ]
