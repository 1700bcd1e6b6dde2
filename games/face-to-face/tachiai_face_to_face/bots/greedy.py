# mypyc: compile
"""A beginner: it plays the two cards that waste the least room, and no more."""

from tachiai.bots import Context
from tachiai_face_to_face.bots.turns import Turn, state_behind, turns
from tachiai_face_to_face.rules.rules import FEWEST_PLAYS
from tachiai_face_to_face.rules.state import FaceToFaceState
from tachiai_shared.games.interface import Json


def choose(view: Json, legal_actions: list[Json], context: Context) -> list[Json]:
    return best_turn(state_behind(view)).actions()


def best_turn(state: FaceToFaceState) -> Turn:
    """A help wastes none of its own room. Among equals, it gives the opponent the least."""
    needed = max(0, FEWEST_PLAYS - int(state.played))
    shortest = [turn for turn in turns(state) if turn.length == needed]
    return max(shortest, key=lambda turn: (turn.room(), -turn.help.their_room()))
