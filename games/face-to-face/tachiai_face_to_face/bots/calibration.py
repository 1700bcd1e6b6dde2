"""From the network's log-odds to the chance of winning between equal players.

The network expects a weaker opponent than itself, and so is too hopeful while many cards are left.
"""

from math import exp, isinf
from typing import Final

from tachiai_face_to_face.rules.cards import HIGHEST, LOWEST, count
from tachiai_face_to_face.rules.state import FaceToFaceState

#: Of `terms`. `python -m tachiai_face_to_face.training.calibrate` fits them to the shipped network.
WEIGHTS: Final = (1.117, -0.318, -1.094, 0.092, 0.357)

_CARDS: Final = 2 * (HIGHEST - LOWEST + 1)


def share_left(state: FaceToFaceState) -> float:
    """The share of both seats' cards that is unplayed."""
    players = state.mover, state.opponent
    return sum(count(player.hand | player.undrawn) for player in players) / _CARDS


def terms(log_odds: float, left: float) -> tuple[float, ...]:
    return log_odds, log_odds * left, 1.0, left, left * left


def even_chance(log_odds: float, left: float) -> float:
    if isinf(log_odds):
        return float(log_odds > 0)
    pairs = zip(WEIGHTS, terms(log_odds, left), strict=True)
    return 1 / (1 + exp(-max(sum(weight * term for weight, term in pairs), -30)))
