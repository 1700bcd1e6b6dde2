"""Gathers a tab's rows into cards. A row is a new card, another copy of one, or a clause of one."""

from dataclasses import dataclass, field

from tachiai_lab.sheets.errors import Fault, Finding
from tachiai_lab.sheets.grid import Unreadable, from_text
from tachiai_shared.games import Json
from tachiai_shared.games.reading import shown
from tachiai_sumo.rules.cards import name_id
from tachiai_sumo.rules.limits import MAX_CLAUSES, MAX_FLAVOUR
from tachiai_sumo.rules.ruleset_fields import CLAUSE_PARTS, PARTS
from tachiai_sumo.sheets.cells import is_zero, name_text, prose, says_nothing
from tachiai_sumo.sheets.rows import SheetRow
from tachiai_sumo.sheets.vocabulary import HEADINGS


@dataclass
class Card:
    #: Its first row, then the others.
    rows: list[SheetRow]
    #: As a ruleset has it. A value is None where its cell was refused.
    entry: Json
    #: Whether its copies were counted from its rows, one for each physical card.
    counted: bool
    #: The row of each of the entry's clauses.
    clause_rows: list[SheetRow] = field(default_factory=list)


class Deck:
    """The cards that a tab's rows describe."""

    def __init__(self, rows: list[SheetRow]) -> None:
        self.cards: list[Card] = []
        #: The ids of the names that have a count of 0.
        self.switched_off: set[str] = set()
        #: In these columns, a 0 or a no stands for an empty cell.
        self._padded = {
            key for row in rows for key in row.misplaced() if says_nothing(row.cells[key])
        }
        self._by_name: dict[str, list[Card]] = {}
        #: By name, the cards that a clause without colours goes to; none if they are switched off.
        self._latest: dict[str, list[Card]] = {}
        self._given_clauses: set[str] = set()
        for row in rows:
            self._add(row)
        for card in self.cards:
            _add_flavour(card)
        self.cards = _colours_joined(self.cards)

    def _add(self, row: SheetRow) -> None:
        name = name_id(name_text(from_text(row.cells.get("name", ""))))
        is_uncounted = "copies" in row.header.columns and "copies" not in row.cells
        if is_zero(row.cells.get("copies", "")):
            if not (row.is_conditional and self._latest.get(name)):
                self._latest[name] = []
                self.switched_off.add(name)
            return
        if is_uncounted and self._latest.get(name) == []:
            return
        row.require_nothing_misplaced()
        twins = self._twins(row, name) if row.values["name"] else []
        if not twins:
            self._follow(name, self._new_card(row, name))
        elif _same(row, twins[0].rows[0]):
            self._follow(name, _add_copy(twins[0], row))
        elif row.is_conditional or is_uncounted:
            self._given_clauses.add(name)
            for card in twins:
                self._add_clause(card, row)
        elif None not in row.values.values():
            first = twins[0].rows[0].number
            row.refuse("name", Fault("differs", value=shown(row.values["name"]), other=first))

    def _twins(self, row: SheetRow, name: str) -> list[Card]:
        """Returns the earlier cards that the row is about."""
        if "colours" not in row.values:
            return [card for card in self._latest.get(name, []) if card.rows[0].kind == row.kind]
        colours = set(row.values["colours"] or ["unread"])
        cards = self._by_name.get(name, [])
        return [card for card in cards if set(card.entry.get("colours") or ()) == colours]

    def _follow(self, name: str, card: Card) -> None:
        if name in self._given_clauses:
            self._given_clauses.remove(name)
            self._latest[name] = []
        if not any(card is other for other in self._latest.setdefault(name, [])):
            self._latest[name].append(card)

    def _new_card(self, row: SheetRow, name: str) -> Card:
        counted = "copies" not in row.header.columns
        entry: Json = {"name": row.values["name"], "copies": 1 if counted else row.read("copies")}
        if row.kind == "move":
            entry |= {key: row.read(key) for key in ("colours", "impetus")}
        else:
            entry["kind"] = row.kind
        if row.values.get("on", "hit") == "hit" and row.values.get("if", "always") == "always":
            entry["effect"] = self._effect(row)
        else:
            entry |= {"effect": {}, "clauses": [self._clause(row)]}
        card = Card([row], entry, counted, [row] if "clauses" in entry else [])
        self.cards.append(card)
        self._by_name.setdefault(name, []).append(card)
        return card

    def _add_clause(self, card: Card, row: SheetRow) -> None:
        for key in ("copies", "impetus"):
            if key in row.values and row.values[key] != card.rows[0].values.get(key):
                row.refuse(key, Fault(f"clause_{key}", other=card.rows[0].number))
        if row.kind == "judge":
            row.refuse("name", Fault("judge_clause", other=card.rows[0].number))
            return
        clause, clauses = self._clause(row), card.entry.setdefault("clauses", [])
        card.rows.append(row)
        # With a row for each physical card, each copy repeats its clauses.
        if not (card.counted and clause in clauses):
            clauses.append(clause)
            card.clause_rows.append(row)
        if len(clauses) > MAX_CLAUSES:
            row.refuse("name", Fault("too_many_clauses", most=MAX_CLAUSES))

    def _clause(self, row: SheetRow) -> Json:
        effect, allowed = self._effect(row), HEADINGS.listing(CLAUSE_PARTS)
        for part in effect.keys() - set(CLAUSE_PARTS):
            if effect.pop(part) is not False:
                row.refuse(part, Fault("not_in_clause", words=allowed))
                return {"effect": effect}
        when = {key: row.values[key] for key in ("on", "if") if key in row.values}
        if not effect:
            row.refuse(next(reversed(when), "name"), Fault("empty_clause", words=allowed))
        if when.get("on") == "ring_out" and effect.pop("push", 0):
            row.refuse("push", Fault("push_when_out"))
        return {key: value for key, value in when.items() if value != "always"} | {"effect": effect}

    def _effect(self, row: SheetRow) -> Json:
        given = [part for part in PARTS if part in row.values]
        parts = [it for it in given if not (it in self._padded and says_nothing(row.cells[it]))]
        if "withdraw" in given and not parts:
            row.refuse("withdraw", Fault("unclear_withdraw"))
        return {part: row.values[part] for part in parts}


