"""A bot for every game: it tries each action in imagined deals, and takes the one that wins most.

tachiai eval examples/rollout_bot.py:choose random --game sumo --games 20
"""

import tachiai
from tachiai import Context, Json

DEALS = 8


def choose(view: Json, legal_actions: list[Json], context: Context) -> Json:
    game = tachiai.game(view["game"])
    deals = [game.sample(view, seed=str(context.rng.random())) for _ in range(DEALS)]

    def wins(action: Json) -> int:
        won = 0
        for deal in deals:
            state = deal.copy()
            state.apply(action)
            while state.result is None:
                state.apply(context.rng.choice(state.legal_actions()))
            won += view["seat"] in state.result["winners"]
        return won

    return max(legal_actions, key=wins)
