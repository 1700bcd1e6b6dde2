# mypyc: compile
"""Chance: the public shuffle that any language can replay, and a cheap source for search."""

import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha256
from importlib import import_module
from typing import Any, Final, TypeVar, final

from mypy_extensions import i64, mypyc_attr

Item = TypeVar("Item")

MAX_SEED_LENGTH: Final = 128


def _short_text_sha256() -> Callable[[bytes], Any]:
    """CPython's own SHA-256 where it has one: on a few bytes, OpenSSL's takes twice as long."""
    for module in ("_sha2", "_sha256"):
        with suppress(ImportError):
            found: Callable[[bytes], Any] = import_module(module).sha256
            return found
    return sha256


def _places(count: int) -> list[bytes]:
    return [b"%d" % place for place in range(count)]


_SHA256: Final = _short_text_sha256()
_PLACES: Final = _places(500)
_ONE_BLOCK: Final = 64


def shuffle_order(count: int, seed: str, label: str) -> list[int]:
    """The places of `count` sorted items, in the order in which the shuffle leaves them."""
    prefix = f"{seed}:{label}:".encode()
    places = _PLACES[:count] if count <= len(_PLACES) else _places(count)
    # Hex keeps the digests' order, and text sorts faster than bytes.
    if len(prefix) < _ONE_BLOCK:
        keys = [_SHA256(prefix + place).hexdigest() for place in places]
    else:
        begun = _SHA256(prefix)
        keys = [_finished(begun, place) for place in places]
    return sorted(range(count), key=keys.__getitem__)


def _finished(begun: Any, rest: bytes) -> Any:
    """A long seed is hashed once, not once for each item."""
    hasher = begun.copy()
    hasher.update(rest)
    return hasher.hexdigest()


def shuffle(items: Iterable[Item], seed: str, label: str) -> list[Item]:
    """Sort the items, then order them by the SHA-256 of "{seed}:{label}:{place}"."""
    ordered: list[Any] = list(items)
    ordered.sort()
    return [ordered[place] for place in shuffle_order(len(ordered), seed, label)]


def new_seed() -> str:
    return secrets.token_hex(16)


def commitment(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()


@final
@mypyc_attr(serializable=True)
class Rng:
    """Marsaglia's multiply-with-carry generator. Nothing overflows, so both builds agree."""

    __slots__ = ("word",)

    def __init__(self, seed: str) -> None:
        self.word: i64 = int.from_bytes(sha256(seed.encode()).digest()[:7], "big") | 1

    def below(self, bound: i64) -> i64:
        """A number from 0 to `bound` - 1, for a bound under 2**31."""
        self.word = 1967773755 * (self.word & 0xFFFFFFFF) + (self.word >> 32)
        return ((self.word & 0xFFFFFFFF) * bound) >> 32

    def shuffle(self, items: list[int]) -> None:
        last: i64 = len(items) - 1
        while last > 0:
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
            last -= 1
