"""The nightly run: a league of the house bots in every game, and playtests of built-in rulesets."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property, partial
from itertools import combinations
from typing import Final

from tachiai_lab.duel.plan import DuelPlan, duel_plan
from tachiai_lab.duel.results import failing_bots
from tachiai_lab.league.plan import LeaguePlan
from tachiai_lab.playtest.plan import PlaytestPlan, playtest_plan
from tachiai_lab.runner.game_checks import blaming, has_alternating_sides
from tachiai_lab.runner.plan import FORMAT, Plan
from tachiai_lab.seats.players import Seating
from tachiai_shared.games import Game, GameError, Json
from tachiai_shared.games.registry import GAMES
from tachiai_shared.house import HOUSE_BOTS
from tachiai_shared.logs import get_logger
from tachiai_shared.strength.regressions import regressions

log = get_logger()

#: Processor seconds on one core, for the compiled build.
SECONDS: Final = 20 * 60
MAX_GAMES: Final = 2000

#: Returns a part's plan for a number of `games`.
Planner = Callable[..., Json]


def nightly_plan(night: date, records: Mapping[str, list[Json]] | None = None) -> Json:
    """Each run draws a new seed, so that nights are independent samples.

    `records` has, by game, real matches of its first ruleset.
    """
    seed = secrets.token_hex(6)
    planners: list[Planner] = []
    failures: list[Json] = []
    for game in GAMES.values():
        try:
            real = (records or {}).get(game.id, [])
            planners += blaming(game.id, partial(_planners, game, seed, real))
        except GameError as error:
            failures.append(_failure(error))
    return {
        "format": FORMAT,
        "kind": NightlyPlan.KIND,
        "date": night.isoformat(),
        "seed": seed,
        "parts": _share_out(SECONDS, planners),
        "failures": failures,
    }


def _planners(game: Game, seed: str, real: list[Json]) -> list[Planner]:
    if not has_alternating_sides(game):
        return []
    planners: list[Planner] = [
        partial(duel_plan, game.id, [stronger, weaker], seed=seed)
        for weaker, stronger in combinations(HOUSE_BOTS, 2)
    ]
    if real or (len(game.rulesets) > 1 and game.base == game.id):
        playtest = partial(playtest_plan, game.id, [*game.rulesets], seed=seed, under_test=0)
        planners.append(partial(playtest, records=[real]))
    for planner in planners:
        planner(games=2)  # A game that cannot be planned fails here, and alone.
    return planners


def _share_out(seconds: float, planners: list[Planner]) -> list[Json]:
    """Gives each part equal time. What a quick part cannot use goes to the slower ones."""
    # A playtest's real matches cost the same however many games its bots play.
    per_pair = [_open(planner(games=4)).cost - _open(planner(games=2)).cost for planner in planners]
    parts: dict[int, Json] = {}
    for place in sorted(range(len(planners)), key=per_pair.__getitem__):
        pairs = int(seconds / (len(planners) - len(parts)) / per_pair[place])
        parts[place] = planners[place](games=min(MAX_GAMES, 2 * max(1, pairs)))
        seconds -= _open(parts[place]).cost
    return [parts[place] for place in sorted(parts)]


def _failure(error: GameError) -> Json:
    log.error("nightly_game_failed", game=error.game, exc_info=error)
    return {"game": error.game, "error": error.public}


def _open(part: Json) -> Plan:
    return DuelPlan(part) if part["kind"] == DuelPlan.KIND else PlaytestPlan(part)


class NightlyPlan(LeaguePlan):
    """A game that fails is left out of the report, which names it under `failures`."""

    KIND = "nightly"

    @cached_property
    def parts(self) -> list[Plan]:
        return [_open(part) for part in self.stored["parts"]]

    def play(self, number: int, seating: Seating, records: bool = False) -> Json:
        game = self.parts[self.locate(number)[0]].stored["game"]
        try:
            return blaming(game, partial(super().play, number, seating, records))
        except GameError as error:
            return {"failure": _failure(error)}

    def kept(self) -> Json:
        parts = [part.kept() for part in self.parts]
        return self.stored | {"parts": parts}

    def report(self, results: Iterable[Json]) -> Json:
        report = super().report(results)
        entries = [*self.stored.get("failures", []), *report["duels"], *report["playtests"]]
        failed = {entry["game"]: entry for entry in entries if "error" in entry}
        for kind in ("duels", "playtests"):
            report[kind] = [part for part in report[kind] if part["game"] not in failed]
        failures = {"failures": list(failed.values())} if failed else {}
        return report | {"date": self.stored["date"]} | failures

    def part_report(self, part: Plan, results: list[Json]) -> Json:
        """Returns the failure in place of the report, if the part's game has failed."""
        failures: list[Json] = [result["failure"] for result in results if "failure" in result]
        try:
            report = partial(part.report, results)
            return failures[0] if failures else blaming(part.stored["game"], report)
        except GameError as error:
            return _failure(error)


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
