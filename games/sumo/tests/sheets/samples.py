"""A small card list, and the ruleset that it means."""

from io import BytesIO

import pytest
from openpyxl import Workbook

from tachiai_shared.games.registry import find_game
from tachiai_shared.sheets import SheetErrors
from tachiai_sumo.rules.rulesets import read_rules
from tachiai_sumo.sheets.part import SHEETS

SUMO = find_game("sumo")

ROWS = [
    ["kind", "name", "colours", "copies", "impetus", "reputation", "again", "withdraw", "ban"],
    ["move", "Velocità", "red, blue", "2", "1", "-1", "", "", ""],
    ["move", "tsuki", "wild", "3", "2", "", "yes", "", ""],
    ["stratagem", "bow out", "", "1", "", "", "", "0", ""],
    ["judge", "stern", "", "1", "", "", "", "", "Velocità, tsuki"],
]

MEANT = SUMO.ruleset(
    {
        "extends": "standard",
        "name": "cards",
        "moves": [
            {"name": "Velocità", "colours": ["red", "blue"], "copies": 2, "impetus": 1,
             "effect": {"reputation": -1}},
            {"name": "tsuki", "colours": ["wild"], "copies": 3, "impetus": 2,
             "effect": {"again": True}},
        ],
        "extras": [
            {"name": "bow out", "kind": "stratagem", "copies": 1, "effect": {"withdraw": 0}},
            {"name": "stern", "kind": "judge", "copies": 1,
             "effect": {"ban": ["Velocità", "tsuki"]}},
        ],
    }
)  # fmt: skip


def text_of(rows, separator=";", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


def with_column(heading, *cells):
    return text_of([*row, cell] for row, cell in zip(ROWS, [heading, *cells], strict=True))


def checked(data):
    return SHEETS.read(data.encode() if isinstance(data, str) else data, "cards.csv")


def read(data):
    return checked(data).ruleset


def warnings(data, lang="en"):
    return [warning["messages"][lang] for warning in checked(data).warnings]


def errors(data, lang="en"):
    with pytest.raises(SheetErrors) as caught:
        read(data)
    return caught.value.messages[lang]


def cards(data):
    """Each entry without its text, under its name."""
    ruleset = read_rules(read(data), draft=True).to_json()
    return {card.pop("name"): card for card in ruleset["moves"] + ruleset["extras"]}


def workbook(tabs):
    """An .xlsx file. Each tab is its rows, or text with semicolons."""
    book = Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        sheet = book.create_sheet(name)
        for row in (
            [line.split(";") for line in rows.split("\n")] if isinstance(rows, str) else rows
        ):
            sheet.append([None if cell == "" else cell for cell in row])
    return saved(book)


def saved(book):
    file = BytesIO()
    book.save(file)
    return file.getvalue()
