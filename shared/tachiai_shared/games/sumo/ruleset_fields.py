# mypyc: compile
"""Reads the fields of a custom ruleset, and checks that the whole can be played."""

from typing import Final

from tachiai_shared.games.errors import InvalidInput
from tachiai_shared.games.interface import Json
from tachiai_shared.games.reading import (
    read_bool,
    read_choice,
    read_int,
    read_list,
    read_object,
    read_text,
    shown,
    suggestion,
)
from tachiai_shared.games.sumo.cards import COLOURS, KINDS, card_ids, largest_judge_deal, name_id
from tachiai_shared.games.sumo.limits import (
    MAX_BANS,
    MAX_BOUTS,
    MAX_DECK,
    MAX_EXCHANGE,
    MAX_HAND,
    MAX_IMPETUS,
    MAX_NAME,
    MAX_POINTS,
)

#: Each part of an effect, in the order in which they apply, with the kinds of card that take it.
PARTS: Final[dict[str, tuple[str, ...]]] = {
    "draw": ("move", "stratagem", "preparation"),
    "discard": ("move", "stratagem", "preparation"),
    "peek": ("move", "stratagem", "preparation"),
    "reputation": ("move", "stratagem", "preparation"),
    "again": ("move",),
    "exchange": ("preparation",),
    "steal": ("stratagem",),
    "withdraw": ("stratagem",),
    "ban": ("judge",),
    "ban_stratagems": ("judge",),
    "bonus": ("judge",),
    "deal": ("judge",),
}

RANGES: Final = {
    "target": (1, MAX_POINTS),
    "bout_reward": (0, MAX_POINTS),
    "max_bouts": (1, MAX_BOUTS),
    "overtime": (0, MAX_HAND),
    "draw": (0, MAX_HAND),
    "discard": (0, MAX_HAND),
    "peek": (0, MAX_HAND),
    "reputation": (-MAX_POINTS, MAX_POINTS),
    "exchange": (0, MAX_EXCHANGE),
    "withdraw": (0, MAX_POINTS),
    "bonus": (0, MAX_POINTS),
    "deal": (0, MAX_HAND - 1),
}
#: What `Game.ruleset` adds to a card for display.
_IGNORED: Final = ("text", "id")


def read_field(key: str, value: object, field: str) -> object:
    """One of a ruleset's numbers, options or card lists."""
    if key in ("moves", "extras"):
        read = _read_move if key == "moves" else _read_extra
        entries = read_list(value, field, MAX_DECK, 1 if key == "moves" else 0)
        return [read(entry, f"{field}.{index}") for index, entry in enumerate(entries)]
    if key in ("deal", "hand_limit"):
        sizes = read_list(value, field, MAX_BOUTS, 1)
        return [read_int(size, f"{field}.{bout}", 1, MAX_HAND) for bout, size in enumerate(sizes)]
    return _read_number_or_flag(key, value, field)


def _read_number_or_flag(key: str, value: object, field: str) -> object:
    if key in RANGES:
        return read_int(value, field, RANGES[key][0], RANGES[key][1])
    return read_bool(value, field)


def _read_move(value: object, field: str) -> Json:
    move = read_object(
        value, field, ("name", "colours", "copies", "impetus"), ("effect", *_IGNORED)
    )
    colours = read_list(move["colours"], f"{field}.colours", len(COLOURS), 1)
    return {
        "name": read_text(move["name"], f"{field}.name", MAX_NAME),
        "colours": [
            read_choice(colour, f"{field}.colours.{index}", COLOURS)
            for index, colour in enumerate(colours)
        ],
        "copies": read_int(move["copies"], f"{field}.copies", 1, MAX_DECK),
        "impetus": read_int(move["impetus"], f"{field}.impetus", 1, MAX_IMPETUS),
        "effect": _read_effect(move.get("effect", {}), f"{field}.effect", "move"),
    }


def _read_extra(value: object, field: str) -> Json:
    extra = read_object(value, field, ("name", "kind", "copies"), ("effect", *_IGNORED))
    kind = read_choice(extra["kind"], f"{field}.kind", KINDS[1:])
    return {
        "name": read_text(extra["name"], f"{field}.name", MAX_NAME),
        "kind": kind,
        "copies": read_int(extra["copies"], f"{field}.copies", 1, MAX_DECK),
        "effect": _read_effect(extra.get("effect", {}), f"{field}.effect", kind),
    }


def _read_effect(value: object, field: str, kind: str) -> Json:
    given = read_object(value, field, (), tuple(PARTS))
    effect: Json = {}
    for part, kinds in PARTS.items():
        if part not in given:
            continue
        path = f"{field}.{part}"
        if kind not in kinds:
            raise InvalidInput(path, f"A {kind} cannot have this; a {' or a '.join(kinds)} can.")
        if part == "ban":
            names = enumerate(read_list(given[part], path, MAX_BANS))
            effect[part] = [read_text(name, f"{path}.{index}", MAX_NAME) for index, name in names]
        else:
            effect[part] = _read_number_or_flag(part, given[part], path)
    return effect


def require_playable(ruleset: Json, field: str) -> None:
    """The checks that span fields. They run last, since a variant can change their answer."""
    _require_distinct_ids(ruleset, field)
    for deck in ("moves", "extras"):
        size = sum(entry["copies"] * len(card_ids(entry)) for entry in ruleset[deck])
        if size > MAX_DECK:
            message = f"A deck holds at most {MAX_DECK} cards, and these make {size}."
            raise InvalidInput(f"{field}.{deck}", message)
    names = {name_id(move["name"]) for move in ruleset["moves"]}
    for index, extra in enumerate(ruleset["extras"]):
        path = f"{field}.extras.{index}.effect"
        for place, name in enumerate(extra["effect"].get("ban", [])):
            if name_id(name) not in names:
                message = f"No move is named {shown(name)}. {suggestion(name, sorted(names))}"
                raise InvalidInput(f"{path}.ban.{place}", message)
        if extra["effect"].get("deal") and not ruleset["external_judge"]:
            message = "This needs external_judge: other judges are drawn after the deal."
            raise InvalidInput(f"{path}.deal", message)
    largest = max(ruleset["hand_limit"]) + largest_judge_deal(ruleset)
    if largest > MAX_HAND:
        message = f"A hand holds at most {MAX_HAND} moves, and a judge's deal makes this {largest}."
        raise InvalidInput(f"{field}.hand_limit", message)


def _require_distinct_ids(ruleset: Json, field: str) -> None:
    taken: set[str] = set()
    for deck in ("moves", "extras"):
        for index, entry in enumerate(ruleset[deck]):
            for id in card_ids(entry):
                if id in taken:
                    message = (
                        f"Two cards have the id {shown(id)}. Rename one, or add to its copies."
                    )
                    raise InvalidInput(f"{field}.{deck}.{index}.name", message)
                taken.add(id)
