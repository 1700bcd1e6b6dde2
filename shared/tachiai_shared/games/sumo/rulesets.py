"""Turns a ruleset's name, or a custom ruleset, into `Rules`."""

from contextlib import suppress
from functools import lru_cache
from typing import Final

import orjson

from tachiai_shared.games.errors import InvalidInput
from tachiai_shared.games.interface import Json
from tachiai_shared.games.reading import read_choice, read_list, read_object, read_text, shown
from tachiai_shared.games.sumo.cards import Rules, name_id
from tachiai_shared.games.sumo.limits import MAX_RULESET_NAME, MAX_VARIANTS
from tachiai_shared.games.sumo.published import PUBLISHED, STANDARD
from tachiai_shared.games.sumo.ruleset_fields import read_field, require_playable
from tachiai_shared.games.sumo.variants import VARIANTS, with_variants

FORMAT: Final = 1
BUILT_IN: Final = tuple(dict.fromkeys(("standard", *VARIANTS, *PUBLISHED)))

_OPTIONS: Final = ("keep_stratagems", "external_judge", "edge_loses", "overtime")
_FIELDS: Final = tuple(key for key in STANDARD if key not in ("game", "name"))


def read_rules(ruleset: object, field: str = "ruleset") -> Rules:
    if ruleset is None or isinstance(ruleset, str):
        return _named("standard" if ruleset is None else ruleset, field)
    if not isinstance(ruleset, dict):
        raise InvalidInput(field, f"Must be a ruleset's name or an object, not {shown(ruleset)}.")
    try:
        source = orjson.dumps(ruleset)
    except TypeError:
        # The reader can say which field is no JSON.
        return _custom(ruleset, field)
    return _custom_from(source, field)


def require_format(value: object, field: str, known: int) -> None:
    """Check a `format` before anything else, since another one may have other fields."""
    found = value.get("format", known) if isinstance(value, dict) else known
    if type(found) is not int or found != known:
        message = f"This release reads format {known}, not {shown(found)}."
        raise InvalidInput(f"{field}.format", message)


@lru_cache(maxsize=128)
def _named(name: str, field: str) -> Rules:
    words = read_text(name, field, MAX_RULESET_NAME).split("+")
    first = read_choice(words[0], field, BUILT_IN)
    base, variants = (first, words[1:]) if first in PUBLISHED else ("standard", words)
    if len(variants) > MAX_VARIANTS:
        raise InvalidInput(field, f"At most {MAX_VARIANTS} variants stack, not {len(variants)}.")
    for variant in variants:
        read_choice(variant, field, tuple(VARIANTS))
    ruleset = with_variants(PUBLISHED[base], variants) | {"name": "+".join([base, *variants])}
    try:
        require_playable(ruleset, field)
    except InvalidInput as fault:
        raise InvalidInput(field, fault.message) from None
    return Rules(ruleset, built_in=True)


@lru_cache(maxsize=32)
def _custom_from(source: bytes, field: str) -> Rules:
    return _custom(orjson.loads(source), field)


def _custom(value: Json, field: str) -> Rules:
    require_format(value, field, FORMAT)
    given = read_object(value, field, (), ("format", "extends", "variants", *STANDARD))
    read_choice(given.get("game", "sumo"), f"{field}.game", ("sumo",))
    name = read_text(given.get("name", "custom"), f"{field}.name", MAX_RULESET_NAME)
    ruleset = _base_of(given, field) | {"name": name}
    for key in _FIELDS:
        if key in given:
            ruleset[key] = read_field(key, given[key], f"{field}.{key}")
    variants = read_list(given.get("variants", []), f"{field}.variants", MAX_VARIANTS)
    for index, variant in enumerate(variants):
        read_choice(variant, f"{field}.variants.{index}", tuple(VARIANTS))
    ruleset = with_variants(ruleset, variants)
    require_playable(ruleset, field)
    if _passes_for_built_in(ruleset):
        ruleset["name"] = "custom"
    return Rules(ruleset, built_in=False)


def _base_of(given: Json, field: str) -> Json:
    if "extends" in given:
        path = f"{field}.extends"
        return _named(read_text(given["extends"], path, MAX_RULESET_NAME), path).to_json()
    for key in _FIELDS:
        if key not in given and key not in _OPTIONS:
            message = 'This field is required. Give it, or add "extends": "standard".'
            raise InvalidInput(f"{field}.{key}", message)
    return STANDARD


def _passes_for_built_in(ruleset: Json) -> bool:
    """An edited download still has its old name. That is no fault, but the name must go."""
    with suppress(InvalidInput):
        return _named(name_id(ruleset["name"].strip()), "name").to_json() != ruleset
    return False
