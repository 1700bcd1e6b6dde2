"""One row of the sheet, as a card or an option."""

from dataclasses import dataclass
from typing import Any, Final

from tachiai_shared.games import Json
from tachiai_shared.games.sumo.ruleset_fields import PARTS
from tachiai_shared.sheets.errors import Column, Fault, Faults
from tachiai_shared.sheets.grid import Row
from tachiai_shared.sheets.sumo.cells import read_cell, says_nothing
from tachiai_shared.sheets.sumo.words import HEADINGS, KINDS, TOTALS, fold

#: The kinds of row that fill each column.
TAKERS: Final = {
    "colours": ("move",),
    "copies": ("move", "stratagem", "preparation", "judge"),
    "impetus": ("move",),
    **PARTS,
    "value": ("option",),
}
_DASHES: Final = ("-", "–", "—")


@dataclass
class SheetRow:
    number: int
    #: The filled cells, by their columns' English headings.
    cells: dict[str, str]
    columns: dict[str, Column]
    faults: Faults

    @classmethod
    def of(cls, number: int, row: Row, columns: dict[str, Column], faults: Faults) -> "SheetRow":
        texts = {key: row[at.index] for key, at in columns.items() if at.index in row}
        cells = {key: text for key, text in texts.items() if key == "name" or text not in _DASHES}
        return cls(number, cells, columns, faults)

    @property
    def kind(self) -> str | None:
        return KINDS.find(self.cells.get("kind", ""))

    def is_remark(self) -> bool:
        """Whether it is empty but for notes, or a comment, or a line of totals."""
        label = self.cells.get("kind") or self.cells.get("name", "")
        is_total = fold(label) in TOTALS and not {"kind", "name"} <= self.cells.keys()
        return not self.cells or is_total or self.cells.get("kind", "").startswith("#")

    def refuse(self, key: str, fault: Fault) -> None:
        absent = Column(None, HEADINGS.spell(key, self.faults.lang), key)
        self.faults.add(fault, self.number, self.columns.get(key, absent))

    def read(self, key: str, reader: str | None = None) -> Any:
        """The cell's value; None once its fault is noted."""
        try:
            if key not in self.cells:
                raise Fault("required")
            return read_cell(reader or key, self.cells[key], self.faults.lang)
        except Fault as fault:
            self.refuse(key, fault)
            return None

    def misplaced(self) -> list[str]:
        """The filled columns that are not for this kind of row."""
        return [key for key in self.cells if key in TAKERS and self.kind not in TAKERS[key]]

    def require_nothing_misplaced(self) -> None:
        for key in self.misplaced():
            if not says_nothing(self.cells[key]):
                kinds = ", ".join(KINDS.spell(kind, self.faults.lang) for kind in TAKERS[key])
                self.refuse(key, Fault("wrong_kind", kinds=kinds))

    def option(self) -> tuple[str | None, object]:
        name = self.read("name", "option")
        return name, name and self.read(
            "value", "sizes" if name in ("deal", "hand_limit") else name
        )

    def card(self, padded: set[str]) -> Json:
        """In the `padded` columns, a 0 or a no stands for an empty cell."""
        card: Json = {"name": self.read("name")}
        if self.kind == "move":
            card |= {key: self.read(key) for key in ("colours", "copies", "impetus")}
        else:
            card |= {"kind": self.kind, "copies": self.read("copies")}
        given = [part for part in PARTS if part in self.cells and self.kind in PARTS[part]]
        parts = [part for part in given if not (part in padded and says_nothing(self.cells[part]))]
        if "withdraw" in given and not parts:
            self.refuse("withdraw", Fault("unclear_withdraw"))
        return card | {"effect": {part: self.read(part) for part in parts}}
