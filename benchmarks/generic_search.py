"""The generic search against other bots: in the built-in games, and in the example's Kuhn poker."""

import argparse
import time
from pathlib import Path
from runpy import run_path

from tachiai_lab.duel.statistics import score_interval
from tachiai_lab.seats.game_loop import play_game
from tachiai_lab.seats.house import WORK, house_bot, searching_bot
from tachiai_lab.seats.players import HousePlayer, Lineup
from tachiai_shared.games import Game
from tachiai_shared.games.guard import GuardedGame
from tachiai_shared.games.registry import GAMES

KUHN_POKER = Path(__file__).parents[1] / "examples" / "kuhn-poker" / "kuhn_poker.py"
GENERIC = "generic "
#: By game: each generic bot, its opponent, and the pairs of games that they play.
OWN_GAMES = [
    (name, other, 40 if name == "master" else 100)
    for other in ("random", "steady")
    for name in WORK
]
DUELS = {
    "kuhn-poker": [
        ("greedy", "random", 400),
        ("steady", "random", 400),
        ("master", "random", 150),
        ("steady", "generic greedy", 400),
        ("master", "generic steady", 200),
    ],
    "sumo": OWN_GAMES,
    "face-to-face": OWN_GAMES,
}


def duel(game: Game, bots: tuple[str, str], pairs: int) -> str:
    def seating(name: str, id: str, seat: int) -> HousePlayer:
        player, effort = HousePlayer("random", id), WORK.get(name.removeprefix(GENERIC), 0)
        player.bot = searching_bot(game, effort) if GENERIC in name else house_bot(name, id)
        return player

    legs, counts, began = [Lineup(game, bots, seating, leg) for leg in (0, 1)], [0] * 5, time.time()
    for number in range(pairs):
        games = (play_game(game, None, legs[leg].players, "generic", number, leg) for leg in (0, 1))
        counts[sum(played.half_points(leg) for leg, played in enumerate(games))] += 1
    score = sum(points * count for points, count in enumerate(counts)) / 4 / pairs
    (low, high), seconds = score_interval(counts), (time.time() - began) / 2 / pairs
    return f"{score:.1%} ({low:.1%} to {high:.1%}) in {2 * pairs} games of {seconds:.2f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--game", choices=DUELS, help="only this one")
    arguments = parser.parse_args()
    games = {**GAMES, "kuhn-poker": GuardedGame(run_path(str(KUHN_POKER))["GAME"])}
    fewer = 25 if arguments.quick else 1
    for id in [arguments.game] if arguments.game else DUELS:
        for name, other, pairs in DUELS[id]:
            found = duel(games[id], (GENERIC + name, other), pairs // fewer)
            print(f"{id}: {GENERIC}{name} against {other}: {found}", flush=True)


if __name__ == "__main__":
    main()
