# mypyc: compile
"""One seat's piles, hand and deck."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from tachiai_face_to_face.rules.cards import ALL_CARDS, count, listed, mask_of, only
from tachiai_shared.games.interface import Json


@final
@mypyc_attr(serializable=True)
class Player:
    __slots__ = ("deck", "down", "hand", "undrawn", "up")

    def __init__(self, up: i64, down: i64, hand: i64, deck: list[int]) -> None:
        self.up = up
        self.down = down
        self.hand = hand
        #: Top card last.
        self.deck = deck
        #: The deck again, as a set.
        self.undrawn = mask_of(deck)

    def copy(self) -> "Player":
        return Player(self.up, self.down, self.hand, self.deck.copy())

    def draw(self, number: i64) -> None:
        while number > 0:
            card = only(self.deck.pop())
            self.hand |= card
            self.undrawn ^= card
            number -= 1

    def top_of_deck(self, number: int) -> list[int]:
        return self.deck[: -number - 1 : -1]

    def has_cards(self) -> bool:
        return self.hand | self.undrawn != 0

    def view(self, own: bool) -> Json:
        return {
            "up": self.up,
            "down": self.down,
            "hand": listed(self.hand) if own else None,
            "hand_count": count(self.hand),
            "deck_count": len(self.deck),
            "played": listed(ALL_CARDS & ~(self.hand | self.undrawn)),
        }

    def to_json(self) -> Json:
        return {
            "up": self.up,
            "down": self.down,
            "hand": listed(self.hand),
            "deck": self.deck[::-1],
        }
