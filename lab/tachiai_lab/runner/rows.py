"""Plans made of rows: each row is some seeds of one game, cut into numbered chunks."""

import secrets
from collections.abc import Iterable
from typing import ClassVar, Final, NamedTuple

from tachiai_lab.playtest.measures import measure_of
from tachiai_lab.runner.plan import FORMAT, Plan
from tachiai_lab.seats.loading import is_command
from tachiai_shared.games import Game, Json
from tachiai_shared.games.reading import read_choice, read_list, read_seed, read_text
from tachiai_shared.house import HOUSE_BOTS

MAX_GAMES: Final = 1_000_000

CHUNK_SECONDS: Final = 1.0
#: Even a short run is cut this finely, so that it shows progress and fills every core.
LEAST_CHUNKS: Final = 32
#: Nothing tells how long an author's bot thinks. This guess only keeps its chunks small.
OWN_BOT_SECONDS: Final = 0.1
#: A command is started anew for each chunk, which may take a second, so its chunks are longer.
COMMAND_SEEDS: Final = 25
SHORTCUT_SPEED: Final = 4


class Chunk(NamedTuple):
    """Some seeds of one row."""

    row: int
    seeds: range


class RowPlan(Plan):
    GAMES_PER_SEED: ClassVar[int] = 1

    @property
    def rows(self) -> list[Json]:
        rows: list[Json] = self.stored["rows"]
        return rows

    @property
    def progress(self) -> list[float]:
        return [start / row["seeds"] for row in self.rows for start in _starts(row)]

    @property
    def total_games(self) -> int:
        return self.GAMES_PER_SEED * sum(int(row["seeds"]) for row in self.rows)

    @property
    def cost(self) -> float:
        return float(sum(row["seeds"] * row["seconds_per_seed"] for row in self.rows))

    @property
    def slowest_deal(self) -> float:
        """As `cost`, for the longest piece of work that cannot be cut."""
        return float(max(row["seconds_per_seed"] for row in self.rows))

    def chunk_at(self, number: int) -> Chunk:
        rest = number
        for place, row in enumerate(self.rows):
            starts = _starts(row)
            if 0 <= rest < len(starts):
                start = starts[rest]
                return Chunk(place, range(start, min(start + starts.step, starts.stop)))
            rest -= len(starts)
        raise IndexError(f"The plan has no chunk {number}.")

    def games_in_chunk(self, number: int) -> int:
        return self.GAMES_PER_SEED * len(self.chunk_at(number).seeds)

    def heading(self) -> Json:
        """The fields of a report that say what was run."""
        bots = self.stored["bots"]
        return {
            "format": FORMAT,
            "kind": self.KIND,
            "game": self.stored["game"],
            "seed": self.stored["seed"],
            "bots": bots,
            "bot_versions": {bot: HOUSE_BOTS[bot].version for bot in bots if bot in HOUSE_BOTS},
        }


def common_fields(kind: str, game: Game, bots: list[str], games: int, seed: object) -> Json:
    """Returns the fields that every such plan has."""
    return {
        "format": FORMAT,
        "kind": kind,
        "game": game.id,
        "bots": bots,
        "games": games,
        "seed": secrets.token_hex(6) if seed is None else read_seed(seed),
    }


def make_row(seeds: int, seconds: float, least_chunks: int, bots: Iterable[str]) -> Json:
    size = max(1, min(int(CHUNK_SECONDS / seconds), seeds // least_chunks))
    if any(map(is_command, bots)):
        size = max(size, min(COMMAND_SEEDS, seeds // 8))
    return {"seeds": seeds, "seeds_per_chunk": size, "seconds_per_seed": seconds}


def game_length(game: Game, ruleset: object) -> float:
    return measure_of(game.id).length(game.ruleset(ruleset))


def seat_seconds(game: str, bot: str) -> float:
    return measure_of(game).SEAT_SECONDS.get(bot, OWN_BOT_SECONDS)


def lab_seconds(game: str, bot: str) -> float:
    """As `seat_seconds`, in games that may be played without views."""
    is_quick = bot in measure_of(game).SHORTCUTS
    return seat_seconds(game, bot) / (SHORTCUT_SPEED if is_quick else 1)


def read_bots(bots: object, least: int, most: int, own_bots: bool) -> list[str]:
    """Only `own_bots` admits any but house bots."""
    return [
        read_text(bot, f"bots.{place}", 4096)
        if own_bots
        else read_choice(bot, f"bots.{place}", tuple(HOUSE_BOTS))
        for place, bot in enumerate(read_list(bots, "bots", most, least))
    ]


def _starts(row: Json) -> range:
    return range(0, row["seeds"], row["seeds_per_chunk"])
