"""A workbook's tabs as a ruleset: `standard`, with the sheet's cards and options."""

from collections.abc import Sequence
from typing import Final

from tachiai_lab.sheets.errors import Fault, Faults, Finding, TooMuch
from tachiai_lab.sheets.grid import Tab
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.reading import shown
from tachiai_shared.words import words_for
from tachiai_sumo.rules.rulesets import read_rules
from tachiai_sumo.sheets import checks
from tachiai_sumo.sheets.cards import Card, Deck
from tachiai_sumo.sheets.cells import is_blank
from tachiai_sumo.sheets.idle_clauses import idle_in_sheet
from tachiai_sumo.sheets.rows import SheetRow, read_rows
from tachiai_sumo.sheets.tabs import CardTab, card_tabs
from tachiai_sumo.sheets.translated_names import restore_names
from tachiai_sumo.sheets.unplayed import gravity, unplayed_columns, unplayed_tabs, unplayed_titles

MAX_ROWS: Final = 2000
MAX_BAN_TEXT: Final = 10_000


def read_draft(ruleset: object) -> Json:
    """Returns what `Game.ruleset` does, but lets cards' `unplayed` words pass."""
    return words_for("sumo").described(read_rules(ruleset, draft=True).to_json())


def read_ruleset(tabs: list[Tab], name: str, variants: Sequence[str]) -> tuple[Json, list[Finding]]:
    """Returns the draft and its warnings. Raises `Faults`, or a `Fault` about the file."""
    sheet = _Sheet(tabs, card_tabs(tabs), variants)
    try:
        ruleset = read_draft(sheet.fields | {"name": name, "variants": list(variants)})
    except InvalidInput as refusal:
        raise Fault("unplayable", reason=refusal.message) from None
    row = sheet.option_rows.get("deal") or sheet.option_rows.get("hand_limit")
    idle = [row.finding(it, "value") if row else Finding(it) for it in checks.idle_options(ruleset)]
    idle += idle_in_sheet(ruleset, sheet.cards)
    return ruleset, sorted(sheet.warnings + idle, key=gravity, reverse=True)


class _Sheet:
    def __init__(self, tabs: list[Tab], played: list[CardTab], variants: Sequence[str]) -> None:
        if sum(not is_blank(row) for each in played for row in each.tab.grid.values()) > MAX_ROWS:
            raise TooMuch
        self._faults = Faults()
        self._switched_off: set[str] = set()
        self._options: Json = {}
        self.option_rows: dict[str, SheetRow] = {}
        self.cards: list[Card] = []
        self.warnings: list[Finding] = []
        for each in played:
            self._read_tab(each, each.tab.name if len(played) > 1 else None)
        self.warnings += unplayed_tabs(t for t in tabs if all(t is not it.tab for it in played))
        moves = [card for card in self.cards if "kind" not in card.entry]
        extras = [card for card in self.cards if "kind" in card.entry]
        checks.require_distinct(self.cards)
        checks.require_size(moves)
        checks.require_size(extras)
        checks.settle_bans(extras, moves, self._switched_off)
        if not variants:
            checks.require_room_to_deal(extras, self._options)
        self._faults.raise_any()
        if not moves:
            raise Fault("no_moves")
        restore_names(extras)
        decks = {"moves": [it.entry for it in moves], "extras": [it.entry for it in extras]}
        self.fields = {"extends": "standard", **self._options, **decks}

    def _read_tab(self, each: CardTab, tab: str | None) -> None:
        header = each.header
        for column, fault in header.errors.items():
            self._faults.add(Finding(fault, tab, header.number, column))
        if header.errors:
            self._faults.raise_any()
        rows = read_rows(each, tab, self._faults)
        if sum(len(row.cells.get("ban", "")) for row in rows) > MAX_BAN_TEXT:
            raise TooMuch
        for row in rows:
            if row.kind == "option":
                self._read_option(row)
        deck = Deck([row for row in rows if row.kind != "option"])
        self.cards += deck.cards
        self._switched_off |= deck.switched_off
        self.warnings += unplayed_titles(each.tab.grid, header, tab)
        self.warnings += unplayed_columns(header, deck.cards, tab)

    def _read_option(self, row: SheetRow) -> None:
        row.require_nothing_misplaced()
        name, value = row.option()
        if name in self.option_rows:
            other = self.option_rows[name].number
            row.refuse("name", Fault("repeated", value=shown(row.cells["name"]), other=other))
        elif name is not None:
            self._options[name], self.option_rows[name] = value, row
