"""Errors and warnings about a sheet, each with its place, in the designer's language."""

from dataclasses import dataclass, field
from typing import Final

from tachiai_lab.sheets.messages import MESSAGES
from tachiai_shared.games import Json
from tachiai_shared.games.reading import shown
from tachiai_shared.words import LANGUAGES

MAX_ERRORS: Final = 20


class Fault(Exception):
    """One of `MESSAGES`, not yet in any language. Raised alone, it is about the whole file.

    A value that depends on the language is a function of it.
    """

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.values = values

    def text(self, lang: str) -> str:
        values = {name: it(lang) if callable(it) else it for name, it in self.values.items()}
        english, italian = MESSAGES[self.key]
        return (italian if lang == "it" else english).format(**values)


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

    def text(self, lang: str) -> str:
        parts = [] if self.tab is None else [Fault("tab", tab=shown(self.tab))]
        if self.row is not None:
            parts.append(Fault("row", row=self.row))
        if self.column and self.column.letter:
            heading = f" ({self.column.heading})" if self.column.heading else ""
            parts.append(Fault("column", column=self.column.letter + heading))
        place = ", ".join(part.text(lang) for part in parts)
        return (f"{place[0].upper()}{place[1:]}: " if place else "") + self.fault.text(lang)

    def as_warning(self) -> Json:
        return {
            "code": self.fault.key,
            "tab": self.tab,
            "row": self.row,
            "column": self.column and self.column.letter,
            **self.details,
            "messages": {lang: self.text(lang) for lang in LANGUAGES},
        }


class SheetErrors(Exception):
    """All that is wrong with a sheet, not yet in any language."""

    def __init__(self, findings: list[Finding]) -> None:
        super().__init__()
        self.findings = findings

    def messages(self, lang: str) -> dict[str, str]:
        """By `rows.7.copies`, `rows.7` or `file`; after `tabs.NAME.` if several tabs hold cards."""
        return {finding.path: finding.text(lang) for finding in self.findings}

    def __str__(self) -> str:
        return "\n".join(self.messages("en").values())


class Faults:
    """Gathers a sheet's errors, so that the designer sees them all at once."""

    def __init__(self) -> None:
        self._found: dict[str, Finding] = {}

    def add(self, finding: Finding) -> None:
        self._found.setdefault(finding.path, finding)
        if len(self._found) >= MAX_ERRORS:
            self.raise_any()

    def raise_any(self) -> None:
        if found := list(self._found.values()):
            tabs = [finding.tab for finding in found]
            raise SheetErrors(sorted(found, key=lambda it: (tabs.index(it.tab), it.row or 0)))


def column_letter(index: int) -> str:
    before, last = divmod(index, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)
