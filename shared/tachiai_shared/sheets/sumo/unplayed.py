"""Warnings for all that a workbook holds and the game does not play."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Final

from tachiai_shared.games import Json
from tachiai_shared.games.reading import shown
from tachiai_shared.sheets.errors import Column, Fault, Finding
from tachiai_shared.sheets.grid import Grid, Tab
from tachiai_shared.sheets.sumo.cards import Card
from tachiai_shared.sheets.sumo.cells import is_number
from tachiai_shared.sheets.sumo.header import Header
from tachiai_shared.sheets.sumo.words import OPTIONS, is_notes

#: A message names this many cards or runs of rows. Its JSON has them all.
_MOST_NAMED: Final = 20


def unplayed_tabs(tabs: Iterable[Tab]) -> list[Finding]:
    filled = (tab for tab in tabs if not is_notes(tab.name) and tab.head is not None)
    return [Finding(Fault("unplayed_tab"), tab.name) for tab in filled]


def unplayed_titles(grid: Grid, header: Header, tab: str | None) -> list[Finding]:
    """Rows above the header that look like a setting and its value, not like a title."""
    return [
        Finding(Fault("unplayed_row"), tab, number)
        for number, row in grid.items()
        if number < header.number
        and len(row) > 1
        and any(is_number(text) or OPTIONS.find(text) for text in row.values())
        and not is_notes(next(iter(row.values())))
    ]


def unplayed_columns(header: Header, cards: list[Card], tab: str | None) -> list[Finding]:
    """Each names first the cards that have text in the column, and no effect without it."""
    blank = [card for card in cards if _does_nothing(card.entry)]
    return [
        _unplayed(column, cells, header, blank, tab) for column, cells in header.unplayed.items()
    ]


def _unplayed(
    column: Column, cells: dict[int, str], header: Header, blank: list[Card], tab: str | None
) -> Finding:
    left = [card for card in blank if any(row.number in cells for row in card.rows)]
    names = list(dict.fromkeys(card.entry["name"] for card in left))
    may_count = "copies" not in header.columns and all(map(is_number, cells.values()))
    fault = Fault(
        "unplayed_column",
        cards=Fault("left_blank", names=_some(map(shown, names))).text if names else "",
        rows=_some(_runs(cells)),
        advice=Fault("if_a_count" if may_count else "if_effects").text,
    )
    return Finding(fault, tab, header.number, column, {"rows": list(cells), "cards": names})


def _does_nothing(entry: Json) -> bool:
    effect = entry["effect"]
    return not (any(effect.values()) or "withdraw" in effect or entry.get("clauses"))


def _runs(numbers: Iterable[int]) -> Iterable[str]:
    """Consecutive numbers as one range."""
    for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in run)
        yield f"{first}–{rest[-1]}" if rest else str(first)


def _some(items: Iterable[str]) -> str | Callable[[str], str]:
    every = list(items)
    named, more = ", ".join(every[:_MOST_NAMED]), len(every) - _MOST_NAMED
    return Fault("and_more", items=named, count=more).text if more > 0 else named
