"""Fields for JSON bodies that convert nothing: `true`, `"12"` and `12.5` are no integers."""

import math
from collections.abc import Callable, Iterable
from typing import Any

from marshmallow import ValidationError, fields, validate

from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.reading import (
    read_bool,
    read_choice,
    read_int,
    read_list,
    read_text,
    shown,
)
from tachiai_shared.http.unions import PART


def _read(reader: Callable[..., Any], value: object, *bounds: object) -> Any:
    try:
        return reader(value, "", *bounds)
    except InvalidInput as error:
        raise ValidationError(error.message) from None


class Integer(fields.Integer):
    def __init__(self, low: int = 0, high: int = 2**31 - 1, **options: Any) -> None:
        super().__init__(validate=validate.Range(low, high), **options)
        self.bounds = (low, high)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        return _read(read_int, value, *self.bounds)


class Number(fields.Float):
    """Keeps an integer an integer."""

    def __init__(self, low: float, high: float, **options: Any) -> None:
        error = "Must be a number from {min} to {max}."
        super().__init__(validate=validate.Range(low, high, error=error), **options)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        if type(value) not in (int, float) or not math.isfinite(value):
            raise ValidationError(f"Must be a number, not {shown(value)}.")
        return value


class Boolean(fields.Boolean):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        return _read(read_bool, value)


class Text(fields.String):
    """At least one character, and no NUL, which PostgreSQL cannot store."""

    def __init__(self, longest: int, **options: Any) -> None:
        super().__init__(**options)
        self.validators.append(validate.Length(1, longest))
        self.longest = longest

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        if "\0" in _read(read_text, value, self.longest):
            raise ValidationError("Must not hold a NUL character.")
        return value


class Choice(fields.String):
    def __init__(self, choices: Iterable[str], **options: Any) -> None:
        self.choices = tuple(choices)
        super().__init__(validate=validate.OneOf(self.choices), **options)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        return _read(read_choice, value, self.choices)


class Items(fields.List[Any]):
    """A list whose length is checked first: marshmallow would load every item before that."""

    def __init__(self, item: fields.Field[Any], most: int, least: int = 0, **options: Any) -> None:
        super().__init__(item, validate=validate.Length(least, most), **options)
        self.bounds = (most, least)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        _read(read_list, value, *self.bounds)
        if isinstance(self.inner, Object):
            return value
        return super()._deserialize(value, *args, **kwargs)


class Object(fields.Field[Json]):
    """An object that a game reads: a state, a view. In `Items`, the game checks even its type."""

    def __init__(self, description: str, part: str | None = None, **options: Any) -> None:
        """`part` is its name among the games' schemas."""
        metadata = {"type": "object", "additionalProperties": True, "description": description}
        metadata |= {PART: part} if part else {}
        super().__init__(metadata=metadata | options.pop("metadata", {}), **options)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        if not isinstance(value, dict):
            raise ValidationError(f"Must be an object, not {shown(value)}.")
        return value


class Ruleset(fields.Field[str | Json]):
    """A ruleset's name or a custom ruleset, for the game to read."""

    def __init__(self, part: str = "CustomRuleset", **options: Any) -> None:
        """In an answer, a custom ruleset is whole: its `part` is `Ruleset`."""
        metadata = {
            PART: part,
            "type": ["string", "object"],
            "description": "A ruleset's name, such as `standard+overtime`, or a custom ruleset.",
        }
        super().__init__(metadata=metadata | options.pop("metadata", {}), **options)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        if not isinstance(value, (str, dict)):
            raise ValidationError(f"Must be a name or a custom ruleset, not {shown(value)}.")
        return value
