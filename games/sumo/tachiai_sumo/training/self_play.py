"""Games of a bot against itself, as the tables that their bouts left."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from tachiai_shared.games.chance import Rng
from tachiai_sumo.bots.forecast import TRAITS, Forecast, traits
from tachiai_sumo.bots.network import Floats, Network
from tachiai_sumo.bots.pace import bouts_of_one_game, new_simulator
from tachiai_sumo.bots.search import Search
from tachiai_sumo.bots.standing import FEATURES, Standings
from tachiai_sumo.rules.cards import Rules
from tachiai_sumo.rules.choices import legal_codes
from tachiai_sumo.rules.play import deal_on, play_in_bout, set_up
from tachiai_sumo.rules.table import BETWEEN_BOUTS, OVER, Table
from tachiai_sumo.rules.views import view_of

#: Simulated actions for each decision of a searching bot.
WORK: Final = 1500


@dataclass(frozen=True)
class Lessons:
    """A row for each bout that did not end its game, in order. The second axis is the side."""

    #: The last is 1 if the bots searched, and 0 if they followed the rule of thumb.
    features: Floats
    traits: NDArray[np.int8]
    #: Side 0's score in a game's last row, and NaN in the others.
    scores: Floats


def joined(parts: list[Lessons]) -> Lessons:
    return Lessons(
        np.concatenate([part.features for part in parts]),
        np.concatenate([part.traits for part in parts]),
        np.concatenate([part.scores for part in parts]),
    )


def play(rules: Rules, seats: int, bouts: int, network: Network | None, rng: Rng) -> Lessons:
    """Whole games, until they hold so many bouts. With a network, the bots search."""
    standings = Standings(rules, seats)
    forecast = network.forecast(standings) if network else None
    features, carried = [], []
    scores: list[float] = []
    while bouts > 0:
        simulator = new_simulator(rules, seats, rng)
        table, earlier = simulator.table, len(scores)
        for _ in _searched(table, forecast, rng) if forecast else bouts_of_one_game(simulator):
            bouts -= 1
            if table.phase != OVER:
                for own, other in ((0, 1), (1, 0)):
                    points = table.player(own).reputation, table.player(other).reputation
                    features.append([*standings.features(table.bout, *points), bool(forecast)])
                    carried.append(traits(table.player(own)))
                scores.append(np.nan)
        if len(scores) > earlier:
            leader = table.leader()
            scores[-1] = 0.5 if leader is None else float(leader.side == 0)
    return Lessons(
        np.array(features, np.float16).reshape(-1, 2, FEATURES + 1),
        np.array(carried, np.int8).reshape(-1, 2, TRAITS),
        np.array(scores, np.float32),
    )


def _searched(table: Table, forecast: Forecast, rng: Rng) -> Iterator[Table]:
    set_up(table)
    while True:
        deal_on(table)
        while table.phase not in (BETWEEN_BOUTS, OVER):
            code, *others = legal_codes(table)
            if others:
                search = Search(view_of(table, table.mover().seat), str(rng.below(2**30)))
                search.simulator.forecast = forecast
                code = search.best_code(WORK)
            play_in_bout(table, code)
        yield table
        if table.phase == OVER:
            return
