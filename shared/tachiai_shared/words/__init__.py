"""Finds a game's words for its cards, variants, options, rulesets and metrics.

The page, the sheets, the reports, the PDF and the terminal all take them from here.
"""

from functools import cache
from types import ModuleType
from typing import Final

from tachiai_shared.games.errors import GameError
from tachiai_shared.games.reading import read_choice
from tachiai_shared.games.registry import find_game
from tachiai_shared.words.lookup import Words

__all__ = ["LANGUAGES", "Words", "words_for"]

LANGUAGES: Final = ("en", "it")


@cache
def words_for(game: str, lang: str = "en") -> Words:
    """Returns a game's words. Its part `words` is a package of JSON files, or extends `Words`.

    Raises `InvalidInput` for an unknown game or language, and `GameError` for broken words.
    """
    part, lang = find_game(game).part("words"), read_choice(lang, "lang", LANGUAGES)
    try:
        if isinstance(part, ModuleType):
            return Words(lang, part.__name__)
        kind: type[Words] = part or Words
        return kind(lang)
    except Exception as error:
        raise GameError(game, "reading its words", error) from error
