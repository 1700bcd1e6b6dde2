"""Reports: what a plan's results come to."""

from collections.abc import Iterable
from typing import Final

from tachiai_bots.lab import duels, playtests
from tachiai_shared.games import Json
from tachiai_shared.house import HOUSE_BOTS

FORMAT: Final = 1


def make_report(plan: Json, results: Iterable[Json]) -> Json:
    """The report, from every chunk's result in the order of their numbers."""
    findings = duels.findings if plan["kind"] == "duel" else playtests.findings
    return heading(plan) | findings(plan, results)


def heading(plan: Json) -> Json:
    """The fields that say what was run."""
    return {
        "format": FORMAT,
        "kind": plan["kind"],
        "game": plan["game"],
        "seed": plan["seed"],
        "bots": plan["bots"],
        "bot_versions": {bot: HOUSE_BOTS[bot].version for bot in plan["bots"] if bot in HOUSE_BOTS},
    }
