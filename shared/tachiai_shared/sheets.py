"""Rulesets as files for people: a sheet to edit, or cards and rules to print.

A game brings these as its parts `sheets` and `printing`, which are loaded at first use.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Final, NamedTuple

from tachiai_shared.games import Game, InvalidInput, Json
from tachiai_shared.games.guard import GuardedGame
from tachiai_shared.games.reading import read_choice
from tachiai_shared.games.registry import find_game
from tachiai_shared.words import Words, words_for

SHEET_FORMATS: Final = ("csv", "xlsx")
MEDIA_TYPES: Final = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "pdf": "application/pdf",
}
#: Width and height in millimetres.
PAPERS: Final = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}


class SheetErrors(Exception):
    """All that is wrong with a sheet, by language and then by place.

    A place is `rows.7.copies`, `rows.7` or `file`, after `tabs.NAME.` if several tabs hold cards.
    """

    def __init__(self, messages: dict[str, dict[str, str]]) -> None:
        super().__init__(messages)
        self.messages = messages

    def __str__(self) -> str:
        return "\n".join(self.messages["en"].values())


class Checked(NamedTuple):
    """A draft and its warnings. A draft is a whole ruleset, whose effects may still be in words."""

    ruleset: Json
    #: What is written but not played, the worst first. Each has its `messages` by language.
    warnings: list[Json]

    def in_language(self, lang: str) -> Json:
        """Returns the API's answer, with the cards' `text` and each warning's `message`."""
        return {
            "ruleset": described(find_game(self.ruleset["game"]), self.ruleset, lang),
            "warnings": [it | {"message": it["messages"][lang]} for it in self.warnings],
        }

    @property
    def unplayed(self) -> list[str]:
        """The names of the cards whose words keep the ruleset from being played or printed."""
        game = find_game(self.ruleset["game"])
        return sheets_of(game).unplayed(self.ruleset) if "sheets" in game.parts else []

    def reasons_to_stop(self, lang: str) -> list[str]:
        """Returns the warnings about those words, or none if the ruleset can be played."""
        stopping = (warning for warning in self.warnings if warning.get("stops"))
        return [warning["messages"][lang] for warning in stopping] if self.unplayed else []

    def as_flavour(self) -> "Checked":
        """Returns the ruleset as if those words had been headed `flavour`."""
        if not self.unplayed:
            return self
        ruleset = sheets_of(find_game(self.ruleset["game"])).as_flavour(self.ruleset)
        return Checked(ruleset, [warning for warning in self.warnings if not warning.get("stops")])


class Sheets(ABC):
    """A game's part `sheets` is an instance of this. `tachiai_lab.sheets` has the file formats."""

    @abstractmethod
    def read(self, data: bytes, filename: str, variants: Sequence[str] = ()) -> Checked:
        """Returns the sheet's ruleset, named after its file. Raises `SheetErrors`."""

    @abstractmethod
    def check(self, ruleset: object) -> Checked:
        """Reads a ruleset's name or a custom ruleset as a draft. Raises `InvalidInput`."""

    @abstractmethod
    def write(self, draft: Json, format: str, lang: str) -> bytes:
        """Returns a file in one of `SHEET_FORMATS` that `read` takes for this draft."""

    def unplayed(self, ruleset: Json) -> list[str]:
        """Returns the names of the cards whose effects are still in words."""
        return []

    def as_flavour(self, ruleset: Json) -> Json:
        """Returns the ruleset with those words shown on the cards, and not played."""
        return ruleset

    def name_id(self, name: str) -> str:
        """Returns the built-in ruleset's name that a designer's own name could be taken for."""
        return name


class Printing(ABC):
    """A game's part `printing` is an instance of this. `tachiai_lab.printing` draws on paper."""

    @abstractmethod
    def pdf(self, ruleset: Json, words: Words, size: tuple[float, float]) -> bytes:
        """Returns the rules and every card. Raises `InvalidInput` for what cannot be printed."""

    @abstractmethod
    def card_texts(self, draft: Json) -> list[str]:
        """Returns the text of each different card, by which the server limits its work."""


def sheets_of(game: Game) -> Sheets:
    """Raises `InvalidInput` for a game that has no sheets."""
    sheets: Sheets = _guarded(game, "sheets", game.required_part("sheets"))
    return sheets


def printing_of(game: Game) -> Printing:
    """Raises `InvalidInput` for a game that has nothing to print."""
    printing: Printing = _guarded(game, "printing", game.required_part("printing"))
    return printing


def check_ruleset(game: Game, ruleset: object) -> Checked:
    """Reads a ruleset's name or a custom ruleset, of any game. Raises `InvalidInput`."""
    if "sheets" in game.parts:
        return sheets_of(game).check(ruleset)
    return Checked(game.ruleset(ruleset), [])


def described(game: Game, ruleset: Json, lang: str) -> Json:
    """Returns the whole ruleset with each card's `text` in that language."""
    words: Words = _guarded(game, "words", words_for(game.id, lang))
    return words.described(ruleset)


def differences(game: Game, before: Json, after: Json, lang: str) -> list[str]:
    """Returns a sentence for each change between two whole rulesets."""
    words: Words = _guarded(game, "words", words_for(game.id, lang))
    return words.differences(before, after)


def export(game: Game, ruleset: object, format: str, lang: str = "en", paper: str = "a4") -> bytes:
    """Returns the ruleset as a file. A sheet takes a draft, but only what can be played is printed.

    Raises `InvalidInput` for a bad argument, and for a game that lacks the part.
    """
    words = words_for(game.id, lang)
    if read_choice(format, "format", tuple(MEDIA_TYPES)) in SHEET_FORMATS:
        sheets = sheets_of(game)
        return sheets.write(sheets.check(ruleset).ruleset, format, lang)
    printing = printing_of(game)
    size = PAPERS[read_choice(paper, "paper", tuple(PAPERS))]
    return printing.pdf(game.ruleset(ruleset), words, size)


def _guarded(game: Game, name: str, part: object) -> Any:
    return _GuardedPart(game, name, part) if isinstance(game, GuardedGame) else part


class _GuardedPart:
    """Passes calls on to a part. Whatever one raises, but for a refusal, becomes a `GameError`."""

    def __init__(self, game: GuardedGame, name: str, part: object) -> None:
        self._game, self._doing, self._part = game, f"using its part {name!r}", part

    def __getattr__(self, method: str) -> Callable[..., Any]:
        return lambda *given: self._game.run(
            self._doing, lambda: getattr(self._part, method)(*given), InvalidInput, SheetErrors
        )
