"""What a nightly run plays: every pair of house bots in every game, and the built-in rulesets."""

import secrets
from collections.abc import Callable
from datetime import date
from functools import partial
from itertools import combinations
from typing import Final

from tachiai_lab.runner import plans
from tachiai_shared.games import Json
from tachiai_shared.games.registry import GAMES
from tachiai_shared.house import HOUSE_BOTS

FORMAT: Final = 1

#: Of one core, compiled.
SECONDS: Final = 20 * 60
MAX_GAMES: Final = 2000

Planner = Callable[..., Json]


def nightly_plan(night: date) -> Json:
    """Each run draws a new seed, so that nights are independent samples."""
    seed = secrets.token_hex(6)
    duels: list[Planner] = [
        partial(plans.duel_plan, game, [stronger, weaker], seed=seed)
        for game in GAMES
        for weaker, stronger in combinations(HOUSE_BOTS, 2)
    ]
    playtests: list[Planner] = [
        partial(plans.playtest_plan, game.id, list(game.rulesets), seed=seed, under_test=0)
        for game in GAMES.values()
        if len(game.rulesets) > 1 and game.base == game.id
    ]
    return {
        "format": FORMAT,
        "kind": "nightly",
        "date": night.isoformat(),
        "seed": seed,
        "parts": _share_out(SECONDS, duels + playtests),
    }


def _share_out(seconds: float, planners: list[Planner]) -> list[Json]:
    """Give each part equal time. What a quick part cannot use goes to the slower ones."""
    per_pair = [plans.cost(planner(games=2)) for planner in planners]
    parts: dict[int, Json] = {}
    for place in sorted(range(len(planners)), key=per_pair.__getitem__):
        pairs = int(seconds / (len(planners) - len(parts)) / per_pair[place])
        parts[place] = planners[place](games=min(MAX_GAMES, 2 * max(1, pairs)))
        seconds -= plans.cost(parts[place])
    return [parts[place] for place in sorted(parts)]
