"""Kuhn poker, played for chips. Whoever has won more after six hands wins the match.

In each hand both put in one chip, and get one of three cards. Each may then bet one more, which the
other calls or folds to. Unless somebody folds, the higher card takes the pot. They open in turn.
"""

from dataclasses import asdict, dataclass, field

import tachiai
from tachiai import Json

ID = "kuhn-poker"
CARDS = ["jack", "queen", "king"]
HANDS = 6


@dataclass
class Table(tachiai.State):
    #: The later deals follow from it, so no view holds it.
    seed: str
    hand: int = 1
    cards: list[str] = field(default_factory=list)
    #: What has been done in this hand.
    betting: list[str] = field(default_factory=list)
    #: What each seat has won or lost in the finished hands.
    chips: list[int] = field(default_factory=lambda: [0, 0])

    @property
    def to_move(self) -> int | None:
        return None if self.hand > HANDS else (self.hand - 1 + len(self.betting)) % 2

    @property
    def result(self) -> Json | None:
        if self.hand <= HANDS:
            return None
        winners = [seat for seat in (0, 1) if self.chips[seat] > 0]
        return {"winners": winners, "reason": "more_chips" if winners else "level_chips"}

    def legal_actions(self) -> list[Json]:
        kinds = ("fold", "call") if "bet" in self.betting else ("check", "bet")
        return [] if self.result else [{"type": kind} for kind in kinds]

    def apply(self, action: Json) -> list[Json]:
        """Only a legal action arrives here: tachiai refuses any other."""
        seat, kind = self.to_move, action["type"]
        assert seat is not None
        self.betting.append(kind)
        events = [event(kind, seat, f"Seat {seat} {kind}s.")]
        if kind == "fold":
            events += self.pay(1 - seat, 1, "")
        elif kind == "call" or self.betting == ["check", "check"]:
            loser, winner = sorted((0, 1), key=lambda each: CARDS.index(self.cards[each]))
            shown = f" with the {self.cards[winner]} against the {self.cards[loser]}"
            events += self.pay(winner, 2 if kind == "call" else 1, shown)
        return events

    def pay(self, winner: int, stake: int, shown: str) -> list[Json]:
        """Ends the hand, and deals the next if there is one."""
        self.chips[winner] += stake
        self.chips[1 - winner] -= stake
        self.hand += 1
        self.cards, self.betting = [], []
        won = event("won", winner, f"Seat {winner} wins {stake}{shown}.")
        return [won] if self.result else [won, *self.deal()]

    def deal(self) -> list[Json]:
        self.cards = tachiai.shuffle(CARDS, self.seed, f"hand:{self.hand}")[:2]
        return [
            event("dealt", seat, f"Seat {seat} is dealt a card.") | {"private": {"card": card}}
            for seat, card in enumerate(self.cards)
        ]

    def view(self, seat: int | None) -> Json:
        return {
            "game": ID,
            "seat": seat,
            "hand": self.hand,
            "card": self.cards[seat] if self.cards and seat is not None else None,
            "betting": self.betting,
            "chips": self.chips,
        }

    def to_json(self) -> Json:
        return asdict(self)


class KuhnPoker(tachiai.Game):
    def start(self, seed: str, ruleset: str) -> tuple[Table, list[Json]]:
        table = Table(seed)
        return table, table.deal()

    def load(self, state: Json) -> Table:
        return Table(**state)

    def sample(self, view: Json, seed: str) -> Table:
        """Returns a table at which the viewer has its own card, and all else is dealt anew."""
        table = Table(seed, view["hand"], [], list(view["betting"]), list(view["chips"]))
        if table.result is None:
            unseen = [card for card in CARDS if card != view["card"]]
            table.cards = tachiai.shuffle(unseen, seed, "unseen")[:2]
            if view["seat"] is not None:
                table.cards[view["seat"]] = view["card"]
        return table


def event(kind: str, seat: int, text: str) -> Json:
    return {"type": kind, "seat": seat, "text": text}


GAME = KuhnPoker(ID, "Kuhn poker")
