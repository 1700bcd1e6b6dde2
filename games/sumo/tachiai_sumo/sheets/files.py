"""From a file's bytes to a ruleset, and back."""

from collections.abc import Sequence
from pathlib import PureWindowsPath
from typing import Final, NamedTuple

from tachiai_lab.sheets.delimited import read_csv, write_csv
from tachiai_lab.sheets.errors import Fault, Finding, SheetErrors
from tachiai_lab.sheets.grid import MAX_BYTES, OnlyTab, Tab
from tachiai_lab.sheets.ods_reader import CONTENT, read_ods
from tachiai_lab.sheets.package import Package, refusing_damage
from tachiai_lab.sheets.xlsx_reader import WORKBOOK, read_xlsx
from tachiai_shared.decoding import decode
from tachiai_shared.games import Game, InvalidInput, Json
from tachiai_shared.games.reading import read_choice
from tachiai_shared.words import words_for
from tachiai_sumo.rules.playable import unplayed_names
from tachiai_sumo.sheets.checks import idle_options
from tachiai_sumo.sheets.drafts import read_draft, unplayed_as_flavour
from tachiai_sumo.sheets.header import is_header
from tachiai_sumo.sheets.instructions import instructions
from tachiai_sumo.sheets.reading import read_ruleset
from tachiai_sumo.sheets.unplayed import unplayed_cards
from tachiai_sumo.sheets.writing import drop_downs, table_of

MEDIA_TYPES: Final = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
MAX_WARNINGS: Final = 50

_ZIP: Final = b"PK\x03\x04"
#: Old Excel, which is also how a workbook with a password starts; PDF; gzip.
_OTHER_FORMATS: Final = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x1f\x8b")


class Checked(NamedTuple):
    #: In full, with each card's `text`.
    ruleset: Json
    #: What is written but not played, the worst first. Each has its `messages` by language.
    warnings: list[Json]

    def in_language(self, lang: str) -> Json:
        """As the API gives it: the cards' `text` and each warning's `message` in that language."""
        return {
            "ruleset": words_for(self.ruleset["game"], lang).described(self.ruleset),
            "warnings": [it | {"message": it["messages"][lang]} for it in self.warnings],
        }

    @property
    def unplayed(self) -> list[str]:
        """The names of the cards whose words keep the ruleset from being played or printed."""
        return unplayed_names(self.ruleset) if "moves" in self.ruleset else []

    def reasons_to_stop(self, lang: str) -> list[str]:
        """Returns the warnings about those words, or none if the ruleset can be played."""
        stopping = (warning for warning in self.warnings if warning.get("stops"))
        return [warning["messages"][lang] for warning in stopping] if self.unplayed else []

    def as_flavour(self) -> "Checked":
        """Returns the ruleset as if those words had been headed `flavour`."""
        others = [warning for warning in self.warnings if not warning.get("stops")]
        return Checked(unplayed_as_flavour(self.ruleset), others) if self.unplayed else self


def read_sheet(game: Game, data: bytes, filename: str, variants: Sequence[str] = ()) -> Checked:
    """The ruleset, named after its file. Raises `SheetErrors`.

    The contents tell the format, since files get renamed.
    """
    _require_sheets(game)
    file = PureWindowsPath(filename.encode(errors="replace").decode())
    name = file.stem[:60].strip() or "custom"
    try:
        ruleset, findings = read_ruleset(game, _tabs(data), name, variants)
    except Fault as fault:
        raise SheetErrors([Finding(fault)]) from None
    if ruleset["name"] != name:
        # Edited cards cannot keep a built-in name, and "custom" would not tell two files apart.
        ruleset = read_draft(game, ruleset | {"name": name + file.suffix[:10]})
    if len(findings) > MAX_WARNINGS:
        more = Fault("more_warnings", count=len(findings) - MAX_WARNINGS + 1)
        findings[MAX_WARNINGS - 1 :] = [Finding(more)]
    return Checked(ruleset, [finding.as_warning() for finding in findings])


def check_ruleset(game: Game, ruleset: object) -> Checked:
    """The same for a ruleset's name or a custom ruleset. Raises `InvalidInput`."""
    whole = read_draft(game, ruleset)
    if game.base != "sumo":
        return Checked(whole, [])
    findings = [*unplayed_cards(whole), *map(Finding, idle_options(whole))]
    return Checked(whole, [finding.as_warning() for finding in findings])


def write_sheet(game: Game, ruleset: object, format: str, lang: str = "en") -> bytes:
    """A file that `read_sheet` reads as this ruleset, options included."""
    _require_sheets(game)
    read_choice(format, "format", tuple(MEDIA_TYPES))
    whole = read_draft(game, ruleset)
    table = table_of(whole, lang)
    if format == "csv":
        return write_csv(table, ";" if lang == "it" else ",")
    # openpyxl takes longer to import than most commands take to run.
    from tachiai_lab.sheets.xlsx_writer import write_xlsx

    titles = Fault("cards_tab").text(lang), Fault("instructions_tab").text(lang)
    return write_xlsx(table, drop_downs(table, lang), instructions(whole, lang), titles)


def _require_sheets(game: Game) -> None:
    if game.base != "sumo":
        raise InvalidInput("game", f"{game.name} has no card list, so it has no sheet.")


def _tabs(data: bytes) -> list[Tab]:
    if len(data) > MAX_BYTES:
        raise Fault("too_large", mib=MAX_BYTES // 2**20)
    if data.startswith(_OTHER_FORMATS):
        raise Fault("other_format")
    if data.startswith(_ZIP):
        with refusing_damage():
            package = Package(data)
            if WORKBOOK in package.paths:
                return read_xlsx(package)
            if CONTENT in package.paths:
                return read_ods(package)
        raise Fault("other_format")
    try:
        text = decode(data, "file")
    except InvalidInput:
        raise Fault("not_text") from None
    if not text.strip():
        raise Fault("empty")
    return [OnlyTab(read_csv(text, is_header))]
