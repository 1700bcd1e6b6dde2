# mypyc: compile
"""Typed descriptions of JSON. A shape gives its JSON Schema, and a `Value` also reads its value.

No schema has a `default`: client generators take a field that has one to be required.
"""

from abc import ABC, abstractmethod
from typing import Any, Final

from tachiai_shared.games.interface import Json
from tachiai_shared.games.reading import read_bool, read_choice, read_int, read_list, read_text


class Shape(ABC):
    @abstractmethod
    def schema(self) -> Json: ...


class Value(Shape):
    @abstractmethod
    def read(self, value: object, field: str) -> Any:
        """The checked value. Raises `InvalidInput` with the field's path."""


class Flag(Value):
    def schema(self) -> Json:
        return {"type": "boolean"}

    def read(self, value: object, field: str) -> bool:
        return read_bool(value, field)


class Integer(Value):
    def __init__(self, low: int, high: int) -> None:
        self.low = low
        self.high = high

    def schema(self) -> Json:
        return {"type": "integer", "minimum": self.low, "maximum": self.high}

    def read(self, value: object, field: str) -> int:
        return read_int(value, field, self.low, self.high)


class Text(Value):
    def __init__(self, longest: int) -> None:
        self.longest = longest

    def schema(self) -> Json:
        return {"type": "string", "minLength": 1, "maxLength": self.longest}

    def read(self, value: object, field: str) -> str:
        return read_text(value, field, self.longest)


class Word(Value):
    def __init__(self, *words: str) -> None:
        self.words = words

    def schema(self) -> Json:
        return {"type": "string", "enum": list(self.words)}

    def read(self, value: object, field: str) -> str:
        return read_choice(value, field, self.words)


class Values(Value):
    """A list of values. With `or_one`, a single value may stand in its place."""

    def __init__(self, item: Value, least: int, most: int, or_one: bool = False) -> None:
        self.item = item
        self.least = least
        self.most = most
        self.or_one = or_one

    def schema(self) -> Json:
        listed = ListOf(self.item, self.least, self.most)
        return (OneOf(self.item, listed) if self.or_one else listed).schema()

    def read(self, value: object, field: str) -> Any:
        if self.or_one and not isinstance(value, list):
            return self.item.read(value, field)
        items = enumerate(read_list(value, field, self.most, self.least))
        return [self.item.read(item, f"{field}.{index}") for index, item in items]


class ListOf(Shape):
    def __init__(self, item: Shape, least: int, most: int) -> None:
        self.item = item
        self.bounds = {"minItems": least, "maxItems": most}

    def schema(self) -> Json:
        return {"type": "array", "items": self.item.schema(), **self.bounds}


class OneOf(Shape):
    def __init__(self, *shapes: Shape) -> None:
        self.shapes = shapes

    def schema(self) -> Json:
        return {"oneOf": [shape.schema() for shape in self.shapes]}


class Plain(Shape):
    """A shape given by its schema."""

    def __init__(self, **schema: object) -> None:
        self.keywords: Json = schema

    def schema(self) -> Json:
        return self.keywords.copy()


class Record(Shape):
    """An object. One that clients write is `closed`; later releases may add to an answer."""

    def __init__(
        self,
        required: dict[str, Shape],
        optional: dict[str, Shape] | None = None,
        closed: bool = False,
    ) -> None:
        self.fields = required | (optional or {})
        self.required = tuple(required)
        self.closed = closed

    def schema(self) -> Json:
        properties = {key: shape.schema() for key, shape in self.fields.items()}
        schema: Json = {"type": "object", "properties": properties, "required": list(self.required)}
        return schema | {"additionalProperties": False} if self.closed else schema


NULL: Final = Plain(type="null")
STRING: Final = Plain(type="string")
COUNT: Final = Plain(type="integer", minimum=0)


def or_null(shape: Shape) -> Shape:
    return OneOf(shape, NULL)


def by_type(types: dict[str, dict[str, Shape]], closed: bool = False) -> Shape:
    """Objects whose other fields depend on their `type`, so that a typed client can narrow them."""
    records: list[Shape] = []
    for type, fields in types.items():
        tag: dict[str, Shape] = {"type": Word(type)}
        records.append(Record(tag | fields, closed=closed))
    return OneOf(*records)


def events(types: dict[str, dict[str, Shape]]) -> Shape:
    """Each has its `seat` among its fields, and gains its `text`."""
    text: dict[str, Shape] = {"text": STRING}
    return by_type({type: fields | text for type, fields in types.items()})
