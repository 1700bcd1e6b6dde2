"""The custom rulesets that this process has used lately. Both stores hold each by its digest."""

from collections.abc import Callable
from hashlib import sha1
from typing import Final

from tachiai_shared.games import Game
from tachiai_shared.recent import Recent

#: Both are bounded in bytes of JSON. A parsed ruleset takes several times as many.
_SOURCES: Final[Recent[bytes]] = Recent(16 * 2**20)
_PARSED: Final[Recent[object]] = Recent(4 * 2**20)
_LEAST_WEIGHT: Final = 16 * 1024


def digest(content: bytes) -> str:
    """This is SHA-1, the only hash that Redis's scripts have."""
    return sha1(content, usedforsecurity=False).hexdigest()


def source_of(ruleset_digest: str, fetch: Callable[[], bytes | None]) -> bytes | None:
    """Returns the ruleset's JSON, which is fetched unless it is at hand."""
    if source := _SOURCES.get(ruleset_digest) or fetch():
        _SOURCES.keep(ruleset_digest, source, max(len(source), _LEAST_WEIGHT))
    return source


def parsed(game: Game, source: bytes) -> object:
    """Returns what stands for the ruleset in a state that is loaded."""
    key = game.id.encode() + b" " + source
    rules = _PARSED.get(key) or game.prepared_ruleset(source)
    _PARSED.keep(key, rules, max(len(source), _LEAST_WEIGHT))
    return rules
