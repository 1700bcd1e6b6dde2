"""Which of two cards `steady` spends in the lab, when its rule of thumb likes both the same.

In a match it takes the first by name. Here it goes by what they do, or else renaming the cards of
`standard` would move its drawn bouts by four points. On `standard` the two orders are the same.
"""

from functools import lru_cache

from tachiai_sumo.bots.rule_of_thumb import favourite
from tachiai_sumo.rules.cards import COLOURS, FIRST_CARD, MOVE, Card, Rules
from tachiai_sumo.rules.choices import exchanged_moves, legal_codes
from tachiai_sumo.rules.clauses import Effect
from tachiai_sumo.rules.table import EXCHANGE, Table


def steady_code(table: Table) -> int:
    codes = legal_codes(table)
    if len(codes) > 1:
        places = _places(table.rules)
        if table.phase == EXCHANGE:
            codes.sort(key=lambda code: _of_exchange(places, exchanged_moves(table, code)))
        else:
            codes.sort(key=places.__getitem__)
    return favourite(table, codes)


def _of_exchange(places: dict[int, int], moves: list[Card]) -> tuple[int, list[int]]:
    return len(moves), sorted(places[move.code] for move in moves)


@lru_cache(maxsize=32)
def _places(rules: Rules) -> dict[int, int]:
    """Returns each code's place: moves by colour, then stratagems, then the other actions."""
    banned = {family for card in rules.cards for family in card.ban}

    def key(card: Card) -> tuple[object, ...]:
        colour = COLOURS[card.colour] if card.kind == MOVE else ""
        clauses = [(it.trigger, it.condition, _parts(it.effect)) for it in card.clauses]
        rest = card.impetus, _parts(card.effect), card.again, card.steal, card.withdraw, clauses
        return card.kind, colour, _weight(card), rest, card.copies, card.family in banned

    codes = [*(card.code for card in sorted(rules.cards, key=key)), *range(FIRST_CARD)]
    return {code: place for place, code in enumerate(codes)}


def _weight(card: Card) -> int:
    """Returns roughly how much the card does. Other weights would change its play of `standard`."""
    effect = card.effect
    reputation = 8 * effect.reputation if effect.reputation > 0 else -5 * effect.reputation
    cards = 4 * effect.discard + 5 * effect.peek + 12 * effect.draw
    return cards + reputation + 14 * card.again + 15 * (card.impetus > 2) + card.withdraws


def _parts(effect: Effect) -> tuple[int, ...]:
    return effect.draw, effect.discard, effect.peek, effect.reputation, effect.push
