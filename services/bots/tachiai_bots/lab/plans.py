"""Plans: all that decides a duel or a playtest, as JSON, cut into numbered chunks of seeds."""

import secrets
from typing import Final, NamedTuple

from tachiai_bots.lab.measures import measure_of
from tachiai_bots.lab.rulesets import read_rulesets
from tachiai_shared.games import Game, InvalidInput, Json
from tachiai_shared.games.reading import read_choice, read_int, read_list, read_seed, read_text
from tachiai_shared.games.registry import find_game
from tachiai_shared.house import HOUSE_BOTS

FORMAT: Final = 1

DUEL_GAMES: Final = 1000
PLAYTEST_GAMES: Final = 200
PLAYTEST_BOTS: Final = ("steady", "greedy")
MAX_GAMES: Final = 1_000_000
MAX_PLAYTEST_BOTS: Final = 4

CHUNK_SECONDS: Final = 1.0
#: Even a short run is cut this finely, so that it shows progress and fills every core.
LEAST_CHUNKS: Final = 32
#: Nothing tells how long an author's bot thinks. This guess only keeps its chunks small.
OWN_BOT_SECONDS: Final = 0.1


class Chunk(NamedTuple):
    """Some seeds of one row of a playtest, or of a duel, which has one row."""

    row: int
    seeds: range


def duel_plan(
    game: object,
    bots: object,
    *,
    ruleset: object = None,
    games: object = None,
    seed: object = None,
    sprt: tuple[float, float] | None = None,
    own_bots: bool = False,
) -> Json:
    """A duel, rounded up to whole pairs of games. Only `own_bots` admits any but house bots."""
    rules = find_game(game)
    names = _read_bots(bots, 2, 2, own_bots)
    pairs = (read_int(DUEL_GAMES if games is None else games, "games", 1, MAX_GAMES) + 1) // 2
    if sprt is not None and not -1000 <= sprt[0] < sprt[1] <= 1000:
        raise InvalidInput("sprt", "Give ELO0 below ELO1, both from -1000 to 1000, such as 0 20.")
    reference = rules.ruleset_reference(ruleset)
    seconds = 2 * _length(rules, reference) * sum(_seat_seconds(rules.id, name) for name in names)
    return _heading("duel", rules, names, 2 * pairs, seed) | {
        "ruleset": reference,
        "sprt": None if sprt is None else list(sprt),
        "rows": [_row(pairs, seconds, LEAST_CHUNKS)],
    }


def playtest_plan(
    game: object,
    rulesets: object,
    *,
    proposals: bool = False,
    bots: object = None,
    games: object = None,
    seed: object = None,
    own_bots: bool = False,
) -> Json:
    """A playtest: `games` for each bot under each ruleset, and as many again against `random`."""
    rules = find_game(game)
    references = read_rulesets(rules, rulesets, proposals)
    asked = list(PLAYTEST_BOTS) if bots is None else bots
    players = list(dict.fromkeys(_read_bots(asked, 1, MAX_PLAYTEST_BOTS, own_bots)))
    seeds = read_int(PLAYTEST_GAMES if games is None else games, "games", 2, MAX_GAMES)
    least = max(1, LEAST_CHUNKS // (len(references) * len(players)))
    lengths = [_length(rules, reference) for reference in references.values()]
    against = _seat_seconds(rules.id, "random")
    return _heading("playtest", rules, players, seeds, seed) | {
        "rulesets": list(references.values()),
        "ruleset_names": list(references),
        "rows": [
            _row(seeds, length * (3 * _seat_seconds(rules.id, bot) + against), least)
            | {"ruleset": place, "bot": bot}
            for place, length in enumerate(lengths)
            for bot in players
        ],
    }


def chunk_count(plan: Json) -> int:
    return sum(len(_starts(row)) for row in plan["rows"])


def chunk_at(plan: Json, number: int) -> Chunk:
    rest = number
    for place, row in enumerate(plan["rows"]):
        starts = _starts(row)
        if 0 <= rest < len(starts):
            return Chunk(place, range(starts[rest], min(starts[rest] + starts.step, starts.stop)))
        rest -= len(starts)
    raise IndexError(f"The plan has no chunk {number}.")


def total_games(plan: Json) -> int:
    """The games that the report will count; those against `random` in a playtest come on top."""
    return int(plan["games"]) * len(plan["rows"])


def games_in_chunk(plan: Json, number: int) -> int:
    return len(chunk_at(plan, number).seeds) * (2 if plan["kind"] == "duel" else 1)


def cost(plan: Json) -> float:
    """Roughly the seconds of one core that the compiled build needs for the whole plan."""
    return float(sum(row["seeds"] * row["seconds_per_seed"] for row in plan["rows"]))


def has_custom_ruleset(plan: Json) -> bool:
    rulesets = [plan["ruleset"]] if plan["kind"] == "duel" else plan["rulesets"]
    return not all(isinstance(ruleset, str) for ruleset in rulesets)


def _heading(kind: str, game: Game, bots: list[str], games: int, seed: object) -> Json:
    return {
        "format": FORMAT,
        "kind": kind,
        "game": game.id,
        "bots": bots,
        "games": games,
        "seed": secrets.token_hex(6) if seed is None else read_seed(seed),
    }


def _row(seeds: int, seconds: float, least_chunks: int) -> Json:
    size = max(1, min(int(CHUNK_SECONDS / seconds), seeds // least_chunks))
    return {"seeds": seeds, "seeds_per_chunk": size, "seconds_per_seed": seconds}


def _starts(row: Json) -> range:
    return range(0, row["seeds"], row["seeds_per_chunk"])


def _length(game: Game, ruleset: object) -> float:
    return measure_of(game.id).length(game.ruleset(ruleset))


def _seat_seconds(game: str, bot: str) -> float:
    return measure_of(game).SEAT_SECONDS.get(bot, OWN_BOT_SECONDS)


def _read_bots(bots: object, least: int, most: int, own_bots: bool) -> list[str]:
    return [
        read_text(bot, f"bots.{place}", 4096)
        if own_bots
        else read_choice(bot, f"bots.{place}", tuple(HOUSE_BOTS))
        for place, bot in enumerate(read_list(bots, "bots", most, least))
    ]
