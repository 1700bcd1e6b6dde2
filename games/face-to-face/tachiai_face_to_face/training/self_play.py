"""Games of the learner, in seat 0, against a mix of styles."""

from dataclasses import dataclass, field
from typing import Final, cast

import numpy as np

from tachiai_face_to_face.bots.appraisal import Appraisal
from tachiai_face_to_face.bots.features import FEATURES
from tachiai_face_to_face.bots.network import Floats, Network
from tachiai_face_to_face.game import GAME
from tachiai_face_to_face.rules.state import FaceToFaceState
from tachiai_face_to_face.training.styles import STYLES, Rule, rule_for

WIDTH: Final = 2


@dataclass(frozen=True, kw_only=True)
class Explorer(Network):
    """Misjudges every turn a little, and so tries some that it would have passed over."""

    noise: float
    rng: np.random.Generator

    def log_odds(self, rows: bytearray) -> Floats:
        log_odds = super().log_odds(rows)
        return log_odds + self.rng.uniform(-self.noise, self.noise, len(log_odds))


@dataclass
class Table:
    state: FaceToFaceState
    rule: Rule | None
    #: By seat, the features of each turn that the learner took.
    rows: tuple[bytearray, bytearray] = field(default_factory=lambda: (bytearray(), bytearray()))

    def won(self, seat: int) -> bool:
        return self.state.seat != seat


def play(
    network: Network, style: str, earlier: Network, games: int, rng: np.random.Generator
) -> list[Table]:
    """The style's share of the games. They advance together, so the network sees large batches."""
    tables = live = [_new_table(style, rng) for _ in range(round(games * STYLES[style]) or 1)]
    while live:
        learning = [table for table in live if style == "self" or not table.state.seat]
        replying = [table for table in live if style != "self" and table.state.seat]
        for table, row in zip(learning, _take_turns(network, learning), strict=True):
            table.rows[1 - table.state.seat].extend(row)
        _take_turns(earlier, [table for table in replying if not table.rule])
        for table in replying:
            if table.rule:
                table.rule(table.state).take(table.state)
        live = [table for table in live if not table.state.reason]
    return tables


def _new_table(style: str, rng: np.random.Generator) -> Table:
    state = cast(FaceToFaceState, GAME.new(f"training:{rng.integers(2**62)}"))
    return Table(state, rule_for(style, rng))


def _take_turns(network: Network, tables: list[Table]) -> list[bytearray]:
    """Returns the features of each turn taken."""
    appraisal = Appraisal(network, [table.state for table in tables], WIDTH)
    for table, place in zip(tables, appraisal.best, strict=True):
        appraisal.turns[place].take(table.state)
    data = appraisal.rows.data
    return [data[place * FEATURES : (place + 1) * FEATURES] for place in appraisal.best]
