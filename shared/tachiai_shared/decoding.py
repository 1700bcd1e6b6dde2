"""The text of a file, in whichever encoding an editor or a spreadsheet saved it."""

from typing import Final

from charset_normalizer import from_bytes

from tachiai_shared.games import InvalidInput

#: A short sheet is too little evidence to choose among every encoding that the library knows.
_ENCODINGS: Final = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "cp1251"]


def decode(data: bytes, field: str) -> str:
    """Returns the text, or raises `InvalidInput` if the bytes are none."""
    # Card names look messy to the library, and its default samples can miss the few that matter.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0, steps=1, chunk_size=2**16)
    if not readings:
        message = "This is not text in UTF-8, UTF-16, Windows-1252 or Windows-1251."
        raise InvalidInput(field, f"{message} Save it as UTF-8.")
    # The library's own order can put a code page before valid UTF-8, as it does for "Tsuki™".
    text = str(min(readings, key=lambda it: ("utf_8" not in it.could_be_from_charset, it.chaos)))
    # Old DOS tools end a file with Ctrl-Z.
    return text.lstrip("\ufeff").rstrip("\x1a\x00")
