"""A table as an Excel workbook."""

import re
from io import BytesIO

from openpyxl import Workbook
from openpyxl.styles import Font

from tachiai_shared.sheets.errors import column_letter
from tachiai_shared.sheets.grid import Table, from_text


def write_xlsx(table: Table, title: str) -> bytes:
    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title = title
    sheet.freeze_panes = "C2"
    for number, row in enumerate(table, 1):
        for column, value in enumerate(row, 1):
            if value is not None:
                cell = sheet.cell(number, column, _stored(value))
                if isinstance(value, str):
                    # Text now, and still text once the designer has edited the cell.
                    cell.data_type = "s"
                    if cell.value != value:
                        cell.quotePrefix = True
    for index, cells in enumerate(zip(*table, strict=True)):
        widest = max(len(str(value or "")) for value in cells)
        sheet.column_dimensions[column_letter(index)].width = min(widest, 40) + 3
        sheet.cell(1, index + 1).font = Font(bold=True)
    file = BytesIO()
    workbook.save(file)
    return file.getvalue()


def _stored(value: str | int) -> str | int:
    """A workbook marks text as text, so it needs an apostrophe only before another one."""
    if isinstance(value, int):
        return value
    text = value if value.startswith("''") else from_text(value)
    # Excel reads _x0041_ as the letter A.
    return re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text)
