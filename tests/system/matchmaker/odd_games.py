"""Games that fail in one way each, or use all the freedom that the interface leaves them."""

from dataclasses import dataclass

import kuhn_poker
from trial_games import variant

import tachiai

LONGEST_ID = "a-game-whose-id-has-32-character"


def fail(*_):
    raise KeyError("secret")


class Undealt(kuhn_poker.Table):
    deal = fail


class Unread(kuhn_poker.KuhnPoker):
    load = fail


class Untold(kuhn_poker.KuhnPoker):
    event_for = fail


class Sideless(kuhn_poker.KuhnPoker):
    opponents = fail


class Unseen(kuhn_poker.Table):
    def view(self, seat):
        return fail() if self.betting else super().view(seat)


class Unwatched(kuhn_poker.Table):
    def view(self, seat):
        return fail() if seat is None else super().view(seat)


class ToldToSeats(kuhn_poker.KuhnPoker):
    def event_for(self, event, seat):
        return fail() if seat is None else event


class Unwritten(kuhn_poker.Table):
    def to_json(self):
        return fail() if self.betting else super().to_json()


@dataclass
class Count(tachiai.State):
    """They count down, and both win. Its `ruleset` is no ruleset, and an action has no `type`."""

    left: int
    ruleset: str = "its own"

    @property
    def to_move(self):
        return self.left % 2

    @property
    def result(self):
        return None if self.left else {"winners": [1, 0], "reason": "together"}

    def legal_actions(self):
        return [{"take": 1}]

    def apply(self, action):
        self.left -= 1

    def view(self, seat):
        return {"game": LONGEST_ID, "seat": seat, "ruleset": self.ruleset}

    def to_json(self):
        return vars(self)


class Counting(tachiai.Game):
    def start(self, seed, ruleset):
        return Count(2 if ruleset == "standard" else ruleset["from"]), []

    def load(self, state):
        return Count(**state)

    def sample(self, view, seed):
        return Count(1)

    def ruleset_reference(self, ruleset=None):
        return ruleset or "standard"

    def read_action(self, action, field):
        return {"take": action["take"]}


UNDEALT = variant("undealt", Undealt)
UNREAD = variant("unread", game=Unread)
UNTOLD = variant("untold", game=Untold)
SIDELESS = variant("sideless", game=Sideless)
UNSEEN = variant("unseen", Unseen)
UNWATCHED = variant("unwatched", Unwatched, ToldToSeats)
UNWRITTEN = variant("unwritten", Unwritten)
COUNTING = Counting(LONGEST_ID, "Counting")
