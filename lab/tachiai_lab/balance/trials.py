"""A search's games: which rulesets it plays in each phase, and what they have come to."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import astuple, dataclass, field
from typing import Final, NamedTuple

from tachiai_lab.playtest.estimates import Sums, estimate
from tachiai_lab.playtest.measure import is_share
from tachiai_lab.playtest.self_play import SelfPlay
from tachiai_shared.games import Json

#: Each phase has deals of its own, which all its rulesets share.
SEARCH: Final = "search"
CONFIRM: Final = "confirm"
SECOND_BOT: Final = "second bot"

#: The ids of a candidate's edits, sorted. The given ruleset has none.
Changes = tuple[str, ...]


class Trial(NamedTuple):
    """Further deals for one candidate."""

    phase: str
    changes: Changes
    deals: int


@dataclass
class Tally:
    """A candidate's games in one phase. One that cannot be played has no sums."""

    deals: int = 0
    sums: dict[str, Sequence[int]] = field(default_factory=dict)

    def add(self, deals: int, sums: dict[str, Sequence[int]]) -> None:
        self.deals += deals
        for name, more in sums.items():
            self.sums[name] = astuple(Sums.total([more, self.sums.get(name, [0] * len(more))]))

    def metrics(self) -> Json:
        return {
            name: estimate(Sums(*self.sums[name]), is_share(name)) for name in sorted(self.sums)
        }


def play_deals(play: SelfPlay, numbers: range, metrics: Sequence[str]) -> dict[str, Sequence[int]]:
    sums: defaultdict[str, Sums] = defaultdict(Sums)
    for number in numbers:
        for name, count in play.measured(number)[0].items():
            if name in metrics:
                sums[name].add(*count)
    play.forget()
    if "skill_gap" in metrics:
        sums["skill_gap"] = Sums.of([play.skill(number) for number in numbers])
        play.forget()
    return {name: astuple(found) for name, found in sums.items()}


def games_per_deal(metrics: Sequence[str]) -> int:
    return 1 + ("skill_gap" in metrics)
