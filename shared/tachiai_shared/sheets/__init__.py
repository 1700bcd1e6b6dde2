"""Rulesets as spreadsheets: `.xlsx`, `.ods` and `.csv`, in English or Italian."""

from tachiai_shared.sheets.errors import SheetErrors
from tachiai_shared.sheets.files import MEDIA_TYPES, Checked, check_ruleset, read_sheet, write_sheet
from tachiai_shared.sheets.sumo.drafts import read_draft

__all__ = [
    "MEDIA_TYPES",
    "Checked",
    "SheetErrors",
    "check_ruleset",
    "read_draft",
    "read_sheet",
    "write_sheet",
]
