"""Sumo's `master` against its version 1, which had a formula in place of the learned forecast."""

from random import Random
from statistics import fmean, stdev

from tachiai_shared.games.playouts import score_of
from tachiai_shared.games.registry import GAMES
from tachiai_sumo.bots.master import WORK, learned_search
from tachiai_sumo.bots.search import Search


def duel(count: int) -> None:
    pairs = [(_score(deal, 0) + _score(deal, 1)) / 2 for deal in range(count // 2)]
    margin = 1.96 * stdev(pairs) / len(pairs) ** 0.5
    print(f"With the forecast, master scores {fmean(pairs):.1%} ± {margin:.1%} in {count:,} games")


def _score(deal: int, learned: int) -> float:
    """Of the seat that has the forecast."""
    state, rng = GAMES["sumo"].new(f"forecast:{deal}"), Random(f"{deal}:{learned}")
    while state.result is None:
        action, *others = state.legal_actions()
        if others:
            search = learned_search if state.to_move == learned else Search
            action = search(state.view(state.to_move), str(rng.getrandbits(64))).best_action(WORK)
        state.apply(action)
    return score_of(state.result, learned)
