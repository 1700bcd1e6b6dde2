"""What the turns of finished games turned out to be worth, by TD(lambda)."""

from typing import Final

import numpy as np

from tachiai_face_to_face.bots.features import FEATURES
from tachiai_face_to_face.bots.network import Floats, Network
from tachiai_face_to_face.training.self_play import Table

LAMBDA: Final = 0.5
#: Turns further ahead than this weigh next to nothing.
HORIZON: Final = 10


class Lessons:
    """The learner's turns against one style: one seat's game in order, then the next."""

    def __init__(self, style: str, tables: list[Table]) -> None:
        self.style = style
        self.data = bytearray()
        last_turns, wins = [], []
        for table in tables:
            for seat, rows in enumerate(table.rows):
                if rows:
                    self.data += rows
                    last_turns.append(len(self.data) // FEATURES - 1)
                    wins.append(table.won(seat))
        self.rows = np.frombuffer(self.data, np.uint8).reshape(-1, FEATURES)
        self.last_turns, self.wins = np.array(last_turns), np.array(wins)

    def targets(self, network: Network) -> Floats:
        """Each turn's chance of winning, from what this network thinks of the turns after it."""
        chances = 1 / (1 + np.exp(-network.log_odds(self.data).clip(-30, 30)))
        targets: Floats = chances
        for _ in range(HORIZON):
            targets = np.roll(chances + LAMBDA * (targets - chances), -1)
            targets[self.last_turns] = self.wins
        return targets
