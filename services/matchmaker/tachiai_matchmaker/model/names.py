"""Players' names: letters of any script, unique whatever their case, width or script."""

import re
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Final

import orjson

from tachiai_shared.games import InvalidInput
from tachiai_shared.house import HOUSE_BOTS

SHORTEST, LONGEST = 2, 24
#: The house bots, and what the page calls a deleted account.
_RESERVED: Final = (*HOUSE_BOTS, "Anonymous", "Anonimo")

#: Letters and marks that show as nothing, and would let one name pass for another.
_INVISIBLE: Final = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)


def name_key(name: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def shapes_of(name: str) -> set[str]:
    """Names that look alike share one of these: skeletons, as Unicode's UTS 39 defines them.

    There are two because a capital and its small letter can each pass for a different letter.
    """
    return {_skeleton(name_key(form)).casefold() for form in (name, _skeleton(name))}


def is_reserved(name: str) -> bool:
    return any(shapes_of(name) & shapes_of(reserved) for reserved in _RESERVED)


def read_name(text: str) -> str:
    name = unicodedata.normalize("NFC", text)
    if not SHORTEST <= len(name) <= LONGEST:
        raise InvalidInput("name", f"Must have {SHORTEST} to {LONGEST} characters.")
    for index, character in enumerate(name):
        if not _is_allowed(character, index) or " " in name_key(character):
            message = f"Use only letters, digits, - and _, not {character!r}"
            raise InvalidInput("name", f"{message} (U+{ord(character):04X}).")
    return name


def _is_allowed(character: str, index: int) -> bool:
    # Many scripts write their vowels as marks on the letter before.
    is_mark = index > 0 and unicodedata.category(character) in ("Mn", "Mc")
    is_plain = character.isalpha() or character.isdecimal() or character in "-_"
    return (is_plain or is_mark) and not _INVISIBLE.match(character)


def _skeleton(text: str) -> str:
    letters = map(_prototype, unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFD", "".join(letters))


def _prototype(letter: str) -> str:
    return _prototypes().get(letter, letter)


@cache
def _prototypes() -> dict[str, str]:
    """What each confusable character stands for.

    The library lists every pair in both directions. A prototype is the one with more partners.
    """
    text = files("confusable_homoglyphs").joinpath("confusables.json").read_text("utf-8")
    # Right-to-left characters come wrapped in direction marks.
    partners = {
        letter.strip("\u200e"): [partner["c"].strip("\u200e") for partner in listed]
        for letter, listed in orjson.loads(text).items()
    }
    return {
        letter: min(letter, listed[0], key=lambda one: (-len(partners[one]), one))
        for letter, listed in partners.items()
        if len(letter) == len(listed) == 1
    }
