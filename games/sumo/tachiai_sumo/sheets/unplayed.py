"""Warnings for all that a workbook holds and the game does not play."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Final

from tachiai_lab.sheets.errors import Fault, Finding
from tachiai_lab.sheets.grid import Grid, Tab, Unreadable
from tachiai_shared.games import Json
from tachiai_shared.games.reading import shown
from tachiai_shared.words import Words
from tachiai_sumo.rules.limits import MAX_FLAVOUR
from tachiai_sumo.rules.playable import does_nothing, unplayed_names
from tachiai_sumo.rules.ruleset_fields import PARTS
from tachiai_sumo.sheets.cards import Card
from tachiai_sumo.sheets.cells import is_number, prose, says_nothing
from tachiai_sumo.sheets.header import Header
from tachiai_sumo.sheets.vocabulary import (
    ART_WORDS,
    CONDITIONS,
    EFFECT_WORDS,
    HEADINGS,
    NO_EFFECT,
    OPTIONS,
    TRIGGERS,
    fold,
    is_notes,
    words_in,
)

#: A message names this many cards or runs of rows. Its JSON has them all.
_MOST_NAMED: Final = 20
#: Two letters in a row, unless the whole cell is a code such as ST-01.
_WORD: Final = re.compile(r"^(?![A-Z]{1,4}[-_]?\d+$).*[^\W\d_]{2}")
_PICTURE: Final = re.compile(r"^https?://|\.(png|jpe?g|gif|svg|webp|bmp|tiff?|psd)$", re.IGNORECASE)


def unplayed_tabs(tabs: Iterable[Tab]) -> list[Finding]:
    filled = (tab for tab in tabs if not is_notes(tab.name) and tab.head is not None)
    return [Finding(Fault("unplayed_tab"), tab.name) for tab in filled]


def unplayed_titles(grid: Grid, header: Header, tab: str | None) -> list[Finding]:
    """Rows above the header that look like a setting and its value, not like a title."""
    return [
        Finding(Fault("unplayed_row"), tab, number)
        for number, row in grid.items()
        if number < header.number
        and len(row) > 1
        and any(is_number(text) or OPTIONS.find(text) for text in row.values())
        and not is_notes(next(iter(row.values())))
    ]


def unplayed_columns(header: Header, cards: list[Card], tab: str | None) -> list[Finding]:
    """Returns a warning for each, and gives the cards those words that may be their effects."""
    findings: list[Finding] = []
    for column, cells in header.unplayed.items():
        worded = [(card.entry, texts) for card in cards if (texts := _texts(card, cells))]
        stopped = worded if _holds_effects(column.heading, worded) else []
        for entry, texts in stopped:
            entry["unplayed"] = _clipped(" ".join([entry.get("unplayed", ""), *texts]))
        blank = _names(entry for entry, _ in worded if does_nothing(entry))
        stops = _names(entry for entry, _ in stopped)
        may_count = "copies" not in header.columns and all(map(is_number, cells.values()))
        advice = Fault("if_a_count" if may_count else "if_effects")
        fault = Fault(
            "unplayed_column",
            cards=Fault("left_blank", names=_some(map(shown, blank))).text if blank else "",
            rows=_some(_runs(cells)),
            advice=(Fault("stops", names=_some(map(shown, stops))) if stops else advice).text,
        )
        details = {"rows": list(cells), "cards": blank, "stops": stops}
        findings.append(Finding(fault, tab, header.number, column, details))
    return findings


def unplayed_cards(ruleset: Json) -> list[Finding]:
    """Returns the warning for a ruleset in JSON whose cards still have `unplayed` words."""
    names = unplayed_names(ruleset)
    fault = Fault("unplayed_words", names=_some(map(shown, names)))
    return [Finding(fault, details={"stops": names})] if names else []


def gravity(warning: Finding) -> tuple[bool, bool]:
    """A warning that stops play is the gravest, and next one that leaves cards with no effect."""
    return bool(warning.details.get("stops")), bool(warning.details.get("cards"))


def as_flavour(ruleset: Json) -> Json:
    """Returns the ruleset with each card's `unplayed` words added to its `flavour`."""

    def settled(card: Json) -> Json:
        if "unplayed" not in card:
            return card
        others = {key: value for key, value in card.items() if key != "unplayed"}
        return others | {"flavour": _clipped(f"{card.get('flavour', '')} {card['unplayed']}")}

    return ruleset | {deck: list(map(settled, ruleset[deck])) for deck in ("moves", "extras")}


def _clipped(words: str) -> str:
    """Returns as much as a card can hold, with an ellipsis if there was more."""
    text = words.strip() or "…"
    return text if len(text) <= MAX_FLAVOUR else f"{text[: MAX_FLAVOUR - 1]}…"


def _texts(card: Card, cells: dict[int, str]) -> list[str]:
    """Returns what the card's rows say in a column, each text once."""
    filled = (cells[row.number] for row in card.rows if row.number in cells)
    texts = dict.fromkeys("…" if isinstance(cell, Unreadable) else prose(cell) for cell in filled)
    return [
        text for text in texts if text and not says_nothing(text) and fold(text) not in NO_EFFECT
    ]


def _holds_effects(heading: str, worded: list[tuple[Json, list[str]]]) -> bool:
    """Returns whether playing without the column might play other cards than the designer's."""
    words, texts = words_in(heading), [text for _, own in worded for text in own]
    if words & ART_WORDS or all(map(_PICTURE.search, texts)):
        return False
    # "on" and "se" are common words, so they count only at the start, as in "On hit".
    keys = {HEADINGS.find(word) for word in words - {"on", "se"} | {*fold(heading).split()[:1]}}
    if words & EFFECT_WORDS or not keys.isdisjoint(("on", "if", *PARTS)):
        return True
    if all(CONDITIONS.find(text) or TRIGGERS.find(text) for text in texts):
        return True
    # A plain move is a real card, but an extra that does nothing is hardly ever meant.
    idle = (own for entry, own in worded if "kind" in entry and does_nothing(entry))
    return any(_WORD.search(text) and not _PICTURE.search(text) for own in idle for text in own)


def _names(entries: Iterable[Json]) -> list[str]:
    return list(dict.fromkeys(entry["name"] for entry in entries))


def _runs(numbers: Iterable[int]) -> Iterable[str]:
    """Consecutive numbers as one range."""
    for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in run)
        yield f"{first}–{rest[-1]}" if rest else str(first)


def _some(items: Iterable[str]) -> str | Callable[[Words], str]:
    every = list(items)
    named, more = ", ".join(every[:_MOST_NAMED]), len(every) - _MOST_NAMED
    return Fault("and_more", items=named, count=more).text if more > 0 else named
