"""A bounded memory of what a process has seen lately."""

import threading
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Recent(Generic[Value]):
    """Holds the values that were kept last, up to a total weight."""

    def __init__(self, most: int) -> None:
        self._room = most
        self._values: dict[str | bytes, tuple[Value, int]] = {}
        self._lock = threading.Lock()

    def get(self, key: str | bytes) -> Value | None:
        found = self._values.get(key)
        return None if found is None else found[0]

    def forget(self, key: str | bytes) -> None:
        with self._lock:
            self._room += self._values.pop(key, (None, 0))[1]

    def keep(self, key: str | bytes, value: Value, weight: int = 1) -> None:
        with self._lock:
            self._room += self._values.pop(key, (value, 0))[1] - weight
            self._values[key] = value, weight
            while self._room < 0:
                self._room += self._values.pop(next(iter(self._values)))[1]
