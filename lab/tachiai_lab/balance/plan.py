"""The plan of a balance search, which goes by stages: each follows from the results so far."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from math import ceil
from typing import Final

from tachiai_lab.balance import report
from tachiai_lab.balance.edits import editor_of
from tachiai_lab.balance.search import CONFIRMING_LOOKS, BalanceSearch
from tachiai_lab.balance.trials import CONFIRM, SECOND_BOT, Tally, Trial, games_per_deal, play_deals
from tachiai_lab.playtest.goals import read_goals
from tachiai_lab.playtest.measures import measure_of
from tachiai_lab.playtest.self_play import SelfPlay
from tachiai_lab.runner import rows
from tachiai_lab.runner.rulesets import read_rulesets, read_warnings
from tachiai_lab.seats.players import Seating
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.reading import read_int
from tachiai_shared.games.registry import find_game

#: For `steady` on games as long as `standard`'s. Slower games get fewer by default.
BALANCE_GAMES: Final = 180_000
LEAST_DEFAULT_GAMES: Final = 20_000
USUAL_CHANGES: Final = 4
MAX_CHANGES: Final = 6
#: Deals for each finalist from a second bot that cannot be played without views, in looks.
SLOW_SECOND_BOT_LOOKS: Final = 0.75
_LEAST_LOOK: Final = 3
#: A look at which the second bot's deals are not rounded, so that any other's games follow from it.
_EXACT_LOOK: Final = 4


def balance_plan(
    game: object,
    goals: object = None,
    *,
    ruleset: object = None,
    locks: object = None,
    max_changes: object = USUAL_CHANGES,
    bots: object = None,
    games: object = None,
    seed: object = None,
    warnings: object = None,
    own_bots: bool = False,
) -> Json:
    """The first stage. `games` is the budget, and `bots` the one that searches and the second."""
    rules = find_game(game)
    editor = editor_of(rules.id)
    reference = rules.ruleset_reference(ruleset)
    (name,) = read_rulesets(rules, [ruleset], proposals=False)
    first, *others = rows.read_bots(["steady"] if bots is None else bots, 1, 2, own_bots)
    second = others[0] if others else "steady" if first == "master" else "master"
    if second == first:
        raise InvalidInput("bots", "The second bot checks the first, so it must be another.")
    length = rows.game_length(rules, reference)
    if games is None:
        quickest, own = (rows.lab_seconds(rules.id, bot) for bot in ("steady", first))
        games = max(LEAST_DEFAULT_GAMES, int(round(BALANCE_GAMES * quickest / own / length, -3)))
    budget = read_int(games, "games", 1, rows.MAX_GAMES)
    stored = rows.common_fields(BalancePlan.KIND, rules, [first, second], budget, seed) | {
        "ruleset": reference,
        "ruleset_name": name,
        "warnings": read_warnings(warnings, [name]),
        "goals": [goal.text for goal in read_goals(goals, measure_of(rules.id))],
        "locks": editor.read_locks([] if locks is None else locks, rules.ruleset(reference)),
        "max_changes": read_int(max_changes, "max_changes", 1, MAX_CHANGES),
        "length": length,
        "first_chunk": 0,
        "games_played": 0,
        "taken": 0,
        "tallies": [],
        "rows": [],
    }
    stage = BalancePlan(stored).next_stage([])
    assert stage is not None
    return stage.stored


class BalancePlan(rows.RowPlan):
    KIND = "balance"

    @property
    def total_games(self) -> int:
        return int(self.stored["games"])

    @property
    def cost(self) -> float:
        search = self._search()
        checking = search.most_games() - replace(search, second_bot_deals=0).most_games()
        first, second = map(self._game_seconds, self.stored["bots"])
        return (self.total_games - checking) * first + checking * second

    @property
    def slowest_deal(self) -> float:
        return 2 * max(map(self._game_seconds, self.stored["bots"]))

    def games_in_chunk(self, number: int) -> int:
        chunk = self.chunk_at(number)
        return len(chunk.seeds) * games_per_deal(self._metrics(self.rows[chunk.row]["phase"]))

    def play(self, number: int, seating: Seating, records: bool = False) -> Json:
        chunk, game = self.chunk_at(number), find_game(self.stored["game"])
        row = self.rows[chunk.row]
        edits = [edit for edit in self._unplayed.edits if edit.id in row["changes"]]
        try:
            ruleset = game.ruleset_reference(editor_of(game.id).edited(self._given, edits))
        except InvalidInput:
            return {"sums": {}}
        seed = f"{self.stored['seed']} {row['phase']}"
        play = SelfPlay(game.id, ruleset, self._bot(row["phase"]), seating, seed)
        numbers = range(row["first"] + chunk.seeds.start, row["first"] + chunk.seeds.stop)
        return {"sums": play_deals(play, numbers, self._metrics(row["phase"]))}

    def next_stage(self, results: Sequence[Json]) -> "BalancePlan | None":
        search, played = self._after(dict(enumerate(results)))
        trials = search.next_trials()
        if not trials:
            return None
        progress = {
            # One number is left for the lease under which this stage is planned.
            "first_chunk": self.stored["first_chunk"] + self.chunk_count + bool(self.rows),
            "games_played": played,
            "taken": search.taken,
            "tallies": [
                {"phase": phase, "changes": changes, **asdict(tally)}
                for phase, tallies in search.tallies.items()
                for changes, tally in tallies.items()
            ],
            "rows": [self._row(search, trial, len(trials)) for trial in trials],
        }
        return BalancePlan(self.stored | progress)

    def report(self, results: Iterable[Json]) -> Json:
        return self.report_so_far(dict(enumerate(results)))

    def report_so_far(self, results: Mapping[int, Json]) -> Json:
        search, played = self._after(results)
        return self.heading() | report.findings(self.stored, self._given, search, played)

    @cached_property
    def _given(self) -> Json:
        return find_game(self.stored["game"]).ruleset(self.stored["ruleset"])

    @cached_property
    def _unplayed(self) -> BalanceSearch:
        """Returns the search with the largest sample per candidate that fits the budget."""
        stored, measure = self.stored, measure_of(self.stored["game"])
        goals = read_goals(stored["goals"], measure)
        edits = editor_of(stored["game"]).possible_edits(self._given, stored["locks"])
        if not edits:
            raise InvalidInput("locks", "These leave nothing to change.")
        is_quick = stored["bots"][1] in measure.SHORTCUTS
        second_looks = CONFIRMING_LOOKS if is_quick else SLOW_SECOND_BOT_LOOKS

        def sized(look: int) -> BalanceSearch:
            return BalanceSearch(
                goals, edits, stored["max_changes"], look, int(look * second_looks)
            )

        games_per_look = sized(_EXACT_LOOK).most_games() / _EXACT_LOOK
        least = ceil(_LEAST_LOOK * games_per_look)
        if stored["games"] < least:
            raise InvalidInput("games", f"This search needs a budget of at least {least} games.")
        return sized(int(stored["games"] / games_per_look))

    def _search(self) -> BalanceSearch:
        """As it stood before this stage's games."""
        tallies: dict[str, dict[tuple[str, ...], Tally]] = {
            phase: {} for phase in self._unplayed.tallies
        }
        for found in self.stored["tallies"]:
            tally = Tally(found["deals"], dict(found["sums"]))
            tallies[found["phase"]][tuple(found["changes"])] = tally
        return replace(self._unplayed, tallies=tallies, taken=self.stored["taken"])

    def _after(self, results: Mapping[int, Json]) -> tuple[BalanceSearch, int]:
        """The search with these results added, and the games that it has played."""
        search, played = self._search(), self.stored["games_played"]
        for number, result in results.items():
            chunk = self.chunk_at(number)
            row = self.rows[chunk.row]
            tally = search.tallies[row["phase"]].setdefault(tuple(row["changes"]), Tally())
            tally.add(len(chunk.seeds), result["sums"])
            played += self.games_in_chunk(number) if result["sums"] else 0
        return search, played

    def _row(self, search: BalanceSearch, trial: Trial, rows_in_all: int) -> Json:
        seconds = self._game_seconds(self._bot(trial.phase)) * games_per_deal(
            self._metrics(trial.phase)
        )
        played = search.tallies[trial.phase].get(trial.changes, Tally()).deals
        row = rows.make_row(
            trial.deals, seconds, max(1, 8 // rows_in_all), [self._bot(trial.phase)]
        )
        return row | {"phase": trial.phase, "changes": trial.changes, "first": played}

    def _bot(self, phase: str) -> str:
        return str(self.stored["bots"][phase == SECOND_BOT])

    def _metrics(self, phase: str) -> Sequence[str]:
        if phase == CONFIRM:
            return measure_of(self.stored["game"]).METRICS
        return [goal.metric for goal in self._unplayed.goals]

    def _game_seconds(self, bot: str) -> float:
        return float(2 * self.stored["length"] * rows.lab_seconds(self.stored["game"], bot))
