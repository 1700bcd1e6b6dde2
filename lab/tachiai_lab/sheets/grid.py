"""What every kind of sheet comes down to: the text of its filled cells."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final, Protocol

from tachiai_lab.sheets.errors import TooMuch

MAX_BYTES: Final = 1024 * 1024
MAX_FILLED_CELLS: Final = 10_000

#: By column, from 0.
Row = dict[int, str]
#: By the row's number as a spreadsheet shows it, in order.
Grid = dict[int, Row]
#: Rows to be written, the headings first.
Table = list[list[str | int | None]]

# What a spreadsheet would run as a formula, after any apostrophes of the text's own.
_FORMULA = re.compile(r"'*[=+\-@\t\r＝＋－＠]")


class Unreadable(str):
    """A cell that does not hold what was typed in it. Its text is the key of the reason."""


@dataclass(frozen=True)
class DropDown:
    """The values that a written workbook offers in a column, or in one row of it."""

    values: list[str]
    column: int
    row: int | None = None
    takes_others: bool = False


class Tab(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def head(self) -> Grid | None:
        """Its first rows, which cost little to read; None if the tab is empty."""

    @property
    def grid(self) -> Grid:
        """All its rows. Only a tab that is read this far counts against the limits."""


@dataclass(frozen=True)
class OnlyTab:
    """All of a file that has no tabs."""

    grid: Grid
    name: str = ""

    @property
    def head(self) -> Grid | None:
        return self.grid or None


def grid_of(rows: Iterable[Iterable[object]]) -> Grid:
    grid: Grid = {}
    filled = 0
    for number, cells in enumerate(rows, 1):
        texts = ((at, tidy(str(cell))) for at, cell in enumerate(cells) if cell not in ("", None))
        if row := {at: text for at, text in texts if text}:
            grid[number] = row
            filled += len(row)
            if filled > MAX_FILLED_CELLS:
                raise TooMuch
    return grid


def tidy(text: str) -> str:
    """Without the spaces around it, seen or unseen, and with plain ones inside."""
    return text.replace("\xa0", " ").replace("\u200b", "").replace("\ufeff", "").strip()


def as_text(text: str) -> str:
    """With the apostrophe that tells a spreadsheet not to run it."""
    return f"'{text}" if _FORMULA.match(text) else text


def from_text(cell: str) -> str:
    """Undoes `as_text`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
