"""A designer's goals, such as `skill_gap>70%` or `skill_gap>=now`, and who meets them."""

import re
from dataclasses import dataclass
from math import hypot
from typing import Final

from tachiai_lab.playtest.measure import Measure
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.reading import read_choice, read_list, read_text, shown

MAX_GOALS: Final = 8
MAX_GOAL_LENGTH: Final = 80
#: No number of games shows that a figure has not fallen at all, so `>=now` forgives this much of
#: a percentage, and this share of any other figure.
ALLOWED_POINTS: Final = 0.02
ALLOWED_SHARE: Final = 0.05

_REPORTED: Final = ("text", "metric", "sign", "offset", "factor", "keeps")
_NUMBER: Final = r"[-+]?(?:\d{1,9}(?:[.,]\d*)?|[.,]\d+)"
_GOAL: Final = re.compile(
    rf"(?P<metric>\w+)(?P<sign>[<>])(?P<or_equal>=?)"
    rf"(?:(?P<value>{_NUMBER})(?P<percent>%?)|now(?:\*(?P<factor>{_NUMBER}))?)",
    re.ASCII,
)


@dataclass(frozen=True)
class Goal:
    """The metric must lie beyond `offset` plus `factor` times its value in the given ruleset."""

    text: str
    metric: str
    #: 1 for above, -1 for below.
    sign: int
    offset: float = 0.0
    factor: float = 0.0
    #: Whether it only asks that the figure be no worse than now.
    keeps: bool = False
    is_percentage: bool = False

    def to_json(self) -> Json:
        return {name: getattr(self, name) for name in _REPORTED}

    def allowance(self, now: float) -> float:
        return ALLOWED_POINTS if self.is_percentage else ALLOWED_SHARE * abs(now)

    def threshold(self, now: float) -> float:
        forgiven = self.sign * self.allowance(now) if self.keeps else 0
        return self.offset + self.factor * now - forgiven

    def verdict(self, found: Json, now: Json | None) -> str:
        """`met` or `missed` if the whole 95% interval says so, else `unclear`.

        `now` is the given ruleset's estimate, which only a goal with a factor needs.
        """
        if found is now and self.factor:
            value = found["value"] or 0
            is_met = self.keeps or self.sign * (value - self.threshold(value)) > 0
            return "met" if is_met else "missed"
        reference: Json | None = now if self.factor else {"value": 0.0, "interval": [0.0, 0.0]}
        if reference is None or found["interval"] is None or reference["interval"] is None:
            return "unclear"
        gap = found["value"] - self.threshold(reference["value"])
        own = found["interval"][gap < 0] - found["value"]
        theirs = reference["interval"][gap > 0] - reference["value"]
        doubt = hypot(own, self.factor * theirs)
        if self.sign * gap > doubt:
            return "met"
        return "missed" if self.sign * gap < -doubt else "unclear"


def read_goals(goals: object, measure: type[Measure]) -> list[Goal]:
    """Returns the goals, or for None the game's usual ones."""
    goals = measure.usual_goals() if goals is None else goals
    listed = enumerate(read_list(goals, "goals", MAX_GOALS, 1))
    return [read_goal(goal, f"goals.{place}", measure) for place, goal in listed]


def read_goal(goal: object, field: str, measure: type[Measure]) -> Goal:
    text = "".join(read_text(goal, field, MAX_GOAL_LENGTH).split())
    found = _GOAL.fullmatch(text)
    metrics = measure.goal_metrics()
    if found is None:
        examples = f"'{metrics[0]}<10%', 'skill_gap>=now' or 'decisions_per_game<now*1.2'"
        raise InvalidInput(field, f"{shown(goal)} is no goal. Write one like {examples}.")
    metric = read_choice(found["metric"], field, metrics)
    sign, is_percentage = 1 if found["sign"] == ">" else -1, measure.is_percentage(metric)
    if found["value"] is None:
        factor = _number(found["factor"] or "1")
        keeps = factor == 1 and bool(found["or_equal"])
        offset = sign * measure.NEGLIGIBLE.get(metric, 0.0) if factor == 1 and not keeps else 0.0
        return Goal(text, metric, sign, offset, factor, keeps, is_percentage)
    value = _number(found["value"]) / (100 if found["percent"] else 1)
    if found["percent"] and not is_percentage:
        raise InvalidInput(field, f"{metric} is no percentage. For a fifth more, write now*1.2.")
    if is_percentage and abs(value) > 1:
        raise InvalidInput(field, f"{metric} is at most 1. For a percentage, add the sign %.")
    return Goal(text, metric, sign, value, is_percentage=is_percentage)


def _number(text: str) -> float:
    return float(text.replace(",", "."))
