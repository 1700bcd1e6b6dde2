"""Rulesets as spreadsheets: `.xlsx`, `.ods` and `.csv`, in English or Italian."""

from tachiai_lab.sheets.errors import SheetErrors
from tachiai_sumo.sheets.drafts import read_draft
from tachiai_sumo.sheets.files import MEDIA_TYPES, Checked, check_ruleset, read_sheet, write_sheet

__all__ = [
    "MEDIA_TYPES",
    "Checked",
    "SheetErrors",
    "check_ruleset",
    "read_draft",
    "read_sheet",
    "write_sheet",
]
