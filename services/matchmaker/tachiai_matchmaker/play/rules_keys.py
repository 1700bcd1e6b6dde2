"""Finds the stored rulesets that have given rules. Keys cannot be stored, so they are cached."""

from collections.abc import Collection
from typing import Final, NamedTuple

import orjson

from tachiai_matchmaker.stores.rulesets import digest
from tachiai_shared.games import InvalidInput
from tachiai_shared.games.registry import installed
from tachiai_shared.http.side_process import run_aside
from tachiai_shared.recent import Recent
from tachiai_shared.same_rules import rules_key

#: By game and digest.
_KEYS: Final[Recent[str]] = Recent(20_000)
#: More bytes of rulesets than this are read in the side process.
_LIGHT_BYTES: Final = 32 * 1024


class Rules(NamedTuple):
    game: str
    #: The JSON of the ruleset's reference.
    source: bytes
    key: str


def read_rules(game: str, ruleset: object = None) -> Rules:
    """Raises `InvalidInput` unless the game takes that ruleset."""
    reference = installed(game).ruleset_reference(ruleset)
    return Rules(game, orjson.dumps(reference), rules_key(installed(game), reference))


def same_among(rules: Rules, sources: Collection[bytes]) -> set[bytes]:
    """Returns those of the rulesets, each of which is JSON, that are these rules by any name."""
    names = {it: f"{rules.game} {digest(it)}" for it in sources if it != rules.source}
    keys = {it: _KEYS.get(name) for it, name in names.items()}
    unknown = [it for it, key in keys.items() if key is None]
    # A built-in ruleset has a short name, and takes as long to read as a small custom one.
    is_heavy = sum(max(len(it), 1024) for it in unknown) > _LIGHT_BYTES
    found = run_aside(_keys, rules.game, unknown) if is_heavy else _keys(rules.game, unknown)
    for source, key in zip(unknown, found, strict=True):
        keys[source] = key
        _KEYS.keep(names[source], key)
    return {it for it in sources if keys.get(it, rules.key) == rules.key}


def _keys(game: str, sources: list[bytes]) -> list[str]:
    keys = []
    for source in sources:
        try:
            keys.append(rules_key(installed(game), orjson.loads(source)))
        except InvalidInput:  # An upgraded game may refuse a ruleset that it once took.
            keys.append("")
    return keys
