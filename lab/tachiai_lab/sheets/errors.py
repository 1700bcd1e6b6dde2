"""Errors and warnings about a sheet, each with its place, in the designer's language."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Final

from tachiai_shared.games import Json
from tachiai_shared.games.reading import shown
from tachiai_shared.sheets import SheetErrors
from tachiai_shared.words import LANGUAGES, Words

MAX_ERRORS: Final = 20
MAX_WARNINGS: Final = 50


def sheet_words(*packages: str) -> dict[str, Words]:
    """Returns, by language, the formats' messages and those in a game's packages."""
    return {lang: Words(lang, "tachiai_lab.sheets", *packages) for lang in LANGUAGES}


class Fault(Exception):
    """A message's key and values, not yet in any language. Raised alone, it is about the file.

    A value that depends on the language is a function of the words.
    """

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.values = values

    def text(self, words: Words) -> str:
        values = {name: it(words) if callable(it) else it for name, it in self.values.items()}
        return words(self.key, **values)


class TooMuch(Fault):
    def __init__(self) -> None:
        super().__init__("too_many_cells")


@dataclass(frozen=True)
class Column:
    #: From 0; None for a column that the sheet lacks.
    index: int | None
    #: As the sheet has it.
    heading: str
    #: What it holds, as an English heading.
    key: str | None = None

    @property
    def letter(self) -> str:
        return "" if self.index is None else column_letter(self.index)


@dataclass(frozen=True)
class Finding:
    """An error or a warning, with its place in the file."""

    fault: Fault
    #: None where there is no need to say it.
    tab: str | None = None
    row: int | None = None
    column: Column | None = None
    #: More fields for a warning's JSON.
    details: Json = field(default_factory=dict)

    @property
    def path(self) -> str:
        if self.row is None:
            return "file"
        tab = "" if self.tab is None else f"tabs.{self.tab}."
        column = f".{self.column.key or self.column.letter}" if self.column else ""
        return f"{tab}rows.{self.row}{column}"

    def text(self, words: Words) -> str:
        parts = [] if self.tab is None else [words("tab", tab=shown(self.tab))]
        if self.row is not None:
            parts.append(words("row", row=self.row))
        if self.column and self.column.letter:
            heading = f" ({self.column.heading})" if self.column.heading else ""
            parts.append(words("column", column=self.column.letter + heading))
        place = ", ".join(parts)
        return (f"{place[0].upper()}{place[1:]}: " if place else "") + self.fault.text(words)


class Faults(Exception):
    """Gathers a sheet's errors and then raises itself, so that the designer sees them together."""

    def __init__(self, *findings: Finding) -> None:
        super().__init__()
        self.found = {finding.path: finding for finding in findings}

    def add(self, finding: Finding) -> None:
        self.found.setdefault(finding.path, finding)
        if len(self.found) >= MAX_ERRORS:
            raise self

    def raise_any(self) -> None:
        if self.found:
            raise self


@contextmanager
def worded_errors(words: dict[str, Words]) -> Iterator[None]:
    """Turns a `Fault` or `Faults` into `SheetErrors`, in order of tab and row."""
    try:
        yield
    except (Fault, Faults) as error:
        found = [Finding(error)] if isinstance(error, Fault) else list(error.found.values())
        tabs = [finding.tab for finding in found]
        found.sort(key=lambda it: (tabs.index(it.tab), it.row or 0))
        messages = {lang: {it.path: it.text(words[lang]) for it in found} for lang in words}
        raise SheetErrors(messages) from None


def as_warnings(findings: list[Finding], words: dict[str, Words]) -> list[Json]:
    """Returns the first findings as `Checked` holds them, and a count of any others."""
    if len(findings) > MAX_WARNINGS:
        more = Fault("more_warnings", count=len(findings) - MAX_WARNINGS + 1)
        findings = [*findings[: MAX_WARNINGS - 1], Finding(more)]
    return [
        {
            "code": it.fault.key,
            "tab": it.tab,
            "row": it.row,
            "column": it.column and it.column.letter,
            **it.details,
            "messages": {lang: it.text(words[lang]) for lang in words},
        }
        for it in findings
    ]


def column_letter(index: int) -> str:
    before, last = divmod(index, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)
