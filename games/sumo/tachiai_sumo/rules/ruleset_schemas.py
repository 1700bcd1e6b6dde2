"""The shape of a ruleset, made from the tables that `ruleset_fields` reads it by."""

from tachiai_shared.games.shapes import STRING, Integer, ListOf, OneOf, Record, Shape, Text, Word
from tachiai_sumo.rules.cards import KINDS
from tachiai_sumo.rules.limits import MAX_CLAUSES, MAX_DECK, MAX_RULESET_NAME, MAX_VARIANTS
from tachiai_sumo.rules.ruleset_fields import (
    CARD_VALUES,
    CLAUSE_PARTS,
    CLAUSE_VALUES,
    OPTION_VALUES,
    PART_VALUES,
    PARTS,
    WORDS_VALUES,
)
from tachiai_sumo.rules.rulesets import FORMAT

RULESET_NAME = Text(MAX_RULESET_NAME)


def whole_ruleset() -> Shape:
    """Its cards have their `text` when it is fetched, and none in a view, a match or a record."""
    return Record(_fields(("effect",), closed=False), {"format": Integer(1, FORMAT)})


def custom_ruleset() -> Shape:
    changes: dict[str, Shape] = {
        "format": Integer(1, FORMAT),
        "extends": RULESET_NAME,
        "variants": ListOf(RULESET_NAME, 0, MAX_VARIANTS),
    }
    return Record({}, changes | _fields((), closed=True), closed=True)


def _fields(required: tuple[str, ...], closed: bool) -> dict[str, Shape]:
    move, *extras = (_card(kind, required, closed) for kind in KINDS)
    return {
        "game": Word("sumo"),
        "name": RULESET_NAME,
        **OPTION_VALUES,
        "moves": ListOf(move, 1, MAX_DECK),
        "extras": ListOf(OneOf(*extras), 0, MAX_DECK),
    }


def _card(kind: str, required: tuple[str, ...], closed: bool) -> Shape:
    parts: dict[str, Shape] = {part: PART_VALUES[part] for part in PARTS if kind in PARTS[part]}
    others: dict[str, Shape] = {"effect": Record({}, parts, closed), "text": STRING, "id": STRING}
    others.update(WORDS_VALUES)
    if kind != "judge":
        effect = Record({}, {part: parts[part] for part in CLAUSE_PARTS if part in parts}, closed)
        when: dict[str, Shape] = {
            key: value for key, value in CLAUSE_VALUES.items() if key != "on" or kind == "move"
        }
        others["clauses"] = ListOf(Record({"effect": effect}, when, closed), 0, MAX_CLAUSES)
    own: dict[str, Shape] = {**CARD_VALUES["moves" if kind == "move" else "extras"]}
    if kind != "move":
        own["kind"] = Word(kind)
    return Record(own | {key: others[key] for key in required}, others, closed)
