"""One whole game of each, written out, so that a change of rules shows as a diff.

Records name their ruleset and must replay for good, so a diff here is almost always a fault. To
write the files anew: `python -m tests.shared.games.test_playthroughs`.
"""

import json
from hashlib import sha256
from itertools import count
from pathlib import Path

import pytest

from tachiai_shared.games.registry import GAMES

FOLDER = Path(__file__).parent / "playthroughs"


def playthrough(game):
    state, events = game.start("playthrough")
    lines = [f"state {json.dumps(state.to_json())}"]
    for number in count():
        lines += [f"  event {json.dumps(event)}" for event in events]
        if state.result is not None:
            break
        legal = state.legal_actions()
        action = legal[sha256(str(number).encode()).digest()[0] % len(legal)]
        if number % 10 == 0:
            lines.append(f"view {json.dumps(state.view(state.to_move))}")
        lines.append(f"seat {state.to_move}, of {len(legal)} actions: {json.dumps(action)}")
        events = state.apply(action)
    return "\n".join([*lines, f"state {json.dumps(state.to_json())}", ""])


@pytest.mark.parametrize("id", GAMES)
def test_a_game_plays_as_it_is_written(id):
    written = (FOLDER / f"{id}.txt").read_text(encoding="utf-8")
    assert playthrough(GAMES[id]).splitlines() == written.splitlines()


if __name__ == "__main__":
    for id, game in GAMES.items():
        (FOLDER / f"{id}.txt").write_text(playthrough(game), encoding="utf-8")
