# mypyc: compile
"""Where cards lie: with a player, or in a deck. Only a deck's order matters."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from tachiai_sumo.rules.cards import Card


def take_at(cards: list[Card], place: i64) -> Card:
    """Remove one card in constant time: the last one fills its place."""
    card = cards[place]
    cards[place] = cards[-1]
    cards.pop()
    return card


def place_of(cards: list[Card], card: Card) -> i64:
    """Where its first copy is, or -1."""
    for place in range(i64(len(cards))):
        if cards[place] is card:
            return place
    return -1


def _rank_among(codes: list[int], code: i64) -> i64:
    """As `bisect`, without a call into Python."""
    low: i64 = 0
    high: i64 = len(codes)
    while low < high:
        middle = (low + high) >> 1
        if codes[middle] < code:
            low = middle + 1
        else:
            high = middle
    return low


def refill(cards: list[Card], source: list[Card]) -> None:
    """Make `cards` equal to `source`. For a few cards, this is quicker than a new list."""
    while len(cards) > len(source):
        cards.pop()
    kept: i64 = len(cards)
    for place in range(i64(len(source))):
        if place >= kept:
            cards.append(source[place])
        elif cards[place] is not source[place]:
            cards[place] = source[place]


@final
@mypyc_attr(serializable=True)
class Player:
    """One side. In Tag Sumo it has two seats, and `seat`, `hand` and `revealed` are of the one
    that is in the ring.
    """

    __slots__ = (
        "corner_hand", "corner_revealed", "hand", "reputation", "revealed", "seat", "side",
        "stratagems", "tagged",
    )  # fmt: skip

    def __init__(self, seat: i64) -> None:
        self.side: i64 = seat & 1
        self.seat: i64 = seat
        self.reputation: i64 = 0
        self.hand: list[Card] = []
        self.revealed: list[Card] = []
        self.stratagems: list[Card] = []
        #: The partner's cards. With no partner they stay empty, so the side can never tag.
        self.corner_hand: list[Card] = []
        self.corner_revealed: list[Card] = []
        self.tagged = False

    def partner(self) -> i64:
        return self.seat ^ 2

    def can_tag(self) -> bool:
        return len(self.corner_hand) > 0 and not self.tagged

    def change_places(self) -> None:
        self.seat = self.partner()
        self.hand, self.corner_hand = self.corner_hand, self.hand
        self.revealed, self.corner_revealed = self.corner_revealed, self.revealed

    def release(self, move: Card) -> None:
        take_at(self.hand, place_of(self.hand, move))
        shown = place_of(self.revealed, move)
        if shown >= 0:
            take_at(self.revealed, shown)

    def reveal(self, moves: list[Card]) -> None:
        """A copy that was shown before may be the one shown now, so it counts once."""
        for move in moves:
            known = place_of(self.revealed, move)
            if known >= 0:
                take_at(self.revealed, known)
        self.revealed.extend(moves)

    def assign(self, other: "Player") -> None:
        self.reputation = other.reputation
        refill(self.hand, other.hand)
        refill(self.revealed, other.revealed)
        refill(self.stratagems, other.stratagems)

    def assign_corner(self, other: "Player") -> None:
        self.seat = other.seat
        self.tagged = other.tagged
        refill(self.corner_hand, other.corner_hand)
        refill(self.corner_revealed, other.corner_revealed)


@final
@mypyc_attr(serializable=True)
class Deck:
    __slots__ = ("cards", "discard", "label", "listed", "listed_codes", "shuffles")

    def __init__(self, label: str) -> None:
        self.label = label
        #: The next card to be drawn is the last.
        self.cards: list[Card] = []
        self.discard: list[Card] = []
        self.shuffles: i64 = 0
        #: The sorted ids of the discards that a view has shown so far, and their codes.
        self.listed: list[str] = []
        self.listed_codes: list[int] = []

    def turn_over(self) -> None:
        """The discards become the deck, which was empty."""
        self.cards, self.discard = self.discard, self.cards
        self.shuffles += 1
        self._forget_listed()

    def _forget_listed(self) -> None:
        if self.listed:
            self.listed, self.listed_codes = [], []

    def discard_ids(self) -> list[str]:
        """Sorting the whole pile for every view would cost as much as the rest of the view."""
        for place in range(i64(len(self.listed)), i64(len(self.discard))):
            card = self.discard[place]
            rank = _rank_among(self.listed_codes, card.code)
            self.listed.insert(rank, card.id)
            self.listed_codes.insert(rank, card.code)
        return self.listed.copy()

    def assign(self, other: "Deck") -> None:
        self.shuffles = other.shuffles
        self._forget_listed()
        self.cards = other.cards.copy()
        self.discard = other.discard.copy()
