"""Tells the tabs that hold cards from those of notes, totals and results."""

from dataclasses import dataclass
from typing import Final

from tachiai_lab.sheets.errors import Fault, Faults, Finding, TooMuch
from tachiai_lab.sheets.grid import Grid, Tab
from tachiai_sumo.rules.ruleset_fields import PARTS
from tachiai_sumo.sheets.header import MAX_COLUMNS, Header, find_header, read_header
from tachiai_sumo.sheets.vocabulary import EFFECT_WORDS, KINDS, RESULTS, fold, is_notes, words_in

MAX_CARD_TABS: Final = 20
#: The columns that say what a card or an option does.
_RULE_COLUMNS: Final = frozenset(("colours", "impetus", "value", *PARTS))


@dataclass
class CardTab:
    tab: Tab
    header: Header
    #: Of the rows that do not say theirs; from the tab's name.
    kind: str | None


def card_tabs(tabs: list[Tab]) -> list[CardTab]:
    """In the workbook's order. There is at least one."""
    found = [each for tab in tabs if (each := _glance(tab))]
    if not found:
        raise Fault("no_header")
    for tab in tabs:
        # Passing over it would play the game without one of its decks.
        is_deck = KINDS.find(tab.name) and not _is_marked(tab.name) and len(tab.head or {}) > 1
        if is_deck and all(each.tab is not tab for each in found):
            raise Faults(Finding(Fault("no_header_in_tab"), tab.name))
    likely = [each for each in found if _may_hold_cards(each)]
    unmarked = [each for each in likely if not _is_marked(each.tab.name)]
    if len(unmarked or likely) > MAX_CARD_TABS:
        raise TooMuch
    chosen: list[Tab] = []
    names: set[str] = set()
    # With no better tab, one that only looks like a card list is read, and says what it lacks.
    for each in sorted(unmarked or likely or found[:1], key=_certainty, reverse=True):
        # A tab that only lists the cards of other tabs again is about them.
        if chosen and not _has_rules(each) and _names(each, each.tab.head or {}) <= names:
            continue
        each.header = read_header(each.tab.grid, each.header.number, each.kind)
        names |= _names(each, each.tab.grid)
        chosen.append(each.tab)
    return [each for each in found if any(each.tab is tab for tab in chosen)]


def _glance(tab: Tab) -> CardTab | None:
    kinds = {KINDS.find(word) for word in fold(tab.name).split()} - {None}
    kind = kinds.pop() if len(kinds) == 1 else None
    head = tab.head or {}
    number = find_header(head, kind)
    if number is None or len(head[number]) > MAX_COLUMNS:
        return None
    return CardTab(tab, read_header({number: head[number]}, number, kind), kind)


def _may_hold_cards(each: CardTab) -> bool:
    keys = each.header.columns.keys()
    headings = (each.tab.head or {})[each.header.number].values()
    is_worded = any(words_in(heading) & EFFECT_WORDS for heading in headings)
    has_kinds = "kind" in keys and ("copies" in keys or _has_rules(each) or is_worded)
    has_effects = not keys.isdisjoint(("impetus", *PARTS))
    return "name" in keys and (each.kind is not None or has_kinds or has_effects)


def _is_marked(name: str) -> bool:
    return is_notes(name) or not RESULTS.isdisjoint(fold(name).split())


def _has_rules(each: CardTab) -> bool:
    return not _RULE_COLUMNS.isdisjoint(each.header.columns)


def _certainty(each: CardTab) -> tuple[bool, bool, bool]:
    return _has_rules(each), each.kind is not None, "copies" in each.header.columns


def _names(each: CardTab, grid: Grid) -> set[str]:
    column = each.header.columns.get("name")
    rows = (row for at, row in grid.items() if at > each.header.number)
    return {fold(row[column.index]) for row in rows if column and column.index in row}
