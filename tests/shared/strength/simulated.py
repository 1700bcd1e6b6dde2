"""Duels between bots whose true ratings are known."""

import numpy as np


def simulated_duels(rng, elos, pairs, games, paired):
    return [_duel(rng, pair, elos[pair[0]] - elos[pair[1]], games, paired) for pair in pairs]


def _duel(rng, pair, lead, games, paired):
    """In a pair of games the deal often decides both, and a tenth of close games are drawn."""
    score = 1 / (1 + 10 ** (-lead / 400))
    draw = 0.2 * min(score, 1 - score)
    luck = rng.random(games)
    if paired:
        mirrored = rng.random(games // 2) < 0.5
        luck[1::2] = np.where(mirrored, 1 - luck[::2], luck[1::2])
    halves = (luck < score - draw / 2).astype(int) + (luck < score + draw / 2)
    losses, draws, wins = np.bincount(halves, minlength=3).tolist()
    duel = {"game": "sumo", "bots": list(pair), "bot_versions": {}}
    duel |= {"wins": wins, "draws": draws, "losses": losses}
    if paired:
        duel["pentanomial"] = np.bincount(halves[::2] + halves[1::2], minlength=5).tolist()
    return duel
