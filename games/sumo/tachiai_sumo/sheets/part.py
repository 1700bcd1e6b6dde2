"""Sumo's part `sheets`: from a file's bytes to a ruleset, and back."""

from collections.abc import Sequence
from pathlib import PureWindowsPath
from typing import Final

from tachiai_lab.sheets.errors import Finding, as_warnings, worded_errors
from tachiai_lab.sheets.files import read_tabs
from tachiai_shared.csv_writer import write_csv
from tachiai_shared.games import Json
from tachiai_shared.sheets import Checked, Sheets
from tachiai_sumo.rules.cards import name_id
from tachiai_sumo.rules.playable import unplayed_names
from tachiai_sumo.sheets.checks import idle_options
from tachiai_sumo.sheets.header import is_header
from tachiai_sumo.sheets.idle_clauses import idle_in_json
from tachiai_sumo.sheets.instructions import instructions
from tachiai_sumo.sheets.reading import read_draft, read_ruleset
from tachiai_sumo.sheets.unplayed import as_flavour, unplayed_cards
from tachiai_sumo.sheets.vocabulary import WORDS
from tachiai_sumo.sheets.writing import drop_downs, table_of


class SumoSheets(Sheets):
    unplayed = staticmethod(unplayed_names)
    as_flavour = staticmethod(as_flavour)
    name_id = staticmethod(name_id)

    def read(self, data: bytes, filename: str, variants: Sequence[str] = ()) -> Checked:
        file = PureWindowsPath(filename.encode(errors="replace").decode())
        name = file.stem[:60].strip() or "custom"
        with worded_errors(WORDS):
            ruleset, findings = read_ruleset(read_tabs(data, is_header), name, variants)
        if ruleset["name"] != name:
            # Edited cards cannot keep a built-in name, and "custom" would not tell two files apart.
            ruleset = read_draft(ruleset | {"name": name + file.suffix[:10]})
        return Checked(ruleset, as_warnings(findings, WORDS))

    def check(self, ruleset: object) -> Checked:
        draft = read_draft(ruleset)
        findings = [
            *unplayed_cards(draft),
            *map(Finding, idle_options(draft)),
            *idle_in_json(draft),
        ]
        return Checked(draft, as_warnings(findings, WORDS))

    def write(self, draft: Json, format: str, lang: str) -> bytes:
        table = table_of(draft, lang)
        if format == "csv":
            return write_csv(table, ";" if lang == "it" else ",")
        # openpyxl takes longer to import than most commands take to run.
        from tachiai_lab.sheets.xlsx_writer import write_xlsx

        return write_xlsx(table, drop_downs(table, lang), instructions(lang), WORDS[lang])


SHEETS: Final = SumoSheets()
