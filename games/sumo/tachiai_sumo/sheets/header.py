"""Finds a tab's header, and what each column holds."""

from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice, pairwise
from typing import Final

from tachiai_lab.sheets.errors import Column, Fault, TooMuch
from tachiai_lab.sheets.grid import Grid, Row, Unreadable
from tachiai_sumo.sheets.cells import is_blank, says_nothing
from tachiai_sumo.sheets.vocabulary import (
    BASIC_HEADINGS,
    FLAVOUR_WORDS,
    HEADINGS,
    KINDS,
    NUMBER_WORDS,
    TRANSLATED_WORDS,
    Vocabulary,
    fold,
    is_notes,
    words_in,
)

MAX_COLUMNS: Final = 100
_MAX_TITLE_ROWS: Final = 30


@dataclass
class Header:
    number: int
    #: The columns that are played, by their English headings.
    columns: dict[str, Column]
    #: The other filled columns, notes aside, each with its cells by row.
    unplayed: dict[Column, dict[int, str]]
    #: The same for the columns of flavour, of which there may be several.
    flavour: dict[Column, dict[int, str]]
    errors: dict[Column, Fault]
    #: The rows whose name is marked as a built-in card's, translated.
    translated: set[int]


def is_header(row: Row, headings: Vocabulary = HEADINGS) -> bool:
    keys = {headings.find(text) for text in islice(row.values(), MAX_COLUMNS) if text} - {None}
    return len(keys) >= 2 and not keys.isdisjoint(("kind", "name"))


def find_header(grid: Grid, kind: str | None) -> int | None:
    """Its row's number. A tab that is named after a `kind` of card needs only a column of names."""
    top = list(islice(grid, _MAX_TITLE_ROWS))
    found = (at for words in (BASIC_HEADINGS, HEADINGS) for at in top if is_header(grid[at], words))
    named = (at for at in top if kind and _has_names(grid[at], kind))
    return next(found, None) or next(named, None)


def read_header(grid: Grid, number: int, kind: str | None) -> Header:
    contents: dict[int, dict[int, str]] = {index: {} for index in grid[number]}
    for at, row in grid.items():
        if at > number and row != grid[number] and not is_blank(row):
            for index, text in row.items():
                contents.setdefault(index, {})[at] = text
    if len(contents) > MAX_COLUMNS:
        raise TooMuch
    others = {
        Column(index, " ".join(grid[number].get(index, "")[:40].split())): cells
        for index, cells in sorted(contents.items())
    }
    header = Header(number, {}, {}, {}, {}, set())
    # A basic heading has the first claim: beside "copies", a column "number" is something else.
    for words in (BASIC_HEADINGS, HEADINGS):
        for column, cells in list(others.items()):
            key = _key_of(column.heading, cells, words, kind)
            if key is None or (key in header.columns and words is not BASIC_HEADINGS):
                continue
            del others[column]
            keyed = Column(column.index, column.heading, key)
            if (first := header.columns.setdefault(key, keyed)) != keyed:
                header.errors[keyed] = Fault("repeated_column", other=first.letter)
    # One letter makes a short heading another word, as "se" and "set" show.
    known = BASIC_HEADINGS.keys | {word: key for word, key in HEADINGS.keys.items() if word[3:]}
    unused = [word for word, key in known.items() if key not in header.columns]
    for column, cells in others.items():
        if not cells or is_notes(column.heading):
            continue
        if isinstance(heading := grid[number].get(column.index or 0), Unreadable):
            header.errors[Column(column.index, "")] = Fault(heading)
        elif fold(column.heading) in TRANSLATED_WORDS:
            header.translated |= {at for at, text in cells.items() if not says_nothing(text)}
        elif words_in(column.heading) & FLAVOUR_WORDS:
            header.flavour[column] = cells
        elif near := get_close_matches(fold(column.heading), [*unused, *FLAVOUR_WORDS], 1, 0.8):
            header.errors[column] = Fault("misspelt_column", word=near[0])
        else:
            header.unplayed[column] = cells
    return header


def _has_names(row: Row, kind: str) -> bool:
    return any(
        HEADINGS.find(text) == "name" or (len(row) > 1 and KINDS.find(text) == kind)
        for text in islice(row.values(), MAX_COLUMNS)
    )


def _key_of(heading: str, cells: dict[int, str], words: Vocabulary, kind: str | None) -> str | None:
    if words is not BASIC_HEADINGS:
        if kind and KINDS.find(heading) == kind:
            return "name"
        if heading == "#" or fold(heading) in NUMBER_WORDS:
            return "copies" if _counts_copies(list(cells.values())) else None
    return None if heading.startswith("#") else words.find(heading)


def _counts_copies(cells: list[str]) -> bool:
    """Whether a column "number" holds counts, and not the cards' serial numbers."""
    if any(isinstance(cell, Unreadable) for cell in cells):
        # There is no telling, and as counts they are refused.
        return True
    if not cells or not all(cell.isdecimal() and len(cell) < 5 for cell in cells):
        return False
    return len(cells) < 3 or any(int(this) >= int(after) for this, after in pairwise(cells))
