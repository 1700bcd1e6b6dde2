# mypyc: compile
"""Strict readers for untrusted JSON. Each returns the value, or raises with the field's path."""

import json
from collections.abc import Iterable
from difflib import get_close_matches
from numbers import Integral
from typing import Any, Final

from tachiai_shared.games.chance import MAX_SEED_LENGTH, new_seed
from tachiai_shared.games.errors import InvalidInput

#: With its sign, the longest integer seed is as long as the longest text.
_SEED_BOUND: Final[int] = 10 ** (MAX_SEED_LENGTH - 1)


def shown(value: object) -> str:
    """A value as a message quotes it: short, and never a whole container."""
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, list):
        return "a list"
    if isinstance(value, str):
        return json.dumps(_clipped(value), ensure_ascii=False)
    if value is None or isinstance(value, (bool, float)):
        return json.dumps(value)
    number = as_integer(value)
    if number is not None:
        return str(number) if abs(number) < 10**20 else "a huge number"
    return f"a {type(value).__name__}"


def as_integer(value: Any) -> int | None:
    """The value as a plain `int` if it is an integer, NumPy's included. A bool is none."""
    if isinstance(value, bool):
        return None
    if isinstance(value, int):
        return value
    return int(value) if isinstance(value, Integral) else None


def _clipped(text: str) -> str:
    whole = text if len(text) <= 60 else text[:60] + "…"
    return whole.encode(errors="replace").decode()


def path_to(field: str, key: object) -> str:
    name = _clipped(str(key))
    return f"{field}.{name}" if field else name


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or lists them when none is near."""
    words = list(known)
    nearest = get_close_matches(word[:60].casefold(), words, n=1, cutoff=0.5)
    if nearest:
        return f'Did you mean "{nearest[0]}"?'
    if not words:
        return "Leave it out."
    return f"Use one of: {', '.join(words[:20])}{', …' if len(words) > 20 else ''}."


def read_object(
    value: object, field: str, required: tuple[str, ...], optional: tuple[str, ...] = ()
) -> dict[str, Any]:
    """An object with all the required keys, and no others but the optional ones."""
    if not isinstance(value, dict):
        raise InvalidInput(field, f"Must be an object, not {shown(value)}.")
    for key in value:
        if key not in required and key not in optional:
            hint = suggestion(str(key), required + optional)
            raise InvalidInput(path_to(field, key), f"Unknown field. {hint}")
    for name in required:
        if name not in value:
            raise InvalidInput(path_to(field, name), "This field is required.")
    return value


def read_list(value: object, field: str, most: int, least: int = 0) -> list[Any]:
    if not isinstance(value, list):
        raise InvalidInput(field, f"Must be a list, not {shown(value)}.")
    if not least <= len(value) <= most:
        wanted = f"exactly {most}" if least == most else f"{least} to {most}"
        raise InvalidInput(field, f"Must hold {wanted} items, not {len(value)}.")
    return value


def read_int(value: object, field: str, low: int, high: int) -> int:
    number = as_integer(value)
    if number is None or not low <= number <= high:
        raise InvalidInput(field, f"Must be an integer from {low} to {high}, not {shown(value)}.")
    return number


def read_bool(value: object, field: str) -> bool:
    if not isinstance(value, bool):
        raise InvalidInput(field, f"Must be true or false, not {shown(value)}.")
    return value


def read_text(value: object, field: str, longest: int) -> str:
    if not isinstance(value, str) or not 1 <= len(value) <= longest:
        raise InvalidInput(field, f"Must be text of 1 to {longest} characters, not {shown(value)}.")
    try:
        value.encode()
    except UnicodeEncodeError:
        raise InvalidInput(field, "Must be valid Unicode, with no lone surrogate.") from None
    return value


def read_choice(value: object, field: str, choices: tuple[str, ...]) -> str:
    if not isinstance(value, str) or value not in choices:
        hint = suggestion(value if isinstance(value, str) else "", choices)
        raise InvalidInput(field, f"Cannot be {shown(value)}. {hint}")
    return value


def read_seat(value: object, field: str, seats: int = 2) -> int | None:
    """One of that many seats, or null for nobody."""
    return None if value is None else read_int(value, field, 0, seats - 1)


def read_seed(value: object, field: str = "seed") -> str:
    """A seed as states and records hold it: text."""
    return read_text(value, field, MAX_SEED_LENGTH)


def chosen_seed(seed: object) -> str:
    """A caller's seed as text: 42 is "42", and None draws a random one."""
    if seed is None:
        return new_seed()
    number = None if isinstance(seed, str) else as_integer(seed)
    return read_seed(seed if number is None or abs(number) >= _SEED_BOUND else str(number))
