"""Hashes passwords. Each call takes tens of milliseconds, so it belongs in the side process."""

import unicodedata
from typing import Final

from argon2 import PasswordHasher, Type
from argon2.exceptions import VerifyMismatchError

SHORTEST: Final = 8
LONGEST: Final = 1024
#: One of OWASP's settings: 19 MiB and two passes. A hash names its own, so these can change.
_HASHER: Final = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1, type=Type.ID)


def hash_password(password: str) -> str:
    return _HASHER.hash(_normal(password))


def is_password(stored: str | None, password: str) -> bool:
    """With no stored hash it does the same work, so that its time tells nothing."""
    if stored is None:
        hash_password(password)
        return False
    try:
        return _HASHER.verify(stored, _normal(password))
    except VerifyMismatchError:
        return False


def _normal(password: str) -> str:
    """Keyboards differ in how they write one accented letter."""
    return unicodedata.normalize("NFKC", password)
