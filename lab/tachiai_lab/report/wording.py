"""The words of the lab's reports, and how they write a game's metrics, rulesets and cards."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Final

from markupsafe import Markup

from tachiai_lab.playtest.measure import Measure, Question
from tachiai_lab.playtest.measures import measure_of
from tachiai_lab.playtest.plain_measure import PlainMeasure
from tachiai_shared.games import Json
from tachiai_shared.games.errors import GameError
from tachiai_shared.games.registry import GAMES
from tachiai_shared.house import HOUSE_BOTS
from tachiai_shared.report.charts import Tick
from tachiai_shared.report.words import MarkupWords
from tachiai_shared.words import Words, words_for

_FOLDERS: Final = ("report", "duel", "league", "playtest", "balance")
#: A game's own words may add to or replace the entries whose keys begin so.
_GAME_KEYS: Final = ("metric.", "goal.", "questions.", "cards.", "moment.", "balance.groups.")
_ARROWS: Final = {"above": "▲ ", "below": "▼ ", "unclear": ""}


class Wording(MarkupWords):
    """Where the game has no words for something, or is not installed, plain ones stand in."""

    def __init__(self, lang: str, game: str | None) -> None:
        super().__init__(lang, *(f"tachiai_lab.{folder}" for folder in _FOLDERS))
        #: The game's words for its cards and rulesets.
        self.game = Words(lang)
        self._measure: type[Measure] = PlainMeasure
        if game is not None and game in GAMES:
            # A run's figures are worth showing plainly, even if one of these parts is broken.
            with suppress(GameError):
                self._measure = measure_of(game)
            with suppress(GameError):
                self.game = words_for(game, lang)
        own = self.game.entries
        self.plain.entries |= {key: own[key] for key in own if key.startswith(_GAME_KEYS)}

    def figure(self, metric: str, value: float | None, exact: bool = False) -> str:
        """Writes a metric's value as one would say it, or with the extra digit of a table."""
        if value is None:
            return "–"
        if self._measure.is_in_points(metric):
            return self.number(100 * value, int(exact), "+")
        if self._measure.is_percentage(metric):
            return self.percent(value, 1 if exact else None)
        return self.number(
            value, exact + (abs(value) < 20), "+" if metric in self._measure.SIGNED else ""
        )

    def arrow(self, metric: str, found: Json) -> str:
        """Returns an arrow if the figure clearly differs from the first ruleset's."""
        way = found.get("direction") or self._measure.direction(metric, found["change_interval"])
        return _ARROWS[way]

    def marked(self, metric: str, found: Json) -> str:
        return self.arrow(metric, found) + self.figure(metric, found["value"])

    def span(self, metric: str, interval: Sequence[float]) -> Markup:
        low, high = (self.figure(metric, end, exact=True) for end in interval)
        return self("span", low=low, high=high)

    def ranged(self, metric: str, found: Json) -> Markup:
        """Writes an estimate as one would say it, with its interval if it has one."""
        figure = self.text(self.figure(metric, found["value"]))
        if not found["interval"]:
            return figure
        low, high = (self.figure(metric, end) for end in found["interval"])
        return Markup("{} ({})").format(figure, self("span", low=low, high=high))

    def difference(self, metric: str, change: float) -> str:
        """Writes a change. One between two shares is in percentage points."""
        if self._measure.is_percentage(metric):
            return self.number(100 * change, 1, "+")
        return self.number(change, 2, "+")

    def change(self, metric: str, change: float) -> str:
        """Writes a change with its unit."""
        unit = f"\u00a0{self.plain('points')}" if self._measure.is_percentage(metric) else ""
        return self.difference(metric, change) + unit

    def ticks(self, metric: str) -> Tick:
        def tick(value: float) -> str:
            if not self._measure.is_percentage(metric):
                return self.formatted(value, "z,g")
            shown = self.formatted(100 * value, "zg")
            if self._measure.is_in_points(metric):
                return shown
            return f"{shown}%" if 0 <= value <= 1 else ""

        return tick

    def metric(self, name: str) -> str:
        return self.plain.get(f"metric.{name}", name.replace("_", " ").capitalize())

    def meaning(self, metric: str) -> str:
        return self.plain.get(f"metric.{metric}.about", "")

    def asked(self, question: Question, key: str, **blanks: object) -> Markup:
        """Returns one of the question's sentences, or else the one that fits any question."""
        metric, mark = question.metric, question.mark
        blanks |= {"metric": self.metric(metric), "mark": self.figure(metric, mark)}
        # With more than two sides, a fair share of the wins is no even chance.
        for variant in ("uneven.", "") if mark != 0.5 else ("",):
            with suppress(KeyError):
                return self(f"questions.{metric}.{variant}{key}", **blanks)
        is_grade = any(key == grade for _, grade in question.grades)
        return self(f"question.{'above' if is_grade else key}", **blanks)

    def metrics(self, names: Iterable[str]) -> list[str]:
        """Sorts metrics for a table, in the order of their words. Those without any come last."""
        places = {key: place for place, key in enumerate(self.plain.entries)}
        return sorted(names, key=lambda name: places.get(f"metric.{name}", len(places)))

    def goal(self, goal: Json) -> Markup:
        way = "above" if goal["sign"] > 0 else "below"
        if not goal["factor"]:
            key, value = way, self.figure(goal["metric"], goal["offset"], exact=True)
        elif goal["factor"] == 1:
            key, value = f"{way}.{'keeps' if goal['keeps'] else 'now'}", ""
        else:
            key, value = f"{way}.times", self.number(goal["factor"], 2)
        return self(f"goal.{key}", metric=self.metric(goal["metric"]), value=value)

    def bot_name(self, bot: str) -> Markup:
        """Returns a house bot's name as the web page has it. Any other keeps its own."""
        return self(f"bot.{bot}") if bot in HOUSE_BOTS else self.name(bot)

    def bot(self, bot: str) -> Markup:
        """Returns a bot's name, with how it plays if it is a house bot."""
        return self(f"bot.{bot}.described") if bot in HOUSE_BOTS else self.name(bot)

    def players(self, entry: Json) -> Markup:
        """Says who played the games of an entry of a playtest's `results`."""
        return self.bot_name(entry["bot"]) if entry["bot"] else self(f"real.{entry['players']}")

    def some(self, named: list[Markup], most: int) -> Markup:
        """Lists about that many, and counts the rest."""
        if len(named) > most + 1:
            named = [*named[:most], self("cards.more", count=len(named) - most)]
        return self.listed(named)

    def ruleset(self, name: str) -> Markup:
        return self.name(self.ruleset_title(name))

    def ruleset_title(self, name: str) -> str:
        return self.game.ruleset_title(name).strip()

    def card(self, card: Json) -> Markup:
        return self.name(self.game.card_name(card["name"]))
