"""Stands in for the one function of Stable-Baselines3 that the example uses."""


def make_vec_env(env_id, n_envs=1, seed=None):
    environments = [env_id() for _ in range(n_envs)]
    for rank, environment in enumerate(environments):
        environment.reset(seed=seed + rank)
    return environments
