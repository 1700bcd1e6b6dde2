"""The strongest house bot."""

from tachiai.bots import Context
from tachiai_bots.strategies.face_to_face.steady import best_turn
from tachiai_bots.strategies.face_to_face.turns import state_behind
from tachiai_shared.games.interface import Json


def choose(view: Json, legal_actions: list[Json], context: Context) -> list[Json]:
    return best_turn(state_behind(view), 3.0, 4.0, 1.0).actions()
