"""The plan of a league: its duels, whose chunks are numbered one after another."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, combinations, islice
from typing import Final

from tachiai_lab.duel.plan import DuelPlan, duel_plan
from tachiai_lab.league.entrants import Entrant
from tachiai_lab.runner.plan import FORMAT, Plan
from tachiai_lab.runner.rows import MAX_GAMES
from tachiai_lab.seats.game_loop import derived_seed
from tachiai_lab.seats.players import Seating
from tachiai_lab.seats.versions import version_of
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.reading import read_int
from tachiai_shared.games.registry import find_game

LEAGUE_GAMES: Final = 200
#: So many can play `LEAGUE_GAMES` a pair within `MAX_GAMES`.
MAX_BOTS: Final = 100
#: The house scale of a game that states no ratings, on which a league can measure them.
FIRST_RATINGS: Final = {"random": 1000}


def check_terms(game: str, bots: list[str], games: int, gauntlet: bool, house_scale: bool) -> None:
    """Raises `InvalidInput` if the bots of those names could not play, even if all of them load."""
    if not 2 <= len(bots) <= MAX_BOTS:
        raise InvalidInput("bots", f"A league takes 2 to {MAX_BOTS} bots, not {len(bots)}.")
    [(commonest, times)] = Counter(bots).most_common(1)
    if times > 1:
        raise InvalidInput(commonest, "This bot is named twice. To play itself, use tachiai eval.")
    most = MAX_GAMES // len(_pairs(bots, gauntlet)) // 2 * 2
    if read_int(games, "games", 1, MAX_GAMES) > most:
        raise InvalidInput("games", f"A league has {MAX_GAMES:,} games at most: {most:,} a pair.")
    if house_scale:
        _anchors(game, bots)


def league_plan(
    game: str,
    entrants: Sequence[Entrant | str],
    *,
    ruleset: object = None,
    games: int = LEAGUE_GAMES,
    seed: str | None = None,
    gauntlet: bool = False,
    house_scale: bool = False,
) -> Json:
    """Every pair plays `games`, or in a gauntlet the first bot plays each other.

    An entrant with an `error` is left out.
    """
    everyone = [Entrant(it, it) if isinstance(it, str) else it for it in entrants]
    check_terms(game, [it.name for it in everyone], games, gauntlet, house_scale)
    specs = {it.name: it.spec for it in everyone if not it.error}
    if gauntlet and everyone[0].error:
        raise InvalidInput(everyone[0].name, "It does not load, so it cannot run a gauntlet.")
    if len(bots := list(specs)) < 2:
        raise InvalidInput("bots", "Fewer than two of them load, so no game can be played.")
    pairs = _pairs(bots, gauntlet)
    first = duel_plan(game, bots[:2], ruleset=ruleset, games=games, seed=seed, own_bots=True)
    # Each duel has deals of its own, since the intervals take duels to be independent.
    seeds = (derived_seed(first["seed"], "duel", place)[:12] for place in range(len(pairs)))
    return {name: first[name] for name in ("format", "game", "ruleset", "seed")} | {
        "kind": LeaguePlan.KIND,
        "bots": bots,
        "specs": specs,
        "not_loaded": [{"bot": it.name, "error": it.error} for it in everyone if it.error],
        # The others keep their verdict if one of these fails. A gauntlet is about its first bot.
        "excused": [it.name for it in everyone[gauntlet:] if it.on_roster],
        "system": "gauntlet" if gauntlet else "round-robin",
        "anchors": _anchors(game, bots) if house_scale else {},
        # They are read before play, in case a file is edited meanwhile.
        "versions": {bot: version_of(spec) for bot, spec in specs.items()},
        "parts": [
            duel_plan(game, [*pair], ruleset=first["ruleset"], games=games, seed=own, own_bots=True)
            for pair, own in zip(pairs, seeds, strict=True)
        ],
    }


def _pairs(bots: list[str], gauntlet: bool) -> list[tuple[str, str]]:
    return [pair for pair in combinations(bots, 2) if not gauntlet or pair[0] == bots[0]]


def _anchors(game: str, bots: list[str]) -> dict[str, int]:
    """Returns the ratings that house bots keep in this league."""
    ratings = find_game(game).ratings or FIRST_RATINGS
    if anchors := {bot: elo for bot, elo in ratings.items() if bot in bots}:
        return anchors
    message = f"Name a house bot that has a rating among the bots: {', '.join(ratings)}."
    raise InvalidInput("--house-scale", message)


class LeaguePlan(Plan):
    KIND = "league"

    @cached_property
    def parts(self) -> list[Plan]:
        return [DuelPlan(part) for part in self.stored["parts"]]

    @property
    def progress(self) -> list[float]:
        return [share for part in self.parts for share in part.progress]

    @property
    def total_games(self) -> int:
        return sum(part.total_games for part in self.parts)

    @property
    def cost(self) -> float:
        return sum(part.cost for part in self.parts)

    def games_in_chunk(self, number: int) -> int:
        place, number = self.locate(number)
        return self.parts[place].games_in_chunk(number)

    def play(self, number: int, seating: Seating, records: bool = False) -> Json:
        place, number = self.locate(number)
        return self.parts[place].play(number, seating, records)

    def report(self, results: Iterable[Json]) -> Json:
        """Returns its parts' reports by kind. `league_report` ranks the bots of such duels."""
        rest = iter(results)
        reports: Json = {"duels": [], "playtests": []}
        for part in self.parts:
            own = list(islice(rest, part.chunk_count))
            reports[f"{part.KIND}s"].append(self.part_report(part, own))
        return {"format": FORMAT, "kind": self.KIND, "seed": self.stored["seed"]} | reports

    def part_report(self, part: Plan, results: list[Json]) -> Json:
        return part.report(results)

    def locate(self, number: int) -> tuple[int, int]:
        """Returns the place of the part that a chunk belongs to, and its number there."""
        place = bisect(self._first_chunks, number) - 1
        return place, number - self._first_chunks[place]

    @cached_property
    def _first_chunks(self) -> list[int]:
        return list(accumulate((part.chunk_count for part in self.parts), initial=0))
