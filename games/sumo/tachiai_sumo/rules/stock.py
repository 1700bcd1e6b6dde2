# mypyc: compile
"""Accounts for a ruleset's cards while a position is read, so that each is in one place."""

from typing import final

from tachiai_shared.games.errors import InvalidInput
from tachiai_shared.games.reading import read_list, shown, suggestion
from tachiai_sumo.rules.cards import FIRST_CARD, KINDS, Card, Rules
from tachiai_sumo.rules.limits import MAX_DECK


@final
class Stock:
    __slots__ = ("left", "rules")

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        #: How many copies have no place yet, by code.
        self.left: list[int] = [0] * FIRST_CARD + [int(card.copies) for card in rules.cards]

    def take(self, id: object, field: str, kinds: tuple[int, ...], index: int = -1) -> Card:
        card = self.rules.by_id.get(id) if isinstance(id, str) else None
        if card is not None and int(card.kind) in kinds and self.left[card.code] > 0:
            self.left[card.code] -= 1
            return card
        raise InvalidInput(field if index < 0 else f"{field}.{index}", self._fault(id, card, kinds))

    def take_all(
        self, value: object, field: str, kinds: tuple[int, ...], most: int = MAX_DECK
    ) -> list[Card]:
        listed = read_list(value, field, most)
        return [self.take(id, field, kinds, index) for index, id in enumerate(listed)]

    def rest(self, kinds: tuple[int, ...]) -> list[Card]:
        """The cards of those kinds that have no place yet."""
        cards = [card for card in self.rules.cards if int(card.kind) in kinds]
        return [card for card in cards for _ in range(self.left[card.code])]

    def _fault(self, id: object, card: Card | None, kinds: tuple[int, ...]) -> str:
        if card is None:
            fitting = [known.id for known in self.rules.cards if int(known.kind) in kinds]
            hint = suggestion(id if isinstance(id, str) else "", fitting)
            return f"Must be a card of this ruleset, not {shown(id)}. {hint}"
        if int(card.kind) not in kinds:
            return f"{shown(id)} is a {KINDS[card.kind]}, which cannot be here."
        return f"One {shown(id)} too many: the ruleset has {card.copies}."
