"""Games of the network against a mix of styles, and what each of its turns turned out to be worth."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from math import exp
from typing import Final, cast

import numpy as np
from numpy.typing import NDArray

from tachiai_bots.strategies.face_to_face import greedy, steady
from tachiai_bots.strategies.face_to_face.appraisal import Appraisal
from tachiai_bots.strategies.face_to_face.features import FEATURES
from tachiai_bots.strategies.face_to_face.network import Network
from tachiai_bots.strategies.face_to_face.turns import Turn
from tachiai_shared.games.face_to_face.game import FaceToFace
from tachiai_shared.games.face_to_face.state import FaceToFaceState

#: The learner has seat 0. These are the shares of who has seat 1.
STYLES: Final = {"self": 0.35, "steady": 0.35, "variant": 0.15, "earlier": 0.1, "greedy": 0.05}
WIDTH: Final = 3
#: Spares the rules of thumb the wasteful turns that they would hardly ever take.
SLACK: Final = 14
#: The spread, in log-odds, of the noise that makes the learner try other turns.
EXPLORATION: Final = 0.08
#: The lambda of TD(lambda).
TRACE: Final = 0.6


@dataclass
class Step:
    features: bytearray
    #: The chances of winning that the network gave to the turn taken, and to its best turn.
    taken: float
    best: float


@dataclass
class Table:
    state: FaceToFaceState
    style: str
    #: Seat 1's way to choose, unless it is a network.
    rule: Callable[[FaceToFaceState], Turn] | None
    steps: tuple[list[Step], list[Step]] = field(default_factory=lambda: ([], []))

    def style_to_move(self) -> str:
        return self.style if self.state.seat else "self"

    def won(self, seat: int) -> bool:
        return self.state.seat != seat


def play(network: Network, earlier: Network, games: int, rng: np.random.Generator) -> list[Table]:
    """All the games advance together, so that the network sees large batches."""
    tables = live = [_new_table(rng) for _ in range(games)]
    while live:
        learning = [table for table in live if table.style_to_move() == "self"]
        veterans = [table.state for table in live if table.style_to_move() == "earlier"]
        for table in live:
            if table.rule and table.state.seat:
                table.rule(table.state).take(table.state)
        _explore(network, learning, rng)
        appraisal = Appraisal(earlier, veterans, WIDTH)
        for state, place in zip(veterans, appraisal.best(appraisal.log_odds), strict=True):
            appraisal.turns[place].take(state)
        live = [table for table in live if not table.state.reason]
    return tables


def lessons(tables: list[Table]) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
    """Each turn's features and its lambda-return, with the cost of exploring taken out."""
    rows, targets = bytearray(), []
    for table in tables:
        for seat, steps in enumerate(table.steps):
            target = float(table.won(seat))
            for step in reversed(steps):
                rows += step.features
                targets.append(target)
                target = step.best + TRACE * (target - step.taken)
    return np.frombuffer(rows, np.uint8).reshape(-1, FEATURES), np.array(targets, np.float32)


def _new_table(rng: np.random.Generator) -> Table:
    state = cast(FaceToFaceState, FaceToFace().new(f"training:{rng.integers(2**62)}"))
    style = str(rng.choice(list(STYLES), p=list(STYLES.values())))
    if style == "greedy":
        return Table(state, style, greedy.best_turn)
    if style == "steady":
        return Table(state, style, partial(steady.best_turn, slack=SLACK))
    if style == "variant":
        play, card, gift = rng.uniform((0.5, 0.5, 0.5), (4.0, 6.0, 2.5)).tolist()
        rule = partial(steady.best_turn, per_play=play, per_card=card, per_gift=gift, slack=SLACK)
        return Table(state, style, rule)
    return Table(state, style, None)


def _explore(network: Network, tables: list[Table], rng: np.random.Generator) -> None:
    appraisal = Appraisal(network, [table.state for table in tables], WIDTH)
    log_odds = appraisal.log_odds
    noisy = (rng.normal(0, EXPLORATION, len(log_odds)) + log_odds).tolist()
    choices = zip(tables, appraisal.best(noisy), appraisal.best(log_odds), strict=True)
    for table, taken, best in choices:
        features = appraisal.rows.data[taken * FEATURES : (taken + 1) * FEATURES]
        step = Step(features, _chance(log_odds[taken]), _chance(log_odds[best]))
        table.steps[table.state.seat].append(step)
        appraisal.turns[taken].take(table.state)


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))
