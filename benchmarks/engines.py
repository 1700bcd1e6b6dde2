"""The engines' speed on one core, beside OpenSpiel's crazy_eights and RLCard's uno.

Neither has our games, so they are baselines only. Figures are by CPU time, in short turns that
alternate between the contestants, so that other load on the machine falls on all alike.
"""

import argparse
import gc
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from itertools import count
from random import Random
from typing import Any

import psutil
import pyspiel
import rlcard

import tachiai
from tachiai_shared.games import Game, chance
from tachiai_shared.games.registry import GAMES

#: Does a little work, and returns how many actions that took.
Contestant = Callable[[], int]

PLAYOUT_TARGET = 3
API_TARGET = 5
#: The allocator's pools may still settle by this much.
FLAT_MEGABYTES = 2
DEALS = 200


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.engines", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="short runs, with rough figures")
    quick = parser.parse_args().quick
    print("Build:", "pure Python" if chance.__file__.endswith(".py") else "compiled")
    seconds = 0.4 if quick else 3.0
    compare("Random playouts", "OpenSpiel", open_spiel_games(), playouts, seconds, PLAYOUT_TARGET)
    compare("Through tachiai.game", "RLCard", rlcard_games(), api_games, seconds, API_TARGET)
    viewless = partial(api_games, views=False)
    compare("The same with no views", "RLCard", rlcard_games(), viewless, seconds)
    compare("Simulated in search", "OpenSpiel MCTS", open_spiel_searches(), searches, seconds)
    for game in GAMES.values():
        report_memory(game, 20_000 if quick else 1_000_000)


def compare(
    title: str,
    baseline_name: str,
    baseline: Contestant,
    ours: Callable[[Game], Contestant],
    seconds: float,
    target: int | None = None,
) -> None:
    base, *rates = race([baseline, *map(ours, GAMES.values())], seconds)
    print(f"\n{title}, actions a second\n  {baseline_name:16}{base:12,.0f}")
    for id, rate in zip(GAMES, rates, strict=True):
        verdict = f"  target {target}: {_verdict(rate >= target * base)}" if target else ""
        print(f"  {id:16}{rate:12,.0f}  {rate / base:6.2f} times{verdict}", flush=True)


def race(contestants: list[Contestant], seconds: float, turns: int = 10) -> list[float]:
    actions, spent = [0] * len(contestants), [0.0] * len(contestants)
    for contestant in contestants:
        contestant()
    for turn in range(1, turns + 1):
        for number, contestant in enumerate(contestants):
            while spent[number] < seconds * turn / turns:
                start = time.thread_time()
                actions[number] += contestant()
                spent[number] += time.thread_time() - start
    return [done / cost for done, cost in zip(actions, spent, strict=True)]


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
    package = f"tachiai_bots.strategies.{game.id.replace('-', '_')}"
    search_type = import_module(f"{package}.search").Search
    work = import_module(f"{package}.master").WORK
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


def open_spiel_games() -> Contestant:
    """From states that are already dealt, like ours. Its draws count as actions, unlike ours."""
    rng = Random(0)
    deals = [_dealt_crazy_eights(rng) for _ in range(20)]
    return lambda: sum(_random_length(state.clone(), rng) for state in deals)


def open_spiel_searches(simulations: int = 300) -> Contestant:
    """Its C++ bot counts no actions, so each simulation counts as an average random game."""
    rng = Random(0)
    deals = [_dealt_crazy_eights(rng) for _ in range(20)]
    length = sum(_random_length(state.clone(), rng) for state in deals * 20) / (20 * len(deals))
    evaluator = pyspiel.RandomRolloutEvaluator(1, 0)
    bot = pyspiel.MCTSBot(deals[0].get_game(), evaluator, 2.0, simulations, 100, False, 0, False)

    def search() -> int:
        bot.mcts_search(rng.choice(deals))
        return round(simulations * length)

    return search


def rlcard_games() -> Contestant:
    environment, rng = rlcard.make("uno", config={"seed": 0}), Random(0)

    def play() -> int:
        (observation, _), steps = environment.reset(), 0
        while not environment.is_over():
            observation, _ = environment.step(rng.choice(list(observation["legal_actions"])))
            steps += 1
        return steps

    return play


def report_memory(game: Game, games: int) -> None:
    """Most games are playouts; one in 200 is dealt and played through the public API."""
    unchecked, checked, sizes = playouts(game), api_games(game), []
    for batches in (10, games // DEALS):
        for _ in range(batches):
            unchecked()
            checked()
        gc.collect()
        sizes.append(psutil.Process().memory_info().rss / 2**20)
    flat = _verdict(sizes[1] - sizes[0] < FLAT_MEGABYTES)
    print(f"\nMemory over {games:,} games of {game.id}: {sizes[0]:.1f} to {sizes[1]:.1f} MiB")
    print(f"  target flat: {flat}", flush=True)


def _dealt_crazy_eights(rng: Random) -> Any:
    state = pyspiel.load_game("crazy_eights", {"players": 2}).new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def _random_length(state: Any, rng: Random) -> int:
    actions = 0
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
        actions += 1
    return actions


def _verdict(met: bool) -> str:
    return "met" if met else "MISSED"


if __name__ == "__main__":
    main()
