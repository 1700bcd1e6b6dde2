"""A table as an Excel workbook, with drop-down lists and a tab of instructions."""

import re
from io import BytesIO
from typing import Final

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from tachiai_lab.sheets.errors import column_letter
from tachiai_lab.sheets.grid import DropDown, Table, from_text
from tachiai_shared.words import Words

#: Drop-down lists reach this far below the table.
_SPARE_ROWS: Final = 500
_TERM_WIDTH: Final = 28
_EXPLANATION_WIDTH: Final = 100


def write_xlsx(
    table: Table, drop_downs: list[DropDown], instructions: Table, words: Words
) -> bytes:
    """A row of the instructions is a title alone, or a term and its explanation."""
    workbook = Workbook()
    cards = workbook.worksheets[0]
    cards.title = words("cards_tab")
    _write_cards(cards, table, drop_downs)
    _write_instructions(workbook.create_sheet(words("instructions_tab")), instructions)
    file = BytesIO()
    workbook.save(file)
    return file.getvalue()


def _write_cards(sheet: Worksheet, table: Table, drop_downs: list[DropDown]) -> None:
    _fill(sheet, table)
    sheet.freeze_panes = "C2"
    for index, cells in enumerate(zip(*table, strict=True)):
        offered = [value for it in drop_downs if it.column == index for value in it.values]
        widest = max(len(str(value or "")) for value in (*cells, *offered))
        sheet.column_dimensions[column_letter(index)].width = min(widest, 40) + 3
        sheet.cell(1, index + 1).font = Font(bold=True)
    for it in drop_downs:
        rule = DataValidation(
            type="list",
            formula1=f'"{",".join(it.values)}"',
            allow_blank=True,
            showErrorMessage=not it.takes_others,
        )
        letter = column_letter(it.column)
        rule.add(f"{letter}{it.row or 2}:{letter}{it.row or len(table) + _SPARE_ROWS}")
        sheet.add_data_validation(rule)


def _write_instructions(sheet: Worksheet, rows: Table) -> None:
    _fill(sheet, rows)
    sheet.column_dimensions["A"].width = _TERM_WIDTH
    sheet.column_dimensions["B"].width = _EXPLANATION_WIDTH
    wrapped = Alignment(wrap_text=True, vertical="top")
    for number, row in enumerate(rows, 1):
        if len(row) == 1:
            sheet.cell(number, 1).font = Font(bold=True, size=13)
        elif row:
            sheet.cell(number, 1).alignment = sheet.cell(number, 2).alignment = wrapped


def _fill(sheet: Worksheet, table: Table) -> None:
    for number, row in enumerate(table, 1):
        for column, value in enumerate(row, 1):
            if value is not None:
                cell = sheet.cell(number, column, _stored(value))
                if isinstance(value, str):
                    # Text now, and still text once the designer has edited the cell.
                    cell.data_type = "s"
                    if cell.value != value:
                        cell.quotePrefix = True


def _stored(value: str | int) -> str | int:
    """A workbook marks text as text, so it needs an apostrophe only before another one."""
    if isinstance(value, int):
        return value
    text = value if value.startswith("''") else from_text(value)
    # Excel reads _x0041_ as the letter A.
    return re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text)
