"""The kinds of run, and what the service knows of each beyond how to run its plan."""

from collections.abc import Callable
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
    #: The field that a request needs, and those that it may have, beside `kind` and `game`.
    needs: str
    takes: tuple[str, ...]
    max_games: int = 100_000


REQUESTABLE: Final = {
    "duel": Requestable(DuelPlan, duel_plan, "bots", ("ruleset", "games", "seed")),
    "playtest": Requestable(
        PlaytestPlan,
        playtest_plan,
        "rulesets",
        ("proposals", "bots", "games", "seed", "warnings", "under_test"),
    ),
    "balance": Requestable(
        BalancePlan,
        balance_plan,
        "goals",
        ("ruleset", "locks", "max_changes", "bots", "games", "seed", "warnings"),
        MAX_GAMES,
    ),
}
#: The kinds that `/v1/simulations` shows, each with the screen of the web page that shows it.
SIMULATION_KINDS: Final = {
    "duel": "lab",
    "playtest": "playtests/{id}",
    "balance": "balances/{id}",
    "nightly": "lab",
}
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
