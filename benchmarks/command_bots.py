"""What it costs a bot to be a command: one Python bot behind `cmd:`, and loaded directly.

The bot hardly thinks, so all that is timed is the way to it and back. Start-up is left out.
"""

import argparse
import shlex
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tachiai_lab.runner.pool import MOVE_TIME
from tachiai_lab.seats.game_loop import play_game
from tachiai_lab.seats.isolation import isolated_player
from tachiai_lab.seats.players import Contestant, HousePlayer
from tachiai_shared.games import Game
from tachiai_shared.games.registry import GAMES

TARGET = 0.5
BOT = """
import json, sys

def choose(view, legal_actions):
    return legal_actions[0]

if __name__ == "__main__":
    for line in sys.stdin:
        asked = json.loads(line)
        action = choose(asked["view"], asked["legal_actions"])
        print(json.dumps({"id": asked["id"], "actions": [action]}), flush=True)
"""


def decisions_a_second(game: Game, player: Contestant, games: int) -> float:
    """The bot's own, over whole games against `random`, by the wall clock."""
    players = [player, *(HousePlayer("random", game.id) for _ in range(1, game.seats))]
    started = time.perf_counter()
    outcomes = [play_game(game, None, players, "benchmark", deal, 0) for deal in range(games)]
    seconds = time.perf_counter() - started
    assert not any(outcome.fault for outcome in outcomes)
    return sum(outcome.decisions[0] for outcome in outcomes) / seconds


def compare(game: Game, path: Path, rounds: int, games: int) -> None:
    with (
        closing(isolated_player(str(path), MOVE_TIME)) as direct,
        closing(
            isolated_player(f"cmd:{shlex.join([sys.executable, str(path)])}", MOVE_TIME)
        ) as cmd,
    ):
        _, *timed = (
            [decisions_a_second(game, player, games) for player in (direct, cmd)]
            for _ in range(1 + rounds)
        )
    loaded, command = map(statistics.median, zip(*timed, strict=True))
    ratio = statistics.median(behind / alone for alone, behind in timed)
    print(
        f"{game.name}: {loaded:,.0f} decisions a second loaded directly, {command:,.0f} behind "
        f"cmd:. Ratio {ratio:.2f}; the target is {TARGET}{'' if ratio >= TARGET else ', MISSED'}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    rounds, games = (3, 10) if parser.parse_args().quick else (7, 30)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "bot.py"
        path.write_text(BOT)
        for game in GAMES.values():
            compare(game, path, rounds, games)


if __name__ == "__main__":
    main()
