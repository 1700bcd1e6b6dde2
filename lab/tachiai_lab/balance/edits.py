"""What a balance search needs of a game: the single changes that it may make to a ruleset."""

from collections.abc import Iterable, Sequence
from typing import Final, Protocol, Self

from tachiai_shared.games import Json
from tachiai_shared.games.registry import find_game

MAX_LOCKS: Final = 1100
MAX_LOCK_LENGTH: Final = 120


class Edit(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def variant(self) -> str | None:
        """The variant that this edit amounts to, whose words then describe it."""

    @property
    def is_of_one_card(self) -> bool:
        """Such an edit is expected to do less than any other."""

    def clashes_with(self, other: Self) -> bool: ...


class Editor(Protocol):
    """A game's part `balance`, which may be a module. It is given rulesets in full."""

    def read_locks(self, locks: object, ruleset: Json) -> list[str]:
        """Returns the names of what must not change. Raises `InvalidInput` for an unknown one."""

    def possible_edits(self, ruleset: Json, locks: Sequence[str]) -> list[Edit]: ...

    def edited(self, ruleset: Json, edits: Iterable[Edit]) -> Json:
        """Returns the changed ruleset, which need not be one that can be played."""


def editor_of(game: str) -> Editor:
    """Raises `InvalidInput` for a game that has none."""
    editor: Editor = find_game(game).required_part("balance")
    return editor
