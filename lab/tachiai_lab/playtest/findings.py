"""A playtest's report, arranged for looking things up."""

from typing import Final

from tachiai_lab.playtest.goals import read_goals
from tachiai_lab.playtest.measure import Question
from tachiai_lab.playtest.measures import measure_of
from tachiai_lab.runner.rulesets import usual_under_test
from tachiai_shared.games import Json
from tachiai_shared.games.registry import find_game
from tachiai_shared.house import HOUSE_BOTS

#: Of real matches, and of the bots' games at the pace of those.
MINUTES: Final = "minutes_per_game"


class Playtest:
    """Raises `InvalidInput` if the game, which has the questions, is no longer installed."""

    def __init__(self, report: Json) -> None:
        self.report = report
        self.game: str = report["game"]
        game = find_game(self.game)
        self.measure = measure_of(self.game)
        self.rulesets: list[str] = report["rulesets"]
        self.baseline, *self.changes = self.rulesets
        own = [name for name in self.rulesets if name.split("+")[0] not in game.rulesets]
        #: The ruleset that the answers describe. A report of an earlier release names none.
        self.subject: str = report.get("under_test") or usual_under_test(game, self.rulesets, own)
        results = report["results"]
        self._rows = {(row["ruleset"], row["bot"]): row for row in results if row["bot"]}
        #: The entries of real matches.
        self.real: list[Json] = [row for row in results if row["bot"] is None]
        #: Of each bot under each ruleset.
        self.games: int = min((row["games"] for row in self._rows.values()), default=0)
        #: The strongest first, whose figures the answers quote.
        self.bots: list[str] = sorted(
            report["bots"], key=lambda bot: -self.metric("skill_gap", self.baseline, bot)["value"]
        )
        if all(bot in HOUSE_BOTS for bot in self.bots):
            self.bots.sort(key=lambda bot: -list(HOUSE_BOTS).index(bot))
        #: A report of an earlier release lacks the newer metrics, and the goals.
        measured = results[0]["metrics"]
        self.questions = [
            asked if self.shown(asked.metric) == asked.metric else Question(MINUTES)
            for asked in self.measure.QUESTIONS
            if asked.metric in measured
        ]
        goals = read_goals([goal["text"] for goal in report.get("goals", ())] or None, self.measure)
        self.goals = [goal for goal in goals if goal.metric in measured]

    @property
    def lead(self) -> str:
        """A report of real matches alone has none."""
        return self.bots[0]

    def shown(self, metric: str) -> str:
        """Returns the metric that stands for this one: a length is in minutes, given a pace."""
        return MINUTES if metric == "decisions_per_game" and self.report.get("pace") else metric

    def entries(self, ruleset: str) -> list[Json]:
        """Returns a ruleset's results: the bots', the strongest first, and then the real ones."""
        real = [row for row in self.real if row["ruleset"] == ruleset]
        return [self._rows[ruleset, bot] for bot in self.bots] + real

    def pairs(self, ruleset: str) -> list[tuple[Json, Json]]:
        """Returns the entries by which it is set against the first ruleset, that one's first.

        They are each bot's, or with no bots those of one group of real matches.
        """
        pairs = [
            (before, after)
            for before in self.entries(self.baseline)
            for after in self.entries(ruleset)
            if (before["bot"], before.get("players")) == (after["bot"], after.get("players"))
        ]
        return pairs[: len(self.bots) or 1]

    def metrics(self, ruleset: str, bot: str) -> Json:
        metrics: Json = self._rows[ruleset, bot]["metrics"]
        return metrics

    def metric(self, name: str, ruleset: str, bot: str) -> Json:
        metric: Json = self.metrics(ruleset, bot)[name]
        return metric

    def cards(self, ruleset: str, bot: str) -> list[Json]:
        cards: list[Json] = self._rows[ruleset, bot]["cards"]
        return cards

    def label(self, ruleset: str) -> str:
        """A variant of the first ruleset goes by what it adds."""
        adds = ruleset.removeprefix(f"{self.baseline}+")
        return adds if adds == ruleset or adds not in self.rulesets else f"+{adds}"
