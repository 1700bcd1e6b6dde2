"""Kuhn poker with one planted fault each, for `check-game` to find."""

import random
from dataclasses import asdict

from kuhn_poker import CARDS, KuhnPoker, Table
from trial_games import variant

import tachiai


class Dealing(Table):
    def deal(self):
        events = super().deal()
        self.cards = self.draw()
        for event, card in zip(events, self.cards, strict=True):
            event["private"]["card"] = card
        return events


class FixedDeal(Dealing):
    def draw(self):
        return tachiai.shuffle(CARDS, "always", f"hand:{self.hand}")[:2]


class UnseededDeal(Dealing):
    def draw(self):
        return random.sample(CARDS, 2)


class SetOrder(Table):
    def legal_actions(self):
        return [{"type": kind} for kind in {it["type"] for it in super().legal_actions()}]


class ForgetsSeed(Table):
    def to_json(self):
        return asdict(self) | {"seed": "forgotten"}


class NotJson(Table):
    def to_json(self):
        return asdict(self) | {"betting": set(self.betting)}


class NoBetAgainstKing(Table):
    def legal_actions(self):
        actions = super().legal_actions()
        return actions[:1] if actions and self.cards[1 - self.to_move] == "king" else actions


class TellingRefusal(Table):
    def apply(self, action):
        if action not in self.legal_actions():
            raise tachiai.IllegalAction("no", f"Not against {self.cards[1 - self.to_move]}.")
        return super().apply(action)


class OpenToSpectators(Table):
    def view(self, seat):
        return super().view(0 if seat is None else seat) | {"seat": seat}


class SamplingTheLeak(KuhnPoker):
    """Its samples keep the card that the spectator sees, so they do fit every view."""

    def sample(self, view, seed):
        return super().sample(view | {"seat": view["seat"] or 0}, seed)


class ShowsBothCards(Table):
    def view(self, seat):
        return super().view(seat) | ({} if seat is None else {"cards": self.cards})


class ShowsSeed(Table):
    def view(self, seat):
        return super().view(seat) | {"seed": self.seed}


class PublicDeal(Table):
    def deal(self):
        return [event | event["private"] for event in super().deal()]


class TellingText(Table):
    def deal(self):
        told = [it | {"text": f"Dealt the {it['private']['card']}."} for it in super().deal()]
        return told if self.hand > 1 else super().deal()


class Endless(Table):
    def pay(self, winner, stake, shown):
        self.hand = 1
        return super().pay(winner, stake, shown)


GAMES = [
    variant("fixed-deal", FixedDeal),
    variant("unseeded-deal", UnseededDeal),
    variant("set-order", SetOrder),
    variant("forgets-seed", ForgetsSeed),
    variant("not-json", NotJson),
    variant("no-bet-against-king", NoBetAgainstKing),
    variant("telling-refusal", TellingRefusal),
    variant("open-to-spectators", OpenToSpectators, SamplingTheLeak),
    variant("shows-both-cards", ShowsBothCards),
    variant("shows-seed", ShowsSeed),
    variant("public-deal", PublicDeal),
    variant("telling-text", TellingText),
    variant("endless", Endless),
    variant("lost-part", parts={"measure": "no_such_module:Measure"}),
]
globals().update({game.id.replace("-", "_"): game for game in GAMES})
