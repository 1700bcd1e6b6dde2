"""The words of a sheet, in any language and letter case, with or without accents.

In `en.json` and `it.json`, an entry of a vocabulary or of `words` lists spellings, with commas.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Final

from tachiai_lab.sheets.errors import sheet_words
from tachiai_shared.words import Words, words_for

WORDS: Final = sheet_words("tachiai_sumo.sheets")


def fold(text: str) -> str:
    """Returns the text without case, accents, punctuation, or a remark in brackets."""
    return _folded(text[:60])


@lru_cache(maxsize=1024)
def _folded(text: str) -> str:
    bare = unicodedata.normalize("NFKD", text.partition("(")[0].casefold())
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", bare)))


class Vocabulary:
    """The keys that a cell may name, from the entries `GROUP.KEY`.

    The word that the page and the reports have for a key is one of its spellings, and the first.
    """

    def __init__(self, *groups: str) -> None:
        #: The key of each folded spelling.
        self.keys: dict[str, str] = {}
        self._written: dict[str, dict[str, str]] = {}
        for lang, words in WORDS.items():
            for entry in words.entries:
                group, _, key = entry.partition(".")
                if key and group in groups:
                    on_page = words_for("sumo", lang).get(entry, "").lower()
                    spellings = [*filter(None, [on_page, *words(entry).split(", ")])]
                    self.keys |= dict.fromkeys(map(fold, spellings), key)
                    self._written.setdefault(key, {"en": key}).setdefault(lang, spellings[0])

    def __iter__(self) -> Iterator[str]:
        return iter(self._written)

    def find(self, text: str) -> str | None:
        return self.keys.get(fold(text))

    def spell(self, key: str, lang: str) -> str:
        """Returns the spelling that a written sheet has: in English, the key itself."""
        return self._written[key][lang]

    def listing(self, keys: Iterable[str] | None = None) -> Callable[[Words], str]:
        """Returns these keys, or all, as a value for a `Fault`."""
        chosen = list(keys or self)
        return lambda words: ", ".join(self.spell(key, words.lang) for key in chosen)


def _any_language(name: str) -> frozenset[str]:
    lists = (words(f"words.{name}").split(", ") for words in WORDS.values())
    return frozenset(fold(word) for each in lists for word in each)


#: These have the first claim on a column, before the looser spellings of `HEADINGS`.
BASIC_HEADINGS: Final = Vocabulary("basic")
HEADINGS: Final = Vocabulary("basic", "loose")
KINDS: Final = Vocabulary("kind")
COLOURS: Final = Vocabulary("colour")
TRIGGERS: Final = Vocabulary("on")
CONDITIONS: Final = Vocabulary("if")
OPTIONS: Final = Vocabulary("option")
FLAGS: Final = Vocabulary("flag")
#: The cells that hold one word of a few.
CHOICES: Final = {"kind": KINDS, "option": OPTIONS, "on": TRIGGERS, "if": CONDITIONS}

#: These may head the copies, or the cards' serial numbers.
NUMBER_WORDS: Final = _any_language("number")
FLAVOUR_WORDS: Final = _any_language("flavour")
TRANSLATED_WORDS: Final = _any_language("translated")
#: A heading with one of these promises that the card does what the cell says.
EFFECT_WORDS: Final = _any_language("effect")
#: A heading with one of these is about the card's picture, whatever else it says.
ART_WORDS: Final = _any_language("art")
#: People write these where a card has no effect.
NO_EFFECT: Final = _any_language("no_effect")
_NOTES: Final = _any_language("notes")
_TOTALS: Final = _any_language("total")
_TOTALLED: Final = _any_language("totalled")
#: A tab with one of these in its name is about the cards, even if it lists them.
RESULTS: Final = _any_language("results") | _TOTALS


def words_in(title: str) -> set[str]:
    """Returns the folded words of a heading or a tab's name, those in brackets too."""
    return set(fold(title.replace("(", " ")).split())


def is_notes(title: str) -> bool:
    """Returns whether a column's heading or a tab's name marks it as the designer's notes."""
    return title.startswith("#") or not _NOTES.isdisjoint(words_in(title))


def is_total(label: str) -> bool:
    """Returns true for "Total" and "Totale mosse", and false for a card named "Total war"."""
    words = set(fold(label).split())
    others = words - _TOTALS
    return others != words and all(word in _TOTALLED or KINDS.find(word) for word in others)
