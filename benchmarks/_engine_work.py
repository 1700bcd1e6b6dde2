"""The work by which our engines are timed. It needs only tachiai, so another install can do it.

As a program it reads lines such as `playouts sumo 0.1`, does that work for so many seconds of
processor time, and answers with its actions a second.
"""

import sys
import time
from collections.abc import Callable
from functools import cache
from importlib import import_module
from itertools import count
from random import Random
from typing import Any

import tachiai
from tachiai_shared.games import Game, chance

#: Does a little work, and returns how many actions that took.
Contestant = Callable[[], int]

DEALS = 200


def playouts(game: Game) -> Contestant:
    """As a search plays them: a copy of a dealt state, then unchecked actions to the end."""
    deals, rng = [game.new(str(number)) for number in range(DEALS)], chance.Rng("playouts")
    return lambda: sum(state.copy().playout(rng) for state in deals)


def api_games(game: Game, views: bool = True) -> Contestant:
    """As a bot author plays them: a new deal, then a view, a list and a checked action a step."""
    rules, rng, seeds = tachiai.game(game.id), Random(0), count()

    def play() -> int:
        state, actions = rules.new(str(next(seeds))), 0
        while state.result is None:
            if views:
                state.view(state.to_move)
            state.apply(rng.choice(state.legal_actions()))
            actions += 1
        return actions

    return play


def searches(game: Game) -> Contestant:
    """The master's search at its usual work, on each decision of games that it plays itself."""
    # The other install may keep its bots elsewhere, so the module is found from the bot itself.
    bot: Any = tachiai.house_bot("master", game.id)
    master = import_module(bot.args[0].__module__)
    names = ("learned_search", "TurnSearch", "Search")
    search_type = next(getattr(master, name) for name in names if hasattr(master, name))
    work = master.WORK
    seeds, state = count(), game.new("search")

    def decide() -> int:
        nonlocal state
        if state.result:
            state = game.new(str(next(seeds)))
        search = search_type(state.view(state.to_move), str(next(seeds)))
        choice = search.best_action(work)
        for action in choice if isinstance(choice, list) else [choice]:
            state.apply(action)
        return int(search.simulated)

    return decide


WORK: dict[str, Callable[[Game], Contestant]] = {
    "playouts": playouts,
    "tachiai.game": api_games,
    "search": searches,
}


def build() -> str:
    return "pure Python" if chance.__file__.endswith(".py") else "compiled"


@cache
def _contestant(work: str, game: str) -> Contestant:
    return WORK[work](tachiai.game(game))


if __name__ == "__main__":
    print(build(), flush=True)
    for work, game, seconds in map(str.split, sys.stdin):
        contestant, actions = _contestant(work, game), 0
        start = time.thread_time()
        while (spent := time.thread_time() - start) < float(seconds):
            actions += contestant()
        print(actions / spent, flush=True)
