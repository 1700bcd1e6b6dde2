"""The formats of a sheet: the bytes of an `.xlsx`, `.ods` or `.csv` file as tabs, and back."""

from tachiai_shared.games import Game
from tachiai_shared.sheets import SHEET_FORMATS as MEDIA_TYPES
from tachiai_shared.sheets import Checked, sheets_of
from tachiai_shared.sheets import export as write_sheet

__all__ = ["MEDIA_TYPES", "read_sheet", "write_sheet"]


def read_sheet(game: Game, data: bytes, filename: str) -> Checked:
    return sheets_of(game).read(data, filename)
