"""Sentences and numbers in one language, as HTML. Whatever fills a blank is escaped."""

import unicodedata
from collections.abc import Iterable
from typing import Final

from markupsafe import Markup, escape

from tachiai_shared.words.lookup import Words, filled

#: Beside control characters: those that reorder the rest of a line, and two that XML refuses.
_UNPRINTABLE: Final = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufffe\uffff"


class MarkupWords:
    def __init__(self, lang: str, *packages: str) -> None:
        self.lang = lang
        #: The same entries as text.
        self.plain = Words(lang, "tachiai_shared.report", *packages)

    def __call__(self, key: str, /, **blanks: object) -> Markup:
        sentence = escape(self.plain.entry(key, blanks.get("count")))
        return Markup(filled(sentence, {name: escape(value) for name, value in blanks.items()}))

    def formatted(self, value: float, form: str) -> str:
        """Formats as `format` does, with this language's marks."""
        marks = {",": self.plain("thousands"), ".": self.plain("decimal"), "-": "−"}
        return format(value, form).translate(str.maketrans(marks))

    def number(self, value: float, places: int = 0, sign: str = "") -> str:
        return self.formatted(value, f"{sign}z,.{places}f")

    def percent(self, share: float, places: int | None = None) -> str:
        if places is None:
            places = 0 if 0.1 <= share <= 0.99 or share in (0, 1) else 1
        return self.number(100 * share, places) + "%"

    def listed(self, items: Iterable[Markup]) -> Markup:
        *others, last = items
        return self("and", others=Markup(", ").join(others), last=last) if others else last

    @staticmethod
    def text(text: str) -> Markup:
        return escape(printable(text))

    @staticmethod
    def name(name: str) -> Markup:
        """Isolates a name, so that a right-to-left script leaves its sentence in order."""
        return Markup("<bdi>{}</bdi>").format(printable(name))


def printable(text: str) -> str:
    """Returns the text without control characters, which a terminal obeys and XML refuses."""
    return "".join(
        "\ufffd" if unicodedata.category(mark) in ("Cc", "Cs") or mark in _UNPRINTABLE else mark
        for mark in text
    )
