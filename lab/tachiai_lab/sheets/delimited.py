"""CSV, with whichever separator the saving program's country uses."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable
from io import StringIO
from itertools import islice
from typing import Final

from tachiai_lab.sheets.errors import Fault, Faults, Finding, TooMuch
from tachiai_lab.sheets.grid import Grid, Row, grid_of

MAX_LINES: Final = 5000
MAX_SEPARATORS: Final = 50_000
#: The header is among this many first lines that have words.
_HEAD: Final = 30
_SEPARATORS: Final = ",;\t|"


def read_csv(text: str, is_header: Callable[[Row], bool]) -> Grid:
    """The cells, split by the separator that gives a header; none if no separator does."""
    # Excel takes a first line `sep=;` as a hint, and does not count it as a row.
    text = re.sub(r'\A"?sep=."?[,;\t]*(\r\n?|\n)', "", text, flags=re.IGNORECASE)
    text = _without_empty_end(text)
    if max(text.count("\n"), text.count("\r")) > MAX_LINES or (
        sum(text.count(separator) for separator in _SEPARATORS) > MAX_SEPARATORS
    ):
        raise TooMuch
    lines = list(StringIO(text, newline=""))
    for candidate in (lines, _unwrapped(lines)):
        worded = (at for at, line in enumerate(candidate) if line.strip(_SEPARATORS + '\r\n "'))
        head = {at: candidate[at][:1000] for at in islice(worded, _HEAD)}
        for separator in _SEPARATORS:
            for number, line in head.items():
                if separator in line and is_header(dict(enumerate(_split(line, separator)))):
                    return _grid(candidate, separator, number)
    return {}


def _without_empty_end(text: str) -> str:
    """Formatting can leave thousands of empty rows after the last card."""
    last = len(text.rstrip(_SEPARATORS + "\r\n "))
    return text[:last] + re.split(r"[\r\n]", text[last:], maxsplit=1)[0]


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))[:100]


def _unwrapped(lines: list[str]) -> list[str]:
    """Opened with the wrong separator and saved again, each line is one quoted cell."""
    bare = (line.rstrip("\r\n,;\t") for line in lines)
    return [
        line[1:-1].replace('""', '"') if line[:1] == line[-1:] == '"' else line for line in bare
    ]


def _grid(lines: list[str], separator: str, header_line: int) -> Grid:
    rows = _rows(lines[:header_line], separator)
    header = len(rows)
    rows += _rows(lines[header_line:], separator)
    grid, faults = grid_of(rows), Faults()
    widths = Counter(len(rows[number - 1]) for number in grid if number > header)
    usual = max(len(rows[header]), widths.most_common(1)[0][0])
    for number, row in grid.items():
        if number <= header:
            continue
        if any("\n" in text and _swallows(text, separator, usual) for text in row.values()):
            faults.add(Finding(Fault("open_quote"), row=number))
        elif separator == "," and len(rows[number - 1]) > usual:
            # A bare comma, as in `2,0` or `red, blue`, has moved the cells after it.
            faults.add(Finding(Fault("long_row"), row=number))
    faults.raise_any()
    return grid


def _rows(lines: Iterable[str], separator: str) -> list[list[str]]:
    try:
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error:
        raise TooMuch from None


def _swallows(cell: str, separator: str, width: int) -> bool:
    """Whether a cell of several lines holds whole rows, as after a quote that is never closed."""
    return any(line.count(separator) >= max(width - 1, 3) for line in cell.split("\n")[1:])
