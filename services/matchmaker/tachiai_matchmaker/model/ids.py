"""Ids that cannot be guessed: having a challenge's or a private match's id is having access."""

import hmac
import re
import secrets
import string
from hashlib import sha256
from typing import Final

from tachiai_shared.games import InvalidInput

_ALPHABET: Final = string.digits + string.ascii_letters
_LENGTH: Final = 16
_ID: Final = re.compile(rf"([a-z])_[0-9A-Za-z]{{{_LENGTH}}}")


def new_id(kind: str) -> str:
    return _spelled(kind, secrets.randbits(128))


def derived_id(kind: str, secret: str, *parts: str) -> str:
    """The same parts give the same id, so a repeated request finds what the first one made."""
    return _spelled(kind, int(signature(secret, kind, *parts), 16))


def key_reused() -> InvalidInput:
    return InvalidInput("Idempotency-Key", "This key went with another request. Use a new one.")


def signature(secret: str, *parts: str) -> str:
    return hmac.digest(secret.encode(), "\n".join(parts).encode(), "sha256").hex()


def secret_hash(secret: str) -> str:
    """Returns what is stored in place of a token or a code. Both are too random to need a salt."""
    return sha256(secret.encode()).hexdigest()


def is_id(text: str, kind: str) -> bool:
    """Only such text may become part of a Redis key."""
    found = _ID.fullmatch(text)
    return found is not None and found[1] == kind


def _spelled(kind: str, number: int) -> str:
    base = len(_ALPHABET)
    return f"{kind}_" + "".join(_ALPHABET[number // base**place % base] for place in range(_LENGTH))
