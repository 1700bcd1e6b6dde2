"""The opponents that the network learns against."""

from collections.abc import Callable
from functools import partial
from typing import Final

import numpy as np

from tachiai_face_to_face.bots import greedy, steady
from tachiai_face_to_face.bots.turns import Turn
from tachiai_face_to_face.rules.state import FaceToFaceState

Rule = Callable[[FaceToFaceState], Turn]

#: The share of the games that each style gets.
STYLES: Final = {"self": 0.27, "steady": 0.52, "variant": 0.11, "earlier": 0.07, "greedy": 0.03}
#: Spares the rules of thumb the wasteful turns that they would hardly ever take.
SLACK: Final = 14


def rule_for(style: str, rng: np.random.Generator) -> Rule | None:
    """None for the styles that a network plays."""
    if style == "variant":
        play, card, gift = rng.uniform((0.5, 0.5, 0.5), (4.0, 6.0, 2.5)).tolist()
        return partial(steady.best_turn, per_play=play, per_card=card, per_gift=gift, slack=SLACK)
    if style == "steady":
        return partial(steady.best_turn, slack=SLACK)
    return greedy.best_turn if style == "greedy" else None
