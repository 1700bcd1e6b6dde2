# mypyc: compile
"""The few dozen turns, of up to thousands, that are worth the network's opinion."""

from typing import Final

from mypy_extensions import i64

from tachiai_face_to_face.bots.turns import Turn, turns
from tachiai_face_to_face.rules.cards import count, lowest
from tachiai_face_to_face.rules.rules import HAND_SIZE
from tachiai_face_to_face.rules.state import FaceToFaceState

_AWKWARD: Final = 15


def shortlist(state: FaceToFaceState, width: i64) -> list[Turn]:
    """The thriftiest of each length: `width` without a help, and twice as many with one.

    A turn that wins stands alone.
    """
    left = count(state.mover.hand | state.mover.undrawn)
    options = turns(state, 4 * width)
    # Each number holds a turn's thrift, then its place, so that sorting them is sorting the turns.
    groups: list[list[int]] = [[] for _ in range(2 * HAND_SIZE + 2)]
    for place, turn in enumerate(options):
        if turn.length == left:
            return [turn]
        group = groups[2 * turn.length + turn.help.length]
        _keep_best(group, _thrift(turn) << 16 | place, width << turn.help.length)
    return [options[ranked & 0xFFFF] for group in groups for ranked in group]


def _thrift(turn: Turn) -> i64:
    """The room kept less the room given, and something for helping with an awkward card."""
    thrift = 4 * turn.room() - 3 * turn.help.their_room() + 500
    if turn.help.length:
        card = lowest(turn.help.cards)
        thrift += _awkwardness(card - turn.rising.top, turn.falling.top - card)
    return thrift


def _awkwardness(step_up: i64, step_down: i64) -> i64:
    step: i64 = _AWKWARD
    if 0 < step_up < step:
        step = step_up
    return step_down if 0 < step_down < step else step


def _keep_best(group: list[int], ranked: i64, size: i64) -> None:
    """Insert into a list that runs from best to worst and holds at most `size`."""
    place: i64 = len(group)
    if place < size:
        group.append(ranked)
    elif ranked > group[place - 1]:
        place -= 1
    else:
        return
    while place and ranked > group[place - 1]:
        group[place] = group[place - 1]
        place -= 1
    group[place] = ranked
