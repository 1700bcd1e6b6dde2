"""Looks words up by key. All that it returns is plain text, for the caller to escape."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import ClassVar

from tachiai_shared.games import Json

_BLANK = re.compile(r"\{(\w+)\}")


def filled(text: str, blanks: Mapping[str, object]) -> str:
    return _BLANK.sub(lambda blank: str(blanks[blank[1]]), text)


@cache
def _read(package: str, lang: str) -> Json:
    """Reads a package's entries. English stands in for those that the language lacks."""
    entries: Json = {} if lang == "en" else _read(package, "en")
    file = files(package).joinpath(f"{lang}.json")
    if lang == "en" or file.is_file():
        entries = entries | json.loads(file.read_bytes())
    for key, entry in entries.items():
        forms = [entry.get("one"), entry.get("other")] if isinstance(entry, dict) else [entry]
        if not all(isinstance(form, str) for form in forms):
            raise ValueError(f"{key!r} in {file} must be text, or have texts `one` and `other`.")
    return entries


class Words:
    """The words of some packages in one language. A game with its own cards may extend this.

    An entry is text with `{blanks}`, or `{"one", "other"}`, which the blank `count` chooses from.
    The page reads the same entries. A key with `.about` explains the key without it.
    """

    #: The packages whose `en.json` or `it.json` it reads. A later entry replaces an earlier one.
    SOURCES: ClassVar[tuple[str, ...]] = ("tachiai_shared.words",)

    def __init__(self, lang: str, *sources: str) -> None:
        self.lang = lang
        self.entries: Json = {}
        for package in (*self.SOURCES, *sources):
            self.entries |= _read(package, lang)

    def __call__(self, key: str, /, **blanks: object) -> str:
        return filled(self.entry(key, blanks.get("count")), blanks)

    def entry(self, key: str, count: object = None) -> str:
        """Returns the entry's text for that count, with its blanks still open."""
        entry: str | dict[str, str] = self.entries[key]
        return entry if isinstance(entry, str) else entry["one" if str(count) == "1" else "other"]

    def __contains__(self, key: str) -> bool:
        return key in self.entries

    def get(self, key: str, fallback: str) -> str:
        return self.entry(key) if key in self else fallback

    def listed(self, items: Iterable[str]) -> str:
        *others, last = items
        return self("and", others=", ".join(others), last=last) if others else last

    def ruleset_title(self, name: str) -> str:
        """Returns the title of a name such as `ruleset+variant`. An unknown part stays as it is."""
        return " + ".join(self._part_title(part) for part in name.split("+"))

    def ruleset_about(self, name: str) -> list[str]:
        """Says what each built-in ruleset, variant or setting in the name means."""
        return [about for part in name.split("+") if (about := self._part_about(part))]

    def _part_title(self, part: str) -> str:
        return self.get(self._part_key(part), part)

    def _part_about(self, part: str) -> str:
        return self.get(f"{self._part_key(part)}.about", "")

    def _part_key(self, part: str) -> str:
        # A designer's own name, such as `standard.about`, must not reach other entries.
        keys = () if "." in part else (f"ruleset.{part}", f"variant.{part}")
        return next((key for key in keys if key in self), "")

    def card_name(self, name: str) -> str:
        """Translates a built-in card's name. Any other stays as its designer wrote it."""
        return self.get(f"card.{name}", name)

    def card_text(self, card: Json) -> str:
        """Says all that one entry of a ruleset's card lists does."""
        return ""

    def described(self, ruleset: Json) -> Json:
        """Returns the whole ruleset with each card's `text` in this language."""
        return ruleset

    def rules(self, ruleset: Json) -> list[tuple[str, str]]:
        """Returns the rules that this whole ruleset makes, as headings and their paragraphs."""
        return []

    def differences(self, before: Json, after: Json) -> list[str]:
        """Returns a sentence for each change between two whole rulesets, their names aside."""
        return [] if before == after else [self("change.untold")]
