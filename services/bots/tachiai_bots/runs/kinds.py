"""The kinds of run, and what the service knows of each beyond how to run its plan."""

from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple

from tachiai_lab.balance.plan import BalancePlan, balance_plan
from tachiai_lab.duel.plan import DuelPlan, duel_plan
from tachiai_lab.league.nightly import NightlyPlan
from tachiai_lab.playtest.plan import PlaytestPlan, playtest_plan
from tachiai_lab.review.plan import ReviewPlan
from tachiai_lab.runner.plan import FORMAT, Plan
from tachiai_lab.runner.rows import MAX_GAMES, RowPlan
from tachiai_shared.games import InvalidInput, Json


class Requestable(NamedTuple):
    """A kind of simulation that a player may ask for."""

    plan: type[RowPlan]
    #: Returns the stored plan for a request's fields.
    build: Callable[..., Json]
    #: The fields that a request needs, and those that it may have, beside `COMMON_FIELDS`.
    needs: tuple[str, ...]
    takes: tuple[str, ...]
    max_games: int = 100_000


COMMON_FIELDS: Final = ("kind", "game", "games", "seed", "shared")
#: The service acts on these itself, and `build` does not take them.
SERVICE_FIELDS: Final = ("kind", "shared", "real_matches", "parent")
REQUESTABLE: Final = {
    "duel": Requestable(DuelPlan, duel_plan, ("bots",), ("ruleset",)),
    "playtest": Requestable(
        PlaytestPlan,
        playtest_plan,
        ("rulesets",),
        ("proposals", "bots", "warnings", "under_test", "goals", "real_matches"),
    ),
    "balance": Requestable(
        BalancePlan,
        partial(balance_plan, goals=None),
        (),
        ("ruleset", "goals", "locks", "max_changes", "bots", "warnings", "parent"),
        MAX_GAMES,
    ),
}
#: The kinds that `/v1/simulations` shows.
SIMULATION_KINDS: Final = (*REQUESTABLE, NightlyPlan.KIND)
_PLANS: Final[dict[str, type[Plan]]] = {
    plan.KIND: plan for plan in (DuelPlan, PlaytestPlan, BalancePlan, NightlyPlan, ReviewPlan)
}


def open_plan(stored: Json) -> Plan:
    return _PLANS[stored["kind"]](stored)


def open_to_play(stored: Json) -> Plan:
    """Raises `InvalidInput` for a plan that a later release made."""
    if stored["format"] != FORMAT:
        raise InvalidInput("format", f"This release runs format {FORMAT}, not {stored['format']}.")
    return open_plan(stored)


def rulesets_of(stored: Json) -> list[str | Json]:
    return [stored["ruleset"]] if "ruleset" in stored else list(stored.get("rulesets", []))


def first_chunk(stored: Json) -> int:
    """Returns how many chunks came before this stage's, in a run that has stages."""
    return int(stored.get("first_chunk", 0))
