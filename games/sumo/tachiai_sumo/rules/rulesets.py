"""Turns a ruleset's name, or a custom ruleset, into `Rules`."""

from contextlib import suppress
from functools import lru_cache
from typing import Final

import orjson

from tachiai_shared.games.errors import InvalidInput
from tachiai_shared.games.interface import Json
from tachiai_shared.games.reading import (
    as_integer,
    read_choice,
    read_list,
    read_object,
    read_text,
    shown,
)
from tachiai_sumo.rules.cards import Rules, name_id
from tachiai_sumo.rules.limits import MAX_RULESET_NAME, MAX_VARIANTS
from tachiai_sumo.rules.playable import format_needed, require_no_unplayed_words, require_playable
from tachiai_sumo.rules.published import PUBLISHED, STANDARD
from tachiai_sumo.rules.ruleset_fields import OPTIONS, read_field
from tachiai_sumo.rules.variants import VARIANTS, read_variant, with_variants

#: The newest format. A ruleset is written in the oldest that can hold it.
FORMAT: Final = 2
BUILT_IN: Final = tuple(dict.fromkeys(("standard", *VARIANTS, *PUBLISHED)))

#: The options that are off unless a ruleset gives them.
_SWITCHES: Final = ("keep_stratagems", "external_judge", "edge_loses", "overtime")
_FIELDS: Final = (*OPTIONS, "moves", "extras")


def read_rules(ruleset: object, field: str = "ruleset", draft: bool = False) -> Rules:
    """A `draft` may have `unplayed` words on its cards. It is for checking and converting only."""
    if ruleset is None or isinstance(ruleset, str):
        return _named("standard" if ruleset is None else ruleset, field)
    if isinstance(ruleset, Rules):
        return ruleset
    if not isinstance(ruleset, dict):
        raise InvalidInput(field, f"Must be a ruleset's name or an object, not {shown(ruleset)}.")
    try:
        source = orjson.dumps(ruleset)
    except TypeError:
        # The reader can say which field is no JSON.
        return _custom(ruleset, field, draft)
    return _custom_from(source, field, draft)


def prepared_rules(source: bytes) -> Rules:
    """Reads a custom ruleset once, for a caller that keeps it apart from its states.

    The result can stand for it in a state that is loaded. Views and states then hold only its name.
    """
    rules = _custom(orjson.loads(source), "ruleset", False)
    rules.built_in = True
    return rules


def read_format(value: object, field: str, newest: int) -> int:
    """Read a `format` before anything else, since a newer one may have other fields."""
    found = value.get("format", newest) if isinstance(value, dict) else newest
    number = as_integer(found)
    if number is None or not 1 <= number <= newest:
        known = "format 1" if newest == 1 else f"formats 1 to {newest}"
        raise InvalidInput(f"{field}.format", f"This release reads {known}, not {shown(found)}.")
    return number


@lru_cache(maxsize=128)
def _named(name: str, field: str) -> Rules:
    words = read_text(name, field, MAX_RULESET_NAME).split("+")
    if "=" not in words[0]:
        read_choice(words[0], field, BUILT_IN)
    base, *changes = words if words[0] in PUBLISHED else ["standard", *words]
    if len(changes) > MAX_VARIANTS:
        raise InvalidInput(field, f"At most {MAX_VARIANTS} variants stack, not {len(changes)}.")
    variants = [read_variant(change, field) for change in changes]
    # Views and records hold the full name, so it must be one that can be read again.
    name = read_text("+".join([base, *(each.name for each in variants)]), field, MAX_RULESET_NAME)
    ruleset = with_variants(PUBLISHED[base], variants) | {"name": name}
    try:
        require_playable(ruleset, field)
    except InvalidInput as fault:
        raise InvalidInput(field, fault.message) from None
    return Rules(_with_format(ruleset), built_in=True)


@lru_cache(maxsize=32)
def _custom_from(source: bytes, field: str, draft: bool) -> Rules:
    return _custom(orjson.loads(source), field, draft)


def _custom(value: Json, field: str, draft: bool) -> Rules:
    format = read_format(value, field, FORMAT)
    given = read_object(value, field, (), ("format", "extends", "variants", *STANDARD))
    read_choice(given.get("game", "sumo"), f"{field}.game", ("sumo",))
    name = read_text(given.get("name", "custom"), f"{field}.name", MAX_RULESET_NAME)
    ruleset = _base_of(given, field) | {"name": name}
    for key in _FIELDS:
        if key in given:
            ruleset[key] = read_field(key, given[key], f"{field}.{key}")
    if format < format_needed(ruleset):
        message = "Must be 2 with clauses, push, ban_colours, or a bout_reward or bonus by bout."
        raise InvalidInput(f"{field}.format", message)
    changes = enumerate(read_list(given.get("variants", []), f"{field}.variants", MAX_VARIANTS))
    variants = [read_variant(change, f"{field}.variants.{index}") for index, change in changes]
    ruleset = _with_format(with_variants(ruleset, variants))
    require_playable(ruleset, field)
    if not draft:
        require_no_unplayed_words(ruleset, field)
    if _passes_for_built_in(ruleset):
        ruleset["name"] = "custom"
    return Rules(ruleset, built_in=False)


def _with_format(ruleset: Json) -> Json:
    """Format 1 goes unsaid, so that such a ruleset is written as it always was."""
    fields = {key: value for key, value in ruleset.items() if key != "format"}
    format = format_needed(ruleset)
    return fields if format == 1 else {"format": format, **fields}


def _base_of(given: Json, field: str) -> Json:
    if "extends" in given:
        path = f"{field}.extends"
        return _named(read_text(given["extends"], path, MAX_RULESET_NAME), path).to_json()
    for key in _FIELDS:
        if key not in given and key not in _SWITCHES:
            message = 'This field is required. Give it, or add "extends": "standard".'
            raise InvalidInput(f"{field}.{key}", message)
    return STANDARD


def _passes_for_built_in(ruleset: Json) -> bool:
    """An edited download still has its old name. That is no fault, but the name must go."""
    name = name_id(ruleset["name"].strip())
    with suppress(InvalidInput):
        return name.partition("+")[0] in BUILT_IN and _named(name, "name").to_json() != ruleset
    return False
