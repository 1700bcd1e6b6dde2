# mypyc: compile
"""Reads the fields of a custom ruleset."""

from typing import Final

from tachiai_shared.games.errors import InvalidInput
from tachiai_shared.games.interface import Json
from tachiai_shared.games.reading import (
    read_list,
    read_object,
)
from tachiai_shared.games.shapes import Flag, Integer, Text, Value, Values, Word
from tachiai_sumo.rules.cards import COLOURS, KINDS
from tachiai_sumo.rules.clauses import CONDITIONS, TRIGGERS
from tachiai_sumo.rules.limits import (
    MAX_BANS,
    MAX_BOUTS,
    MAX_CLAUSES,
    MAX_DECK,
    MAX_EXCHANGE,
    MAX_FLAVOUR,
    MAX_HAND,
    MAX_IMPETUS,
    MAX_NAME,
    MAX_POINTS,
    MAX_PUSH,
)

#: Each part of an effect, in the order in which they apply, with the kinds of card that take it.
PARTS: Final[dict[str, tuple[str, ...]]] = {
    "draw": ("move", "stratagem", "preparation"),
    "discard": ("move", "stratagem", "preparation"),
    "peek": ("move", "stratagem", "preparation"),
    "reputation": ("move", "stratagem", "preparation"),
    "push": ("move", "stratagem"),
    "again": ("move",),
    "exchange": ("preparation",),
    "steal": ("stratagem",),
    "withdraw": ("stratagem",),
    "ban": ("judge",),
    "ban_colours": ("judge",),
    "ban_stratagems": ("judge",),
    "bonus": ("judge",),
    "deal": ("judge",),
}
CLAUSE_PARTS: Final = ("draw", "discard", "peek", "reputation", "push")
#: What a bout pays: a number, or a list by bout.
STAKES: Final = ("bout_reward", "bonus")

RANGES: Final = {
    "target": (1, MAX_POINTS),
    "bout_reward": (0, MAX_POINTS),
    "max_bouts": (1, MAX_BOUTS),
    "overtime": (0, MAX_HAND),
    "draw": (0, MAX_HAND),
    "discard": (0, MAX_HAND),
    "peek": (0, MAX_HAND),
    "reputation": (-MAX_POINTS, MAX_POINTS),
    "push": (-MAX_PUSH, MAX_PUSH),
    "exchange": (0, MAX_EXCHANGE),
    "withdraw": (0, MAX_POINTS),
    "bonus": (0, MAX_POINTS),
    "deal": (0, MAX_HAND - 1),
}
_COLOUR: Final = Word(*COLOURS)
_NAME: Final = Text(MAX_NAME)
_COPIES: Final = Integer(1, MAX_DECK)
_HAND_SIZES: Final = Values(Integer(1, MAX_HAND), 1, MAX_BOUTS)


def _value_of(key: str) -> Value:
    """A switch, or numbers in the key's range."""
    if key not in RANGES:
        return Flag()
    number = Integer(RANGES[key][0], RANGES[key][1])
    return Values(number, 1, MAX_BOUTS, True) if key in STAKES else number


# Each table below both reads its fields and makes their part of the JSON Schema.

#: A ruleset's fields beside its name and its cards.
OPTIONS: Final[tuple[str, ...]] = (
    "target", "bout_reward", "deal", "hand_limit", "max_bouts", "keep_stratagems", "external_judge",
    "edge_loses", "overtime",
)  # fmt: skip
#: The options that are always lists by bout.
HAND_SIZES: Final = ("deal", "hand_limit")
OPTION_VALUES: Final[dict[str, Value]] = {
    option: _HAND_SIZES if option in HAND_SIZES else _value_of(option) for option in OPTIONS
}
PART_VALUES: Final[dict[str, Value]] = {
    **{part: _value_of(part) for part in PARTS},
    "ban": Values(_NAME, 0, MAX_BANS),
    "ban_colours": Values(_COLOUR, 0, len(COLOURS)),
}
CLAUSE_VALUES: Final[dict[str, Value]] = {"on": Word(*TRIGGERS), "if": Word(*CONDITIONS)}
#: By deck, what every card must have.
CARD_VALUES: Final[dict[str, dict[str, Value]]] = {
    "moves": {
        "name": _NAME,
        "colours": Values(_COLOUR, 1, len(COLOURS)),
        "copies": _COPIES,
        "impetus": Integer(1, MAX_IMPETUS),
    },
    "extras": {"name": _NAME, "kind": Word(*KINDS[1:]), "copies": _COPIES},
}
#: The designer's own words. `flavour` is only shown; `unplayed` may be an effect, so it stops play.
WORDS_VALUES: Final[dict[str, Value]] = {
    "flavour": Text(MAX_FLAVOUR),
    "unplayed": Text(MAX_FLAVOUR),
}


def read_field(key: str, value: object, field: str) -> object:
    """One of a ruleset's options or card lists."""
    if key in OPTION_VALUES:
        return OPTION_VALUES[key].read(value, field)
    entries = enumerate(read_list(value, field, MAX_DECK, 1 if key == "moves" else 0))
    return [_read_card(entry, f"{field}.{index}", CARD_VALUES[key]) for index, entry in entries]


def _read_values(given: Json, field: str, values: dict[str, Value]) -> Json:
    return {key: values[key].read(given[key], f"{field}.{key}") for key in values if key in given}


def _read_card(value: object, field: str, required: dict[str, Value]) -> Json:
    # `Game.ruleset` adds `text` and `id` for display, and they are ignored.
    optional = ("effect", "clauses", "flavour", "unplayed", "text", "id")
    given = read_object(value, field, tuple(required), optional)
    card = _read_values(given, field, required)
    effects = _read_effects(given, field, card.get("kind", "move"))
    return card | effects | _read_values(given, field, WORDS_VALUES)


def _read_effects(card: Json, field: str, kind: str) -> Json:
    """A card's `effect`, and its `clauses` if it has any."""
    read: Json = {"effect": _read_effect(card.get("effect", {}), f"{field}.effect", kind)}
    path = f"{field}.clauses"
    clauses = read_list(card.get("clauses", []), path, MAX_CLAUSES)
    if clauses and kind == "judge":
        raise InvalidInput(path, "A judge cannot have clauses; any other card can.")
    if clauses:
        read["clauses"] = [
            _read_clause(clause, f"{path}.{index}", kind) for index, clause in enumerate(clauses)
        ]
    return read


def _read_clause(value: object, field: str, kind: str) -> Json:
    given = read_object(value, field, ("effect",), ("on", "if"))
    if "on" in given and kind != "move":
        raise InvalidInput(f"{field}.on", f"A {kind} cannot have this; a move can.")
    clause = _read_values(given, field, CLAUSE_VALUES)
    path = f"{field}.effect"
    for part in read_object(given["effect"], path, (), tuple(PARTS)):
        if part not in CLAUSE_PARTS:
            message = f"A clause cannot have this. It takes: {', '.join(CLAUSE_PARTS)}."
            raise InvalidInput(f"{path}.{part}", message)
        if part == "push" and clause.get("on") == "ring_out":
            raise InvalidInput(f"{path}.push", "A ring_out clause cannot push: the bout is won.")
    clause["effect"] = _read_effect(given["effect"], path, kind)
    return clause


def _read_effect(value: object, field: str, kind: str) -> Json:
    given = read_object(value, field, (), tuple(PARTS))
    for part in given:
        if kind not in PARTS[part]:
            message = f"A {kind} cannot have this; a {' or a '.join(PARTS[part])} can."
            raise InvalidInput(f"{field}.{part}", message)
    return _read_values(given, field, PART_VALUES)
