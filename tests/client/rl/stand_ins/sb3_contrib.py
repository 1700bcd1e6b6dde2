"""Stands in for masked PPO: REINFORCE with one weight for each action, under the same names."""

from itertools import cycle
from pathlib import Path

import numpy as np

#: The real constructor's arguments that only tune it.
_TUNING = {
    *("learning_rate", "n_steps", "batch_size", "n_epochs", "gamma", "gae_lambda", "ent_coef"),
    *("policy_kwargs", "verbose"),
}


class MaskablePPO:
    def __init__(self, policy, env, seed=None, **tuning):
        assert policy == "MlpPolicy"
        assert tuning.keys() <= _TUNING
        self._games, self._rng = env, np.random.default_rng(seed)
        self._appeal = np.zeros(env[0].action_space.n) if env else None

    def learn(self, total_timesteps, log_interval=1):
        games = cycle(self._games)
        while total_timesteps > 0:
            game, is_over, gradient = next(games), False, np.zeros_like(self._appeal)
            game.reset()
            while not is_over:
                chances = np.exp(self._appeal) * game.action_masks()
                chances /= chances.sum()
                action = self._rng.choice(len(chances), p=chances)
                gradient -= chances
                gradient[action] += 1
                _, reward, is_over, _, _ = game.step(action)
                total_timesteps -= 1
            self._appeal += 0.05 * reward * gradient
        return self

    def predict(self, observation, deterministic=False, action_masks=None):
        assert observation.dtype == np.float32
        return np.asarray(np.where(action_masks, self._appeal, -np.inf).argmax()), None

    def save(self, path):
        Path(path).write_bytes(self._appeal.tobytes())

    @classmethod
    def load(cls, path):
        model = cls("MlpPolicy", None)
        model._appeal = np.frombuffer(Path(path).read_bytes())
        return model
