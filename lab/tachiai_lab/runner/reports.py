"""Reports: what a plan's results come to."""

from collections.abc import Iterable

from tachiai_lab.duel.plan import DuelPlan
from tachiai_lab.runner.plans import open_plan
from tachiai_shared.games import Json


def make_report(plan: Json, results: Iterable[Json]) -> Json:
    """The report, from every chunk's result in the order of their numbers."""
    return open_plan(plan).report(results)


def heading(duel: Json) -> Json:
    """The fields that say what was run, for a duel that is scored as it goes."""
    return DuelPlan(duel).heading()
