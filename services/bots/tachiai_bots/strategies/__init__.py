"""How the house bots play.

Each game has a package here, named like its `base`, with one module for each bot and its `choose`.
Its module `judge` weighs decisions for reviews.
"""

from importlib import import_module
from types import ModuleType

from tachiai.bots import Bot, Context
from tachiai_bots.strategies.judge import Judge
from tachiai_shared.games import Json
from tachiai_shared.games.registry import GAMES


def house_bot(name: str, game: str) -> Bot:
    if name == "random":
        return _choose_at_random
    choose: Bot = _module(game, name).choose
    return choose


def judge_of(game: str) -> type[Judge]:
    judge: type[Judge] = _module(game, "judge").Judge
    return judge


def _module(game: str, name: str) -> ModuleType:
    return import_module(f"{__name__}.{GAMES[game].base.replace('-', '_')}.{name}")


def _choose_at_random(view: Json, legal_actions: list[Json], context: Context) -> Json:
    return context.rng.choice(legal_actions)
