"""Faults in a sheet, each with its place, in the designer's language."""

from dataclasses import dataclass
from typing import Final

from tachiai_shared.games import InvalidInput
from tachiai_shared.sheets.messages import MESSAGES

MAX_ERRORS: Final = 20


class SheetErrors(InvalidInput):
    """All that is wrong with a sheet. Each field is `rows.7.copies`, `rows.7` or `file`."""

    def __init__(self, errors: list[InvalidInput]) -> None:
        super().__init__(errors[0].field, errors[0].message)
        self.errors = errors[:MAX_ERRORS]

    def __str__(self) -> str:
        return "\n".join(error.message for error in self.errors)


class Fault(Exception):
    """One of `MESSAGES`, not yet in any language. Raised alone, it is about the whole file."""

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.values = values

    def text(self, lang: str) -> str:
        english, italian = MESSAGES[self.key]
        return (italian if lang == "it" else english).format(**self.values)


@dataclass(frozen=True)
class Column:
    #: From 0; None for a column that the sheet lacks.
    index: int | None
    #: As the sheet has it.
    heading: str
    #: What it holds, as an English heading.
    key: str | None = None


class Faults:
    """Gathers a sheet's faults, so that the designer sees them all at once."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self._found: dict[str, tuple[int, InvalidInput]] = {}

    def add(self, fault: Fault, row: int, column: Column | None = None) -> None:
        field, place = f"rows.{row}", Fault("row", row=row)
        if column is not None:
            letter = "" if column.index is None else column_letter(column.index)
            label = f"{letter} ({column.heading})" if letter and column.heading else None
            field += f".{column.key or letter}"
            place = Fault("cell", row=row, column=label or letter or column.heading)
        error = InvalidInput(field, f"{place.text(self.lang)}: {fault.text(self.lang)}")
        self._found.setdefault(field, (row, error))
        if len(self._found) >= MAX_ERRORS:
            self.raise_any()

    def raise_any(self) -> None:
        if self._found:
            in_order = sorted(self._found.values(), key=lambda found: found[0])
            raise SheetErrors([error for _, error in in_order])


def column_letter(index: int) -> str:
    before, last = divmod(index, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)