def _same(row: SheetRow, first: SheetRow) -> bool:
    """Returns whether two rows of one name and the same colours say the same."""
    spelling = {"name": None, "colours": None}
    has_colours = ("colours" in row.values) == ("colours" in first.values)
    return has_colours and row.values | spelling == first.values | spelling


def _add_copy(card: Card, row: SheetRow) -> Card:
    if row.values.get("copies", 1) == 1:
        card.entry["copies"] = (card.entry["copies"] or 0) + 1
        card.counted = True
        card.rows.append(row)
    else:
        # Two rows that each say "4 copies" may be 8 cards, or a row pasted twice.
        fault = Fault("repeated_count", value=shown(row.values["name"]), other=card.rows[0].number)
        row.refuse("name", fault)
    return card


def _add_flavour(card: Card) -> None:
    """Gives the card the words that its rows have under flavour, each text once."""
    texts: list[str] = []
    for row in card.rows:
        for column, cells in row.header.flavour.items():
            cell, fault = cells.get(row.number, ""), None
            if isinstance(cell, Unreadable):
                fault = Fault(cell)
            elif (text := prose(cell)) and text not in texts:
                texts.append(text)
                card.entry["flavour"] = " ".join(texts)
                if len(card.entry["flavour"]) > MAX_FLAVOUR:
                    fault = Fault("long_flavour", most=MAX_FLAVOUR)
            if fault:
                row.faults.add(Finding(fault, row.tab, row.number, column))


def _colours_joined(cards: list[Card]) -> list[Card]:
    """Physical cards that differ only in colour become one entry, as a designer would list them."""
    joined: list[Card] = []
    firsts: dict[str, Card] = {}
    for card in cards:
        likeness = repr(card.entry | {"colours": None})
        first = firsts.setdefault(likeness, card) if card.counted else card
        ours, theirs = first.entry.get("colours"), card.entry.get("colours")
        if ours and theirs and set(ours).isdisjoint(theirs):
            first.entry["colours"] = ours + theirs
            first.rows += card.rows
        else:
            joined.append(card)
    return joined
