"""Players' names: letters of any script, unique whatever their case or width."""

import re
import unicodedata
from typing import Final

from tachiai_shared.games import InvalidInput

SHORTEST, LONGEST = 2, 24

#: Letters and marks that show as nothing, and would let one name pass for another.
_INVISIBLE: Final = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)


def name_key(name: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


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
