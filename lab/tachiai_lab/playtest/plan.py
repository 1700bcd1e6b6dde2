"""The plan of a playtest: a row for each ruleset and bot, and for each group of real matches."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise, takewhile
from statistics import fmean
from typing import Final

from tachiai_lab.playtest import card_study
from tachiai_lab.playtest import results as playtests
from tachiai_lab.playtest.goals import read_goals
from tachiai_lab.playtest.measures import measure_of
from tachiai_lab.playtest.records import grouped
from tachiai_lab.runner import rows
from tachiai_lab.runner.rulesets import read_rulesets, read_warnings, usual_under_test
from tachiai_lab.seats.players import Seating
from tachiai_shared.games import Json
from tachiai_shared.games.reading import read_int
from tachiai_shared.games.registry import find_game

PLAYTEST_GAMES: Final = 200
#: `greedy` leaves some kinds of action unplayed, and `master` is too slow for a first look.
PLAYTEST_BOTS: Final = ("steady",)
MAX_PLAYTEST_BOTS: Final = 4
#: Roughly what playing a record again costs, for each character of it.
_SECONDS_A_CHARACTER: Final = 2e-6


def playtest_plan(
    game: object,
    rulesets: object,
    *,
    proposals: bool = False,
    bots: object = None,
    games: object = None,
    seed: object = None,
    warnings: object = None,
    under_test: object = None,
    goals: object = None,
    records: Sequence[list[Json]] | None = None,
    pace: float | None = None,
    own_bots: bool = False,
) -> Json:
    """A playtest: `games` for each bot under each ruleset, and more against `random`.

    `records` has a list of verified ones for each of the first rulesets. With any, `bots` may be
    empty. `pace` is a person's seconds for a decision, in case the records do not tell.
    """
    rules = find_game(game)
    references = read_rulesets(rules, rulesets, proposals)
    asked = list(PLAYTEST_BOTS) if bots is None else bots
    real = _real_rows(records or (), rules.seats)
    players = list(dict.fromkeys(rows.read_bots(asked, int(not real), MAX_PLAYTEST_BOTS, own_bots)))
    seeds = read_int(PLAYTEST_GAMES if games is None else games, "games", 2, rows.MAX_GAMES)
    least = max(1, rows.LEAST_CHUNKS // (len(references) * len(players) or 1))
    lengths = [rows.game_length(rules, reference) for reference in references.values()]
    fields = rows.common_fields(PlaytestPlan.KIND, rules, players, seeds, seed)
    if under_test is not None:
        place = read_int(under_test, "under_test", 0, len(references) - 1)
        fields["under_test"] = list(references)[place]
    return fields | {
        "rulesets": list(references.values()),
        "ruleset_names": list(references),
        "warnings": read_warnings(warnings, list(references)),
        "goals": [goal.text for goal in read_goals(goals, measure_of(rules.id))],
        "pace": pace,
        "rows": [
            rows.make_row(seeds, length * _seed_seconds(rules.id, bot), least, [bot])
            | {"ruleset": place, "bot": bot}
            for place, length in enumerate(lengths)
            for bot in players
        ]
        + real,
    }


def _real_rows(records: Sequence[list[Json]], seats: int) -> list[Json]:
    return [
        rows.make_row(len(kept), _SECONDS_A_CHARACTER * fmean(map(len, kept)), 1, ())
        | {"ruleset": place, "bot": None, "players": group, "records": kept}
        for place, listed in enumerate(records)
        for group, kept in grouped(listed, seats).items()
    ]


def _seed_seconds(game: str, bot: str) -> float:
    measure = measure_of(game)
    seats = 2 + playtests.skill_games(measure, bot) + 2 * card_study.games_per_seed(measure, bot)
    return seats * rows.lab_seconds(game, bot) + rows.seat_seconds(game, "random")


class PlaytestPlan(rows.RowPlan):
    KIND = "playtest"

    @property
    def under_test(self) -> str:
        named = dict(zip(self.stored["ruleset_names"], self.stored["rulesets"], strict=True))
        own = [name for name, ruleset in named.items() if not isinstance(ruleset, str)]
        usual = usual_under_test(find_game(self.stored["game"]), list(named), own)
        return str(self.stored.get("under_test", usual))

    def heading(self) -> Json:
        return super().heading() | {"under_test": self.under_test}

    def play(self, number: int, seating: Seating, records: bool = False) -> Json:
        return playtests.play_chunk(self.stored, self.chunk_at(number), seating)

    def report(self, results: Iterable[Json]) -> Json:
        by_row = self._by_row(dict(enumerate(results)))
        return playtests.report_of(self.stored, self.heading(), by_row)

    def report_so_far(self, results: Mapping[int, Json]) -> Json | None:
        by_row = self._by_row(results)
        heading = self.heading() | {"stopped": {"games_asked": self.stored["games"]}}
        return playtests.report_of(self.stored, heading, by_row) if all(by_row) else None

    def kept(self) -> Json:
        bare = [{name: row[name] for name in row if name != "records"} for row in self.rows]
        return self.stored | {"rows": bare}

    def _by_row(self, results: Mapping[int, Json]) -> list[list[Json]]:
        """Each row's results from its first seed, as far as they have no gap."""
        firsts = (number for number, share in enumerate(self.progress) if share == 0)
        return [
            [results[number] for number in takewhile(results.__contains__, range(first, stop))]
            for first, stop in pairwise([*firsts, self.chunk_count])
        ]
