"""From a file's bytes to a ruleset, and back."""

from collections.abc import Sequence
from pathlib import PureWindowsPath
from typing import Final

from tachiai_shared.decoding import decode
from tachiai_shared.games import Game, InvalidInput, Json
from tachiai_shared.games.reading import read_choice, shown
from tachiai_shared.sheets.delimited import read_csv, write_csv
from tachiai_shared.sheets.errors import Fault, Faults, SheetErrors
from tachiai_shared.sheets.grid import MAX_BYTES, Grid
from tachiai_shared.sheets.sumo.header import find_header, is_header
from tachiai_shared.sheets.sumo.reading import read_ruleset
from tachiai_shared.sheets.sumo.writing import table_of
from tachiai_shared.sheets.xlsx_reader import read_tabs

MEDIA_TYPES: Final = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

_ZIP: Final = b"PK\x03\x04"
#: Old Excel, which is also how a workbook with a password starts; PDF; gzip.
_OTHER_FORMATS: Final = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x1f\x8b")


def read_sheet(
    game: Game, data: bytes, filename: str, lang: str = "en", variants: Sequence[str] = ()
) -> Json:
    """The ruleset in full, named after its file. `lang` is the language of the errors.

    The contents tell the format, since files get renamed.
    """
    _require_sheets(game)
    faults = Faults(lang)
    name = PureWindowsPath(filename).stem.encode(errors="replace").decode()[:60].strip()
    try:
        return read_ruleset(game, _grid(data, faults), name or "custom", variants, faults)
    except Fault as fault:
        raise SheetErrors([InvalidInput("file", fault.text(lang))]) from None


def write_sheet(game: Game, ruleset: object, format: str, lang: str = "en") -> bytes:
    """A file that `read_sheet` reads as this ruleset, options included."""
    _require_sheets(game)
    read_choice(format, "format", tuple(MEDIA_TYPES))
    table = table_of(game.ruleset(ruleset), lang)
    if format == "csv":
        return write_csv(table, ";" if lang == "it" else ",")
    # openpyxl takes longer to import than most commands take to run.
    from tachiai_shared.sheets.xlsx_writer import write_xlsx

    return write_xlsx(table, "carte" if lang == "it" else "cards")


def _require_sheets(game: Game) -> None:
    if game.id != "sumo":
        raise InvalidInput("game", f"{game.name} has no card list, so it has no sheet.")


def _grid(data: bytes, faults: Faults) -> Grid:
    if len(data) > MAX_BYTES:
        raise Fault("too_large", mib=MAX_BYTES // 2**20)
    if data.startswith(_OTHER_FORMATS):
        raise Fault("other_format")
    if data.startswith(_ZIP):
        tabs = {name: grid for name, grid in read_tabs(data).items() if find_header(grid)}
        if len(tabs) > 1:
            raise Fault("several_tabs", tabs=", ".join(map(shown, tabs)))
        return next(iter(tabs.values()), {})
    try:
        text = decode(data, "file")
    except InvalidInput:
        raise Fault("not_text") from None
    if not text.strip():
        raise Fault("empty")
    return read_csv(text, is_header, faults)
