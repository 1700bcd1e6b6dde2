# mypyc: compile
"""A rule of thumb over every whole turn. It is the yardstick for stronger bots, so it stays."""

from typing import Final

from tachiai.bots import Context
from tachiai_face_to_face.bots.turns import ANY_ROOM, Turn, state_behind, turns
from tachiai_face_to_face.rules.cards import count
from tachiai_face_to_face.rules.rules import cards_to_draw
from tachiai_face_to_face.rules.state import FaceToFaceState
from tachiai_shared.games.interface import Json

_DECISIVE: Final = 1000.0


def choose(view: Json, legal_actions: list[Json], context: Context) -> list[Json]:
    return best_turn(state_behind(view)).actions()


def best_turn(
    state: FaceToFaceState,
    per_play: float = 3.0,
    per_card: float = 4.0,
    per_gift: float = 1.5,
    slack: int = ANY_ROOM,
) -> Turn:
    """The first turn with the highest score. Other arguments give `master` other styles."""
    options, held = turns(state, slack), count(state.mover.hand)
    best, highest = options[0], -2 * _DECISIVE
    for turn in options:
        next_hand = held - turn.length
        next_hand += cards_to_draw(next_hand, len(state.mover.deck), turn.help.helped)
        if next_hand == 0:
            return turn
        score = (
            float(turn.room())
            + per_play * float(turn.length)
            + per_card * float(next_hand)
            - per_gift * float(turn.help.their_room())
        )
        if next_hand == 1:
            score -= _DECISIVE
        if score > highest:
            best, highest = turn, score
    return best
