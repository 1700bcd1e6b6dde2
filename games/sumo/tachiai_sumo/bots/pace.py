"""How reputation moves under a ruleset, measured by playing it. No formula covers every card."""

from collections.abc import Iterator
from math import sqrt
from statistics import fmean
from typing import Final, NamedTuple

from tachiai_shared.games.chance import Rng
from tachiai_sumo.bots.tree import Simulator
from tachiai_sumo.rules.cards import Rules, in_bout
from tachiai_sumo.rules.dealers import QuickDealer
from tachiai_sumo.rules.play import deal_on, set_up
from tachiai_sumo.rules.table import OVER, Table

_BOUTS: Final = 600
_MOST_ACTIONS: Final = 40_000


class Pace(NamedTuple):
    """Of one bout, on average."""

    #: A side's change of reputation, and the standard deviation of the lead's.
    gain: float
    spread: float
    #: How often the lead moves by the bout's reward or more, and how often not at all.
    decisive: float
    idle: float
    #: What the side that was behind wins back, in spreads.
    comeback: float


def bouts_of_one_game(simulator: Simulator) -> Iterator[Table]:
    """Plays a game on an empty table by the rule of thumb, and pauses after each bout."""
    table = simulator.table
    set_up(table)
    while True:
        deal_on(table)
        simulator.play_on()
        yield table
        if table.phase == OVER:
            return


def new_simulator(rules: Rules, seats: int, rng: Rng) -> Simulator:
    return Simulator(Table(rules, QuickDealer(rng), seats), rng)


def pace_of(rules: Rules, seats: int) -> Pace:
    rng, actions = Rng("pace"), 0
    gains: list[float] = []
    swings, decisive, comebacks = [], [], [0]
    while len(gains) < _BOUTS and actions < _MOST_ACTIONS:
        simulator, total, lead = new_simulator(rules, seats, rng), 0, 0
        for table in bouts_of_one_game(simulator):
            first, second = (int(table.player(side).reputation) for side in (0, 1))
            swing = first - second - lead
            gains.append((first + second - total) / 2)
            swings.append(swing)
            decisive.append(abs(swing) >= max(1, in_bout(rules.bout_reward, table.bout)))
            if lead:
                comebacks.append(swing if lead < 0 else -swing)
            total, lead = first + second, first - second
        actions += simulator.played
    spread = sqrt(fmean(swing * swing for swing in swings)) + 0.05
    idle = swings.count(0) / len(swings)
    return Pace(max(fmean(gains), 0.01), spread, fmean(decisive), idle, fmean(comebacks) / spread)
