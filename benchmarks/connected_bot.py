"""One `tachiai connect` in 50 blitz matches at once, of both games, against `tachiai up`.

The bot reads its events and takes 50 ms for each answer. Its opponent answers at once.
"""

import argparse
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from tachiai_shared.games.registry import GAMES
from tests.cli.connected import Connected, at_random, new_player
from tests.harness.up import Up

MATCHES = 50
BOT = """
import time

def choose(view, legal_actions, context):
    assert context.events
    time.sleep(0.05)
    return context.rng.choice(legal_actions)
"""


@dataclass
class Figures:
    at_once: int
    #: Those that ended by the rules: not on time, by a resignation or aborted.
    played_out: int
    seconds: float
    #: The longest that the bot's clock ran for one decision.
    slowest: float


def play(url: str, folder: Path, count: int) -> Figures:
    (folder / "bot.py").write_text(BOT)
    bot, rival, games = new_player(url, bot=True), new_player(url), list(GAMES)[:2]
    flags = ["--accept", "anyone", "--no-queue", "--concurrency", count]
    with Connected(folder, bot, "bot.py", *flags, *(f"--game={game}" for game in games)):
        started = time.monotonic()
        for number in range(count):
            offer = rival.challenge(games[number % 2], bot.name, clock="blitz")
            rival.match(rival.wait_for_answer(offer["id"])["match"])
        at_once = len(bot.me()["matches"])
        played = rival.play_many(games, at_random, queue=False, matches=count)
        seconds = time.monotonic() - started
    slowest = max(
        max(player["seconds"], default=0)
        for match in played
        for player in bot.record(match["id"])["players"]
        if player["name"] == bot.name
    )
    early = ("timeout", "resigned", "aborted")
    played_out = sum(match["result"]["reason"] not in early for match in played)
    return Figures(at_once, played_out, seconds, slowest)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    count = 6 if parser.parse_args().quick else MATCHES
    with tempfile.TemporaryDirectory() as folder, Up(folder) as server:
        found = play(server.url, Path(folder), count)
    print(
        f"{found.at_once} matches at once, and {found.played_out} of {count} played out, in "
        f"{found.seconds:.0f} s. The slowest decision took {found.slowest:.1f} s of a 120 s clock."
    )
    if found.played_out < count:
        print("MISSED: the target is that none is lost on time.")


if __name__ == "__main__":
    main()
