"""The text of a file, in whichever encoding an editor or a spreadsheet saved it."""

import codecs
import re

from tachiai_shared.games import InvalidInput

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def decode(data: bytes, field: str) -> str:
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        # Old DOS tools end a file with Ctrl-Z.
        text = text.lstrip("\ufeff").rstrip("\x1a\x00")
        if not re.search(r"[\x00-\x08]", text):
            return text
    raise InvalidInput(
        field, "This is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
    )


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    even, odd = data[0:200:2], data[1:200:2]
    if odd.count(0) > len(odd) / 2:
        return ("utf-16-le",)
    if even.count(0) > len(even) / 2:
        return ("utf-16-be",)
    return ("utf-8", "cp1252")
