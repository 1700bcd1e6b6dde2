"""Sentences and numbers in one language. Whatever fills a sentence's blanks is escaped."""

import tomllib
import unicodedata
from collections.abc import Iterable, Sequence
from functools import reduce
from importlib.resources import files
from operator import getitem

from markupsafe import Markup, escape

from tachiai_lab.playtest.measure import direction, is_in_points, is_percentage
from tachiai_shared.games import Json
from tachiai_shared.words import words_for

#: Beside control characters: those that reorder the rest of a line, and two that XML refuses.
UNPRINTABLE = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufffe\uffff"
ARROWS = {"above": "▲ ", "below": "▼ ", "unclear": ""}


class Wording:
    def __init__(self, lang: str) -> None:
        self.lang = lang
        source = files(__package__).joinpath("words", f"{lang}.toml").read_text(encoding="utf-8")
        self._words = tomllib.loads(source)
        #: The words for cards, rulesets and metrics. Sumo's hold every game's metrics too.
        self.shared = words_for("sumo", lang)

    def __call__(self, key: str, **blanks: object) -> Markup:
        return escape(self.plain(key)).format(**blanks)

    def plain(self, key: str) -> str:
        """The entry at a dotted key, as text."""
        return str(reduce(getitem, key.split("."), self._words))

    def keys(self, key: str) -> list[str]:
        return list(reduce(getitem, key.split("."), self._words))

    def number(self, value: float, places: int = 0, sign: str = "") -> str:
        marks = {",": self.plain("thousands"), ".": self.plain("decimal"), "-": "−"}
        return f"{value:{sign}z,.{places}f}".translate(str.maketrans(marks))

    def percent(self, share: float, places: int | None = None) -> str:
        if places is None:
            places = 0 if 0.1 <= share <= 0.99 or share in (0, 1) else 1
        return self.number(100 * share, places) + "%"

    def figure(self, metric: str, value: float | None, exact: bool = False) -> str:
        """A metric's value: as one would say it, or with the extra digit that a table has."""
        if value is None:
            return "–"
        if is_in_points(metric):
            return self.number(100 * value, int(exact), "+")
        if is_percentage(metric):
            return self.percent(value, 1 if exact else None)
        return self.number(value, exact + (abs(value) < 20), "+" if "growth" in metric else "")

    def marked(self, metric: str, found: Json) -> str:
        """The figure, after an arrow if it clearly differs from the first ruleset's."""
        return ARROWS[direction(metric, found["change_interval"])] + self.figure(
            metric, found["value"]
        )

    def span(self, metric: str, interval: Sequence[float]) -> Markup:
        low, high = (self.figure(metric, end, exact=True) for end in interval)
        return self("span", low=low, high=high)

    def difference(self, metric: str, change: float) -> str:
        """Between two shares it is in percentage points."""
        return (
            self.number(100 * change, 1, "+")
            if is_percentage(metric)
            else self.number(change, 2, "+")
        )

    def change(self, metric: str, change: float) -> str:
        """The difference with its unit."""
        unit = f"\u00a0{self.plain('points')}" if is_percentage(metric) else ""
        return self.difference(metric, change) + unit

    def metric(self, name: str, part: str = "") -> Markup:
        """Its name, or with `.about` its meaning."""
        return escape(self.shared(f"metric.{name}{part}"))

    def metrics(self, names: Iterable[str]) -> list[str]:
        """In the order of the tables."""
        order = list(self.shared.entries)
        return sorted(names, key=lambda name: order.index(f"metric.{name}"))

    def ruleset(self, name: str) -> Markup:
        return self.name(self.ruleset_title(name))

    def ruleset_title(self, name: str) -> str:
        return self.shared.ruleset_title(name).strip()

    def card(self, card: Json) -> Markup:
        return self.name(self.shared.card_name(card["name"]))

    @staticmethod
    def text(text: str) -> Markup:
        return escape(printable(text))

    def listed(self, items: Iterable[Markup]) -> Markup:
        *others, last = items
        return self("and", others=Markup(", ").join(others), last=last) if others else last

    @staticmethod
    def name(name: str) -> Markup:
        """Set apart, so that a name in a right-to-left script leaves its sentence in order."""
        return Markup("<bdi>{}</bdi>").format(printable(name))


def printable(text: str) -> str:
    """The text without control characters, which a terminal would obey and XML refuses."""
    return "".join(
        "\ufffd" if unicodedata.category(mark) in ("Cc", "Cs") or mark in UNPRINTABLE else mark
        for mark in text
    )
