"""What the sandbox adds to a decision of a bot that does not think. Start-up is left out."""

import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

from benchmarks.tournament_parts import verdict
from tachiai_lab.runner.pool import MOVE_TIME
from tachiai_lab.seats.game_loop import play_game
from tachiai_lab.seats.isolation import isolated_player
from tachiai_lab.seats.players import Contestant, HousePlayer
from tachiai_shared.games.registry import GAMES

TARGET_MS = 10
ROUNDS = 5
PYTHON = "def choose(view, legal_actions):\n    return legal_actions[0]\n"
JAVASCRIPT = "export function choose(view, legalActions) {\n  return legalActions[0];\n}\n"


def measure(folder: Path, games: int) -> None:
    (python := folder / "bot.py").write_text(PYTHON)
    (javascript := folder / "bot.js").write_text(JAVASCRIPT)
    specs = [str(python), f"sandbox:{python}", f"sandbox:{javascript}"]
    with ExitStack() as stack:
        players = [stack.enter_context(closing(isolated_player(it, MOVE_TIME))) for it in specs]
        _, *rounds = ([_milliseconds(it, games) for it in players] for _ in range(1 + ROUNDS))
    plain, *sandboxed = map(median, zip(*rounds, strict=True))
    for language, taken in zip(("Python", "JavaScript"), sandboxed, strict=True):
        print(
            f"a sandboxed decision in {language}: {taken:.2f} ms, {taken / plain:.1f} times the"
            f" {plain:.2f} ms of Python with no sandbox. It adds {taken - plain:.2f} ms"
            f" (target {TARGET_MS} or less: {verdict(taken - plain <= TARGET_MS)})"
        )


def _milliseconds(player: Contestant, games: int) -> float:
    """Returns the wall time of whole games of Sumo against `random`, for each of its decisions."""
    players = [player, HousePlayer("random", "sumo")]
    started = time.perf_counter()
    played = [play_game(GAMES["sumo"], None, players, "bench", deal, 0) for deal in range(games)]
    seconds = time.perf_counter() - started
    assert not any(game.fault for game in played)
    return 1000 * seconds / sum(game.decisions[0] for game in played)
