"""A playtest's report, arranged for looking things up."""

from tachiai_lab.playtest.measures import measure_of
from tachiai_lab.runner.rulesets import usual_under_test
from tachiai_shared.games import Json
from tachiai_shared.games.registry import find_game
from tachiai_shared.house import HOUSE_BOTS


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
        self.games: int = report["results"][0]["games"]
        self._rows = {(row["ruleset"], row["bot"]): row for row in report["results"]}
        #: The strongest first, whose figures the answers quote.
        self.bots: list[str] = sorted(
            report["bots"], key=lambda bot: -self.metric("skill_gap", self.baseline, bot)["value"]
        )
        if all(bot in HOUSE_BOTS for bot in self.bots):
            self.bots.sort(key=lambda bot: -list(HOUSE_BOTS).index(bot))
        self.lead = self.bots[0]
        #: A report of an earlier release lacks the newer metrics.
        measured = self.metrics(self.baseline, self.lead)
        self.questions = [asked for asked in self.measure.QUESTIONS if asked.metric in measured]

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
