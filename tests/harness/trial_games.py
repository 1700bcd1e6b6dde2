"""Small games that stand for other people's. `outside_games.py` installs them."""

from dataclasses import dataclass

import kuhn_poker

import tachiai


def variant(id, table=kuhn_poker.Table, game=kuhn_poker.KuhnPoker, **options):
    """Returns Kuhn poker under another id, played at a subclass of its table."""

    class Table(table):
        def view(self, seat):
            return super().view(seat) | {"game": id}

    class Variant(game):
        def start(self, seed, ruleset):
            state = Table(seed)
            return state, state.deal()

        def load(self, state):
            return Table(**vars(super().load(state)))

        def sample(self, view, seed):
            return Table(**vars(super().sample(view, seed)))

    return Variant(id, id.replace("-", " ").capitalize(), **options)


class BrittleTable(kuhn_poker.Table):
    """It raises at the first action of the second hand, with a message that names both cards."""

    def apply(self, action):
        if self.hand == 2:
            raise KeyError(f"secret {self.cards}")
        return super().apply(action)


@dataclass
class Round(tachiai.State):
    """Each plays for itself: it keeps its card or takes a spare, and the highest wins."""

    game: str
    cards: list
    to_move: int | None = 0
    result: dict | None = None

    def legal_actions(self):
        return [] if self.result else [{"type": "keep"}, {"type": "swap"}]

    def apply(self, action):
        seat, cards, seats = self.to_move, self.cards, len(self.cards) // 2
        if action["type"] == "swap":
            cards[seat], cards[seat + seats] = cards[seat + seats], cards[seat]
        self.to_move = seat + 1 if seat < seats - 1 else None
        if self.to_move is None:
            self.result = {"winners": [cards.index(max(cards[:seats]))], "reason": "high_card"}
        return [{"type": action["type"], "seat": seat, "text": f"Seat {seat} {action['type']}s."}]

    def view(self, seat):
        card = None if seat is None else self.cards[seat]
        public = {"to_move": self.to_move, "result": self.result}
        return {"game": self.game, "seat": seat, "card": card, **public}

    def to_json(self):
        return vars(self)


class HighCard(tachiai.Game):
    def start(self, seed, ruleset):
        return Round(self.id, tachiai.shuffle(range(1, 10), seed, "deck")[: 2 * self.seats]), []

    def load(self, state):
        return Round(**state)

    def sample(self, view, seed):
        cards = tachiai.shuffle(set(range(1, 10)) - {view["card"]}, seed, "deck")[: 2 * self.seats]
        if view["seat"] is not None:
            cards[view["seat"]] = view["card"]
        return Round(self.id, cards, view["to_move"], view["result"])


RATED = variant("rated-kuhn", ratings={"random": 1000, "greedy": 1100, "steady": 1150})
BRITTLE = variant("brittle", BrittleTable)
HIGH_CARD = HighCard("high-card", "High card", seats=3)
FOURSOME = HighCard("foursome", "Foursome", seats=4)
CROWDED = variant("crowded", seats=5)
