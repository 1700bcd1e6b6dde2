"""A tab's rows, each a card, a further clause of one, or an option."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, Final

from tachiai_lab.sheets.errors import Column, Fault, Faults, Finding
from tachiai_lab.sheets.grid import Row
from tachiai_shared.games import Json
from tachiai_sumo.rules.ruleset_fields import HAND_SIZES, PARTS
from tachiai_sumo.sheets.cells import DASHES, is_blank, is_number, read_cell, says_nothing
from tachiai_sumo.sheets.header import Header
from tachiai_sumo.sheets.tabs import CardTab
from tachiai_sumo.sheets.vocabulary import FLAGS, HEADINGS, KINDS, OPTIONS, is_notes, is_total

#: The kinds of row that fill each column.
TAKERS: Final = {
    "colours": ("move",),
    "copies": ("move", "stratagem", "preparation", "judge"),
    "impetus": ("move",),
    "on": ("move",),
    "if": ("move", "stratagem", "preparation"),
    **PARTS,
    "value": ("option",),
}


@dataclass
class SheetRow:
    #: None when it is the only tab of cards.
    tab: str | None
    number: int
    #: The filled cells, by their columns' English headings.
    cells: dict[str, str]
    header: Header
    faults: Faults

    @cached_property
    def kind(self) -> str | None:
        return KINDS.find(self.cells.get("kind", ""))

    @property
    def is_conditional(self) -> bool:
        return "on" in self.cells or "if" in self.cells

    @cached_property
    def values(self) -> Json:
        """What its cells hold, but for those that are not for its kind."""
        keys = [key for key in self.cells if self.kind in TAKERS.get(key, ())]
        return {key: self.read(key) for key in ("name", *keys)}

    def is_remark(self) -> bool:
        """Whether it is empty but for notes and unticked boxes, or a comment, or a total."""
        label = self.cells.get("kind") or self.cells.get("name", "")
        said = {key for key, text in self.cells.items() if key == "name" or not says_nothing(text)}
        if said <= {"copies"} or self.cells.get("kind", "").startswith("#"):
            return True
        return is_total(label) and not {"kind", "name"} <= self.cells.keys()

    def has_numbers(self) -> bool:
        return any(is_number(self.cells.get(key, "")) for key in ("copies", "impetus"))

    def finding(self, fault: Fault, key: str) -> Finding:
        column = self.header.columns.get(key, Column(None, "", key))
        return Finding(fault, self.tab, self.number, column)

    def refuse(self, key: str, fault: Fault) -> None:
        self.faults.add(self.finding(fault, key))

    def read(self, key: str, reader: str | None = None) -> Any:
        """The cell's value; None once its fault is noted."""
        if key not in self.cells:
            self.require(key)
            return None
        try:
            return read_cell(reader or key, self.cells[key])
        except Fault as fault:
            self.refuse(key, fault)
            return None

    def require(self, key: str) -> None:
        if key not in self.header.columns:
            missing = "missing_column" if self.tab is None else "missing_column_in_tab"
            fault = Fault(missing, heading=HEADINGS.listing([key]))
            self.faults.add(Finding(fault, self.tab, self.header.number, Column(None, "", key)))
        elif key not in self.cells:
            self.refuse(key, Fault("required"))

    def misplaced(self) -> list[str]:
        """The filled columns that are not for this kind of row."""
        return [key for key in self.cells if key in TAKERS and self.kind not in TAKERS[key]]

    def require_nothing_misplaced(self) -> None:
        for key in self.misplaced():
            if not says_nothing(self.cells[key]):
                self.refuse(key, Fault("wrong_kind", kinds=KINDS.listing(TAKERS[key])))

    def option(self) -> tuple[str | None, object]:
        name = self.read("name", "option")
        return name, name and self.read("value", "sizes" if name in HAND_SIZES else name)


def read_rows(cards: CardTab, tab: str | None, faults: Faults) -> list[SheetRow]:
    """The rows of cards and options, each with its kind. `tab` is how errors name the tab."""
    grid, header = cards.tab.grid, cards.header
    rows: list[SheetRow] = []
    kinds: dict[str, str] = {}
    section = cards.kind
    for number, cells in grid.items():
        row = SheetRow(tab, number, _filled(cells, header), header, faults)
        said = [text for at, text in cells.items() if not is_blank({at: text})]
        if number < header.number:
            if (row.kind or cards.kind) and "name" in row.cells and row.has_numbers():
                faults.add(Finding(Fault("above_header", header=header.number), tab, number))
            elif _is_option(cells):
                faults.add(Finding(Fault("option_above_header"), tab, number))
        elif len(said) == 1 and not cards.kind and (title := KINDS.find(*said)):
            section = title
        elif cells != grid[header.number] and not row.is_remark():
            if rows and row.is_conditional:
                _continue_card(row, rows[-1], kinds)
            if section:
                row.cells.setdefault("kind", section)
            if row.read("kind"):
                rows.append(row)
                kinds[row.cells.get("name", "").casefold()] = row.cells["kind"]
    return rows


def _is_option(row: Row) -> bool:
    """Returns whether the row holds an option's name with a value after it, and is no note."""
    return not is_notes(next(iter(row.values()))) and any(
        OPTIONS.find(name) and (value[:1].isdecimal() or FLAGS.find(value))
        for name, value in pairwise(row.values())
    )


def _filled(row: Row, header: Header) -> dict[str, str]:
    texts = {key: row[at.index] for key, at in header.columns.items() if at.index in row}
    return {
        key: text
        for key, text in texts.items()
        if (key == "name" or text not in DASHES)
        and not (key in ("on", "if", "ban_colours") and says_nothing(text))
    }


def _continue_card(row: SheetRow, above: SheetRow, kinds: dict[str, str]) -> None:
    """A clause's row may leave out the kind of its card, and its name if it is right below."""
    if "name" in above.cells and "copies" not in row.cells:
        row.cells.setdefault("name", above.cells["name"])
    if kind := kinds.get(row.cells.get("name", "").casefold()):
        row.cells.setdefault("kind", kind)
