"""Reads a list's cursor, which is the sort key of the last item on the page before."""

import math
from collections.abc import Callable
from typing import Any, Final

from tachiai_shared.games import InvalidInput

#: Redis keeps a score as a double, which holds whole numbers exactly up to this one.
LARGEST: Final = 2**53


def read_cursor(
    cursor: str, *kinds: Callable[[str], object], separator: str = "~"
) -> tuple[Any, ...]:
    """Returns the cursor's parts. Each kind is `int`, `float` or `str`, and no `int` is negative.

    Only the last part may hold the separator. Raises `InvalidInput` for any other cursor.
    """
    try:
        texts = cursor.split(separator, len(kinds) - 1)
        return tuple(_part(kind, text) for kind, text in zip(kinds, texts, strict=True))
    except ValueError:
        message = "Must be the `next` of an earlier page of this list."
        raise InvalidInput("cursor", message) from None


def _part(kind: Callable[[str], object], text: str) -> object:
    value = kind(text)
    if isinstance(value, int) and not (text.isascii() and text.isdigit() and value <= LARGEST):
        raise ValueError(text)
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError(text)
    return value
