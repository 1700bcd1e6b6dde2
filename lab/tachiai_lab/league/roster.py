"""A roster: a sheet that gives each bot of a league a name. Its bots are other people's."""

import unicodedata
from collections.abc import Iterator
from os.path import lexists
from pathlib import Path
from typing import Final

from confusable_homoglyphs import confusables

from tachiai_lab.league.entrants import Entrant
from tachiai_lab.sandbox.sources import SANDBOX
from tachiai_lab.sheets.errors import Fault, TooMuch, sheet_words, worded_errors
from tachiai_lab.sheets.files import read_tabs
from tachiai_lab.sheets.grid import Grid, Row, from_text
from tachiai_shared.games import InvalidInput
from tachiai_shared.games.reading import shown
from tachiai_shared.house import HOUSE_BOTS
from tachiai_shared.report.words import printable
from tachiai_shared.sheets import SheetErrors

MAX_NAME: Final = 60
_COLUMNS: Final = ("name", "bot")


def read_roster(data: bytes, path: Path) -> list[Entrant]:
    """Raises `InvalidInput` for a bad sheet or name. A row whose bot is bad gets an `error`."""
    entrants: list[Entrant] = []
    rows: dict[str, int] = {}
    for number, name, bot in _rows(_grid(data, str(path)), str(path)):
        place = f"{path}, row {number}"
        entrant = _entrant(_name(name, bot, place), bot, path.expanduser().parent)
        if (first := rows.setdefault(_look(entrant.name), number)) != number:
            raise InvalidInput(place, f"The name {shown(entrant.name)} is in row {first} too.")
        entrants.append(entrant)
    if not entrants:
        raise InvalidInput(str(path), "It lists no bot under its headings.")
    return entrants


def _grid(data: bytes, place: str) -> Grid:
    """Returns the cells of the first tab that has the headings."""
    try:
        with worded_errors(sheet_words()):
            try:
                for tab in read_tabs(data, _is_header):
                    if any(map(_is_header, (tab.head or {}).values())):
                        return tab.grid
            except Fault as fault:
                if isinstance(fault, TooMuch) or fault.key == "too_large":
                    raise InvalidInput(place, "The file holds far more than a roster.") from None
                raise
    except SheetErrors as errors:
        raise InvalidInput(place, str(errors)) from None
    raise InvalidInput(place, 'A roster needs a row with the headings "name" and "bot".')


def _is_header(row: Row) -> bool:
    return set(_COLUMNS) <= set(map(_look, row.values()))


def _rows(grid: Grid, place: str) -> Iterator[tuple[int, str, str]]:
    """Yields the number, the name and the bot of each row that has either."""
    top = next(number for number, row in grid.items() if _is_header(row))
    columns = [[at for at, text in grid[top].items() if _look(text) == it] for it in _COLUMNS]
    for heading, found in zip(_COLUMNS, columns, strict=True):
        if len(found) > 1:
            raise InvalidInput(place, f'Two columns are headed "{heading}". Rename one.')
    for number, row in grid.items():
        name, bot = (from_text(row.get(found[0], "")) for found in columns)
        if number > top and (name or bot) and not _is_header(row):
            yield number, name, bot


def _name(cell: str, bot: str, place: str) -> str:
    """A house bot needs no name, and no other bot may take a house bot's."""
    name, house = printable(" ".join(cell.split())), bot.lower()
    if house in HOUSE_BOTS and _look(name) in ("", house):
        return house
    if not _look(name):
        raise InvalidInput(place, f"The bot {shown(bot)} has no name.")
    if any(_passes_for(_look(name), it) for it in HOUSE_BOTS):
        raise InvalidInput(place, f"{shown(name)} is a house bot's name. Choose another.")
    if len(name) > MAX_NAME:
        raise InvalidInput(place, f"A name has at most {MAX_NAME} characters.")
    return unicodedata.normalize("NFC", name)


def _entrant(name: str, bot: str, folder: Path) -> Entrant:
    if bot.lower() in HOUSE_BOTS:
        return Entrant(name, bot.lower(), on_roster=True)
    # A roster that was written on Windows has backslashes.
    path = bot.removeprefix(SANDBOX).removesuffix(":choose").replace("\\", "/")
    file = folder / (Path.home() / path[2:] if path.startswith("~/") else path)
    error = None
    if not path:
        error = "Its row names no bot."
    elif ":" in path and not lexists(file):
        error = f"A roster takes only house bots, files and folders, not {shown(bot)}."
    return Entrant(name, f"{SANDBOX}{file.absolute()}", on_roster=True, error=error)


def _passes_for(name: str, house: str) -> bool:
    """Returns whether each letter is the house bot's, or looks like it."""

    def forms(letter: str) -> set[str]:
        found = confusables.is_confusable(letter, greedy=True) or ()
        return {letter, *(form["c"] for it in found for form in it["homoglyphs"])}

    return len(name) == len(house) and all(b in forms(a) for a, b in zip(name, house, strict=True))


def _look(name: str) -> str:
    """Returns the same text for names that differ only in case, width, spaces or unseen marks."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return " ".join("".join(it for it in folded if unicodedata.category(it) != "Cf").split())
