"""A view as numbers, and a number as an action."""

import struct
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tachiai_shared.games import Game, IllegalAction, InvalidInput, Json
from tachiai_shared.games.reading import read_int

#: `observation` and `action_mask`.
Observation = dict[str, NDArray[Any]]
_BYTE, _INT, _FLOAT = np.dtype(np.int8), np.dtype(np.intc), np.dtype(np.float32)


class Tally(NamedTuple):
    """A part of an observation with a number for each of some things: its count, over `most`."""

    among: Sequence[Hashable]
    most: int = 1


class Encoding(ABC):
    """The encoding of one game under one ruleset. It sees only a view, so it can leak nothing."""

    #: Changes whenever a number changes its meaning, which spoils the policies trained before.
    version = 1

    def __init__(
        self,
        game: Game,
        ruleset: object,
        action_names: Iterable[str],
        tallies: dict[str, Tally],
        measures: dict[str, list[int]],
    ) -> None:
        """An observation is the tallies and then the measures, each over the most it can be."""
        self.game = game
        self.ruleset = game.ruleset_reference(ruleset)
        #: What each action's number stands for.
        self.action_names = tuple(action_names)
        #: Where each named part lies in an observation.
        self.layout: dict[str, slice] = {}
        parts = {name: [most] * len(among) for name, (among, most) in tallies.items()} | measures
        scale: list[int] = []
        for name, part in parts.items():
            self.layout[name] = slice(len(scale), len(scale) + len(part))
            scale += part
        self.size = len(scale)
        self._scale = np.array(scale, _FLOAT)
        self._format = f"{self.size}i"
        self._tally_places = [
            places(tally.among, self.layout[name].start) for name, tally in tallies.items()
        ]
        self._no_counts = [0] * sum(map(len, self._tally_places))

    def encode(self, view: Json, legal_actions: list[Json]) -> Observation:
        """What the environment would give the seat that has this view and these actions."""
        if view.get("game") != self.game.id or view.get("seat") is None:
            raise InvalidInput("view", f"Must be a seat's view of {self.game.id}.")
        return self.encode_numbered(view, self.numbered(view, legal_actions))

    def decode(self, number: object, view: Json, legal_actions: list[Json]) -> Json:
        """The legal action that has this number. Raises `IllegalAction` if it is masked."""
        return self.decode_numbered(number, self.numbered(view, legal_actions))

    def numbered(self, view: Json, legal_actions: list[Json]) -> dict[int, Json]:
        """The legal actions, by their numbers."""
        try:
            return self._numbered(view, legal_actions)
        except KeyError as unknown:
            raise _not_in_ruleset(unknown) from None

    def encode_numbered(self, view: Json, numbered: dict[int, Json]) -> Observation:
        # Lists and struct, since NumPy takes several times as long over so few numbers.
        values, mask = self._no_counts.copy(), bytearray(len(self.action_names))
        try:
            for part, found in enumerate(self._tallied(view)):
                where = self._tally_places[part]
                for item in found:
                    values[where[item]] += 1
        except KeyError as unknown:
            raise _not_in_ruleset(unknown) from None
        values += self._measured(view)
        for number in numbered:
            mask[number] = 1
        observation = np.frombuffer(struct.pack(self._format, *values), _INT).astype(_FLOAT)
        observation /= self._scale
        return {"observation": observation, "action_mask": np.frombuffer(mask, _BYTE)}

    def decode_numbered(self, number: object, numbered: dict[int, Json]) -> Json:
        # A library's `predict` often answers with an array of one number.
        plain = number.item() if isinstance(number, np.ndarray) and number.size == 1 else number
        wanted = read_int(plain, "action", 0, len(self.action_names) - 1)
        if wanted not in numbered:
            name, legal = self.action_names[wanted], sorted(numbered)
            raise IllegalAction("masked", f"{wanted} ({name}) is masked: choose from {legal}.")
        return numbered[wanted]

    @abstractmethod
    def _tallied(self, view: Json) -> Sequence[Iterable[Hashable]]:
        """For each tally in order, the things to count."""

    @abstractmethod
    def _measured(self, view: Json) -> list[int]:
        """All the measures' numbers, in order."""

    @abstractmethod
    def _numbered(self, view: Json, legal_actions: list[Json]) -> dict[int, Json]:
        """Raises `KeyError` for an action that has no number."""


def places(items: Iterable[Any], start: int = 0) -> dict[Any, int]:
    return {item: place for place, item in enumerate(items, start)}


def own_first(view: Json) -> list[Json]:
    """The two players of a view, its own seat first."""
    players: list[Json] = view["players"]
    return players[::-1] if view["seat"] else players


def _not_in_ruleset(unknown: KeyError) -> InvalidInput:
    return InvalidInput("view", f"This encoding has no {unknown}. Is it made for another ruleset?")
