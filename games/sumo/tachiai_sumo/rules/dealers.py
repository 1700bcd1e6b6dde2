# mypyc: compile
"""The game's two sources of chance: the public shuffle of a seed, and a cheap one for search."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from tachiai_shared.games.chance import Rng, shuffle_order
from tachiai_sumo.rules.cards import Card, code_of
from tachiai_sumo.rules.piles import Deck, take_at


@mypyc_attr(serializable=True)
class Dealer:
    """Deals as any other implementation of the rules would from this seed."""

    __slots__ = ("seed",)

    def __init__(self, seed: str) -> None:
        self.seed = seed

    def restock(self, deck: Deck) -> None:
        label = f"{deck.label}:{deck.shuffles}"
        deck.turn_over()
        if deck.cards:
            deck.cards = self._shuffled(deck.cards, label)
            deck.cards.reverse()

    def take(self, deck: Deck) -> Card:
        return deck.cards.pop()

    def pick(self, hand: list[Card], count: i64, picks: i64) -> list[Card]:
        if count >= len(hand):
            return hand.copy()
        return self._shuffled(hand, f"pick:{picks}")[:count]

    def first_seat(self, bout: i64) -> i64:
        return shuffle_order(2, self.seed, f"first:{bout}")[0]

    def _shuffled(self, cards: list[Card], label: str) -> list[Card]:
        ordered = cards if _is_sorted(cards) else sorted(cards, key=code_of)
        return [ordered[place] for place in shuffle_order(len(ordered), self.seed, label)]


def _is_sorted(cards: list[Card]) -> bool:
    """A new deck is, and finding that out is quicker than sorting it."""
    return all(cards[place - 1].code <= cards[place].code for place in range(1, i64(len(cards))))


@final
@mypyc_attr(serializable=True)
class QuickDealer(Dealer):
    """Never shuffles: each draw takes a random card, so a deck's order tells nothing."""

    __slots__ = ("rng",)

    def __init__(self, rng: Rng) -> None:
        self.seed = ""
        self.rng = rng

    def restock(self, deck: Deck) -> None:
        deck.turn_over()

    def take(self, deck: Deck) -> Card:
        return take_at(deck.cards, self.rng.below(len(deck.cards)))

    def pick(self, hand: list[Card], count: i64, picks: i64) -> list[Card]:
        picked = hand.copy()
        while len(picked) > count:
            take_at(picked, self.rng.below(len(picked)))
        return picked

    def first_seat(self, bout: i64) -> i64:
        return self.rng.below(2)
