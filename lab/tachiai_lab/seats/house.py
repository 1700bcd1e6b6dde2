"""Finds how a house bot plays a game: in the game's own way, or else by the generic search."""

from math import inf
from typing import Final

from tachiai.bots import Bot, Context, with_context
from tachiai_lab.seats.search import InformationSetSearch
from tachiai_shared.games import Game, Json
from tachiai_shared.games.guard import GuardedGame
from tachiai_shared.games.registry import GAMES

#: The simulated actions for each action that the generic search chooses.
WORK: Final = {"greedy": 200, "steady": 1_500, "master": 12_000}
#: With a short clock, it does this much for each second left.
WORK_PER_SECOND: Final = 1_000
#: Work says little of a slow game's time. So where a clock runs, the search also stops after this
#: share of it.
CLOCK_SHARE: Final = 0.04


def house_bot(name: str, game: str, most_seconds: float = inf) -> Bot:
    """`most_seconds` bounds each answer of the generic search, even where no clock runs."""
    if name == "random":
        return _choose_at_random
    rules = GAMES[game]
    own: Bot | None = rules.part(name)
    if own is None:
        return searching_bot(rules, WORK[name], most_seconds)
    if not isinstance(rules, GuardedGame):
        return own
    bot = with_context(own)
    return lambda *asked: rules.run(f"choosing for {name}", lambda: bot(*asked))


def searching_bot(game: Game, most_work: int, most_seconds: float = inf) -> Bot:
    """Returns a bot that chooses one action at a time, so a longer decision asks it again."""

    def choose(view: Json, legal_actions: list[Json], context: Context) -> Json:
        work, seconds = most_work, most_seconds
        if (left := context.seconds_left) is not None:
            work = int(min(work, left * WORK_PER_SECOND))
            seconds = min(seconds, left * CLOCK_SHARE)
        search = InformationSetSearch(game, view, str(context.rng.getrandbits(64)), seconds)
        return search.best_action(legal_actions, work)

    return choose


def _choose_at_random(view: Json, legal_actions: list[Json], context: Context) -> Json:
    return context.rng.choice(legal_actions)
