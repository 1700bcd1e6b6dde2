"""Finds how a house bot plays a game, and who weighs its decisions for a review."""

from tachiai.bots import Bot, Context
from tachiai_lab.review.evaluator import Judge
from tachiai_shared.games import Json
from tachiai_shared.games.registry import GAMES


def house_bot(name: str, game: str) -> Bot:
    if name == "random":
        return _choose_at_random
    choose: Bot = GAMES[game].part(name)
    return choose


def judge_of(game: str) -> type[Judge]:
    judge: type[Judge] = GAMES[game].part("evaluator")
    return judge


def _choose_at_random(view: Json, legal_actions: list[Json], context: Context) -> Json:
    return context.rng.choice(legal_actions)
