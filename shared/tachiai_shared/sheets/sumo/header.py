"""Finds the header, and what each column holds. No column that may matter is passed over."""

import re
from difflib import get_close_matches
from itertools import islice
from typing import Final

from tachiai_shared.games.sumo.ruleset_fields import PARTS
from tachiai_shared.sheets.errors import Column, Fault, Faults, column_letter
from tachiai_shared.sheets.grid import Grid, Row
from tachiai_shared.sheets.sumo.words import EFFECTS, FLAGS, HEADINGS, NOTES, fold

MAX_COLUMNS: Final = 100
_MAX_TITLE_ROWS: Final = 30


def is_header(row: Row) -> bool:
    keys = {HEADINGS.find(text) for text in islice(row.values(), MAX_COLUMNS) if text} - {None}
    return len(keys) >= 2 and not keys.isdisjoint(("kind", "name"))


def find_header(grid: Grid) -> int | None:
    return next((at for at in islice(grid, _MAX_TITLE_ROWS) if is_header(grid[at])), None)


def read_header(grid: Grid, header: int, faults: Faults) -> dict[str, Column]:
    """The columns that the sheet has, by their English headings."""
    contents: dict[int, list[str]] = {index: [] for index in grid[header]}
    for number, row in grid.items():
        if number > header and row != grid[header]:
            for index, text in row.items():
                contents.setdefault(index, []).append(text)
    if len(contents) > MAX_COLUMNS:
        raise Fault("too_many_cells")
    columns: dict[str, Column] = {}
    others: list[tuple[Column, list[str]]] = []
    for index, cells in sorted(contents.items()):
        heading = " ".join(grid[header].get(index, "")[:40].split())
        key = None if heading.startswith("#") else HEADINGS.find(heading)
        column = Column(index, heading, key)
        if key is None:
            others.append((column, cells))
        elif key in columns:
            other = column_letter(columns[key].index or 0)
            faults.add(Fault("repeated_column", other=other), header, column)
        else:
            columns[key] = column
    for column, cells in others:
        if cells and (fault := _why_not_notes(column, cells, columns, faults.lang)):
            faults.add(fault, header, column)
    for key in ("kind", "name", "colours", "copies", "impetus"):
        if key not in columns:
            missing = Column(None, HEADINGS.spell(key, faults.lang), key)
            faults.add(Fault("missing_column", heading=missing.heading), header, missing)
    faults.raise_any()
    return columns


def _why_not_notes(
    column: Column, cells: list[str], known: dict[str, Column], lang: str
) -> Fault | None:
    word = fold(column.heading)
    if column.heading.startswith("#") or word.partition(" ")[0] in NOTES:
        return None
    unused = [spelling for spelling, key in HEADINGS.keys.items() if key not in known]
    if near := get_close_matches(word, unused, n=1, cutoff=0.8):
        return Fault("misspelt_column", word=near[0])
    only_effects = word in EFFECTS and known.keys().isdisjoint(PARTS)
    if only_effects or (all(map(_looks_like_data, cells)) and not _counts_rows(cells)):
        return Fault("unknown_column", words=HEADINGS.listed(lang))
    return None


def _looks_like_data(cell: str) -> bool:
    return bool(FLAGS.find(cell) or re.fullmatch(r"[-+−–0-9.,]{1,12}", cell))


def _counts_rows(cells: list[str]) -> bool:
    """Whether the column only numbers the cards."""
    return len(cells) > 3 and any(
        cells == [str(first + step) for step in range(len(cells))] for first in (0, 1)
    )
