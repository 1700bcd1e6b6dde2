"""The kinds of plan, and what callers that hold a plan as JSON ask of it."""

from typing import Final

from tachiai_lab.balance.plan import BalancePlan
from tachiai_lab.duel.plan import DUEL_GAMES, DuelPlan, duel_plan
from tachiai_lab.league.nightly import NightlyPlan
from tachiai_lab.playtest.plan import PlaytestPlan, playtest_plan
from tachiai_lab.review.plan import ReviewPlan
from tachiai_lab.runner.plan import FORMAT, Plan
from tachiai_lab.runner.rows import MAX_GAMES
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.reading import read_choice

__all__ = ["DUEL_GAMES", "MAX_GAMES", "duel_plan", "playtest_plan"]

KINDS: Final[dict[str, type[Plan]]] = {
    kind.KIND: kind for kind in (DuelPlan, PlaytestPlan, BalancePlan, NightlyPlan, ReviewPlan)
}
SIMULATION_KINDS: Final = tuple(name for name, kind in KINDS.items() if kind.IS_SIMULATION)


def open_plan(plan: Json) -> Plan:
    return KINDS[read_choice(plan["kind"], "kind", tuple(KINDS))](plan)


def open_to_play(plan: Json) -> Plan:
    """Raises InvalidInput for a plan that a later release made."""
    if plan["format"] != FORMAT:
        raise InvalidInput("format", f"This release runs format {FORMAT}, not {plan['format']}.")
    return open_plan(plan)


def chunk_count(plan: Json) -> int:
    return open_plan(plan).chunk_count


def total_games(plan: Json) -> int:
    return open_plan(plan).total_games


def games_in_chunk(plan: Json, number: int) -> int:
    return open_plan(plan).games_in_chunk(number)


def cost(plan: Json) -> float:
    return open_plan(plan).cost
