"""Fit the weights in Face to Face's calibration.py to games of the network against itself."""

import argparse
from typing import cast

import numpy as np

from tachiai_face_to_face.bots.appraisal import Appraisal
from tachiai_face_to_face.bots.calibration import share_left, terms
from tachiai_face_to_face.bots.network import Floats, shipped_network
from tachiai_face_to_face.bots.search import ROOT_WIDTH
from tachiai_face_to_face.game import GAME
from tachiai_face_to_face.rules.state import FaceToFaceState


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4000)
    rows, wins = self_play(parser.parse_args().games)
    print("WEIGHTS: Final =", tuple(logistic_fit(rows, wins).round(3).tolist()))


def self_play(games: int) -> tuple[Floats, Floats]:
    """For each turn, its terms and whether its seat went on to win."""
    rows: list[tuple[float, ...]] = []
    wins: list[bool] = []
    for number in range(games):
        state, seats = cast(FaceToFaceState, GAME.new(f"calibration:{number}")), []
        while not state.reason:
            appraisal = Appraisal(shipped_network(), [state], ROOT_WIDTH)
            (place,) = appraisal.best
            rows.append(terms(float(appraisal.log_odds[place]), share_left(state)))
            seats.append(state.seat)
            appraisal.turns[place].take(state)
        wins += [seat != state.seat for seat in seats]
    return np.array(rows), np.array(wins, float)


def logistic_fit(rows: Floats, wins: Floats) -> Floats:
    """The likeliest weights, by Newton's method."""
    weights = np.zeros(rows.shape[1])
    for _ in range(12):
        chances = 1 / (1 + np.exp(-(rows @ weights).clip(-30, 30)))
        curvature = rows.T * (chances * (1 - chances)) @ rows
        weights += np.linalg.solve(curvature, rows.T @ (wins - chances))
    return weights


if __name__ == "__main__":
    main()
