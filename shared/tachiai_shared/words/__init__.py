"""The one home of the words for cards, variants, options, rulesets and metrics, in each language.

The page, the sheets, the reports, the PDF and the terminal all take them from here.
"""

from functools import cache
from typing import Final

from tachiai_shared.games.reading import read_choice
from tachiai_shared.games.registry import find_game
from tachiai_shared.words.lookup import Words

__all__ = ["LANGUAGES", "Words", "words_for"]

LANGUAGES: Final = ("en", "it")


@cache
def words_for(game: str, lang: str = "en") -> Words:
    """The words of the game with this id. Raises `InvalidInput` for an unknown game or language."""
    kind: type[Words] = find_game(game).part("words") or Words
    return kind(read_choice(lang, "lang", LANGUAGES))
