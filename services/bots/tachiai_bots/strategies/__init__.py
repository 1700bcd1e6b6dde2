"""How the house bots play.

Each game has a package here, named like the game, with one module for each bot and its `choose`.
"""

from importlib import import_module

from tachiai.bots import Bot, Context
from tachiai_shared.games import Json


def house_bot(name: str, game: str) -> Bot:
    if name == "random":
        return _choose_at_random
    choose: Bot = import_module(f"{__name__}.{game.replace('-', '_')}.{name}").choose
    return choose


def _choose_at_random(view: Json, legal_actions: list[Json], context: Context) -> Json:
    return context.rng.choice(legal_actions)
