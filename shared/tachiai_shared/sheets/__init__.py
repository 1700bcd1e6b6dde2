"""Rulesets as spreadsheets: `.csv` and `.xlsx`, in English or Italian."""

from tachiai_shared.sheets.errors import SheetErrors
from tachiai_shared.sheets.files import MEDIA_TYPES, read_sheet, write_sheet

__all__ = ["MEDIA_TYPES", "SheetErrors", "read_sheet", "write_sheet"]
