"""The nightly run: a league of the house bots in every game, and playtests of built-in rulesets."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import cached_property, partial
from itertools import combinations
from typing import Final

from tachiai_lab.duel.plan import DuelPlan, duel_plan
from tachiai_lab.duel.results import failing_bots
from tachiai_lab.league.plan import LeaguePlan
from tachiai_lab.playtest.plan import PlaytestPlan, playtest_plan
from tachiai_lab.runner.plan import FORMAT, Plan
from tachiai_shared.games import Game, Json
from tachiai_shared.games.registry import GAMES
from tachiai_shared.house import HOUSE_BOTS
from tachiai_shared.strength.regressions import regressions

#: Processor seconds on one core, for the compiled build.
SECONDS: Final = 20 * 60
MAX_GAMES: Final = 2000

#: Returns a part's plan for a number of `games`.
Planner = Callable[..., Json]


def nightly_plan(night: date) -> Json:
    """Each run draws a new seed, so that nights are independent samples."""
    seed = secrets.token_hex(6)
    planners = [planner for game in GAMES.values() for planner in _planners(game, seed)]
    return {
        "format": FORMAT,
        "kind": NightlyPlan.KIND,
        "date": night.isoformat(),
        "seed": seed,
        "parts": _share_out(SECONDS, planners),
    }


def _planners(game: Game, seed: str) -> list[Planner]:
    planners: list[Planner] = [
        partial(duel_plan, game.id, [stronger, weaker], seed=seed)
        for weaker, stronger in combinations(HOUSE_BOTS, 2)
    ]
    if len(game.rulesets) > 1 and game.base == game.id:
        planners.append(partial(playtest_plan, game.id, [*game.rulesets], seed=seed, under_test=0))
    return planners


def _share_out(seconds: float, planners: list[Planner]) -> list[Json]:
    """Gives each part equal time. What a quick part cannot use goes to the slower ones."""
    per_pair = [_open(planner(games=2)).cost for planner in planners]
    parts: dict[int, Json] = {}
    for place in sorted(range(len(planners)), key=per_pair.__getitem__):
        pairs = int(seconds / (len(planners) - len(parts)) / per_pair[place])
        parts[place] = planners[place](games=min(MAX_GAMES, 2 * max(1, pairs)))
        seconds -= _open(parts[place]).cost
    return [parts[place] for place in sorted(parts)]


def _open(part: Json) -> Plan:
    return DuelPlan(part) if part["kind"] == DuelPlan.KIND else PlaytestPlan(part)


class NightlyPlan(LeaguePlan):
    KIND = "nightly"

    @cached_property
    def parts(self) -> list[Plan]:
        return [_open(part) for part in self.stored["parts"]]

    def report(self, results: Iterable[Json]) -> Json:
        return {"date": self.stored["date"], "playtests": []} | super().report(results)


def compared(report: Json, earlier: Sequence[Json]) -> Json:
    """Returns the night's report set against earlier ones, which come oldest first."""
    # A bot that fails alone is flagged for it, but its duel is no baseline for either bot.
    tonight = [duel for duel in report["duels"] if len(failing_bots(duel)) < 2]
    sound = [
        night | {"duels": [duel for duel in night["duels"] if not failing_bots(duel)]}
        for night in earlier
    ]
    return report | {
        "regressions": regressions(tonight, sound),
        "history": [_in_brief(night) for night in sound],
    }


def _in_brief(night: Json) -> Json:
    shown = ("game", "bots", "score", "score_interval")
    duels = [{name: duel[name] for name in shown} for duel in night["duels"]]
    return {"date": night["date"], "duels": duels}
