"""How the time for history and the leaderboard grows with the number of finished matches.

It uses SQLite, or the PostgreSQL that TACHIAI_TEST_POSTGRES_URL names.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.match import (
    CLOCKS,
    RANKED_GAMES,
    Course,
    Match,
    Player,
    Seat,
    Summary,
    Terms,
)
from tachiai_matchmaker.model.ratings import Rating
from tachiai_matchmaker.model.search import Search
from tachiai_matchmaker.model.times import now_ms
from tachiai_matchmaker.play import history
from tachiai_matchmaker.players import profiles
from tachiai_matchmaker.stores.sql import archive, migrations, ratings, tables, transcripts
from tachiai_shared.games import Json
from tachiai_shared.settings import Settings
from tachiai_shared.storage.sql import create_engine
from tests.harness.parts import SECRET
from tests.harness.postgres import URL_VARIABLE, new_database
from tests.harness.redis_server import RedisServer

MATCHES_A_PLAYER = 20
#: This player is in every tenth match, as a house bot might be.
BUSY = "p_0"
_BATCH = 10_000


def fill(database_url: str, matches: int) -> None:
    """Players and their matches, one in a hundred of them aborted. Transcripts are left empty."""
    rng, count = Random(matches), matches // MATCHES_A_PLAYER
    people = [Player(f"p_{number}", f"player{number}", False) for number in range(count)]
    migrations.upgrade(database_url)
    engine = create_engine(database_url, timeout=600)
    with engine.begin() as connection:
        connection.execute(tables.players.insert(), [_player_row(one) for one in people])
        rows = [_rating_row(one, game, rng) for one in people for game in RANKED_GAMES]
        connection.execute(tables.ratings.insert(), rows)
        for start in range(0, matches, _BATCH):
            batch = {
                n: _summary(n, people, rng) for n in range(start, min(start + _BATCH, matches))
            }
            connection.execute(tables.matches.insert(), [_match_row(*it) for it in batch.items()])
            rows = [row for item in batch.items() for row in archive.seat_rows(*item)]
            connection.execute(tables.seats.insert(), rows)
        if engine.dialect.name == "postgresql":
            connection.exec_driver_sql("ANALYZE")  # As autovacuum soon would.
    engine.dispose()


def _player_row(player: Player) -> Json:
    names = {"id": player.id, "name": player.name, "name_key": player.name}
    return names | {"bot": False, "standing": "active", "created_ms": 0}


def _rating_row(player: Player, game: str, rng: Random) -> Json:
    played = rng.randrange(40)
    standing = Rating(rng.gauss(1500, 250), rng.uniform(45, 150), 0.06, now_ms(), played, played)
    return {"player_id": player.id, "game": game} | ratings.columns(standing)


def _summary(number: int, people: list[Player], rng: Random) -> Summary:
    pair = [people[0] if number % 10 == 0 else rng.choice(people), rng.choice(people)]
    seats = [Seat(player, 1500, 0) for player in pair]
    game, status = rng.choice(list(RANKED_GAMES)), "finished" if rng.randrange(100) else "aborted"
    terms = Terms(f"m_{number}", game, "standard", True, "seed", CLOCKS["rapid"], seats)
    return Summary(terms, status, 40, None, [0, 0], number + 1, number + 1, None, None)


def _match_row(number: int, summary: Summary) -> Json:
    packed = transcripts.pack(Course(Match(summary, b"null", b"null", 0), [], []))
    return archive.match_row(summary, packed.transcript) | {"number": number}


def questions(context: Context, matches: int) -> dict[str, Callable[[], Json]]:
    games, page = tuple(RANKED_GAMES), partial(history.page, context, limit=10)
    return {
        "all matches": partial(page, Search(games)),
        "all matches, half way back": partial(page, Search(games), cursor=str(matches // 2)),
        "a player's": partial(page, Search(games, player_id="p_7")),
        "the busiest player's": partial(page, Search(games, player_id=BUSY)),
        "its aborted ones": partial(page, Search(games, ("aborted",), BUSY)),
        "the leaderboard": partial(profiles.leaderboard, context, "sumo", 50),
    }


def _seconds(ask: Callable[[], Json]) -> float:
    started = time.perf_counter()
    assert ask()["items"]
    return time.perf_counter() - started


@contextmanager
def _database() -> Iterator[str]:
    if server := os.environ.get(URL_VARIABLE):
        with new_database(server) as url:
            yield url
    else:
        with tempfile.TemporaryDirectory() as folder:
            yield f"sqlite:///{Path(folder) / 'tachiai.db'}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a tenth of the matches")
    sizes = (10_000, 100_000) if parser.parse_args().quick else (100_000, 1_000_000)
    with ExitStack() as stack:
        redis, asks = stack.enter_context(RedisServer()), []
        for size in sizes:
            fill(url := stack.enter_context(_database()), size)
            context = stack.enter_context(closing(Context(Settings(redis.url, url, SECRET))))
            asks.append(questions(context, size))
        print(f"{sizes[1]:,} matches against {sizes[0]:,}, on {context.engine.dialect.name}")
        for name in asks[0]:
            rounds = [[_seconds(ask[name]) for ask in asks] for _ in range(200)]
            few, many = map(median, zip(*rounds, strict=True))
            print(
                f"{name}: {many * 1000:.1f} ms, {many / few:.2f} times as long"
                f" (target 2 or less: {'met' if many <= 2 * few else 'MISSED'})"
            )


if __name__ == "__main__":
    main()
