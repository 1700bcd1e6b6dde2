"""One cell's text as a value. Each reader returns it, or raises a `Fault`."""

import csv
import re
import unicodedata
from typing import Final

from tachiai_shared.games.reading import shown
from tachiai_shared.games.sumo.limits import (
    MAX_BANS,
    MAX_BOUTS,
    MAX_DECK,
    MAX_HAND,
    MAX_IMPETUS,
    MAX_NAME,
)
from tachiai_shared.games.sumo.ruleset_fields import RANGES
from tachiai_shared.sheets.errors import Fault
from tachiai_shared.sheets.grid import Unreadable, from_text, tidy
from tachiai_shared.sheets.sumo.words import COLOURS, FLAGS, KINDS, OPTIONS, Words, fold

_LIMITS: Final = {"copies": (1, MAX_DECK), "impetus": (1, MAX_IMPETUS), **RANGES}
_NUMBER: Final = re.compile(r"'?([-+−–]?) ?(\d{1,9}([.,]\d{1,15})?([eE]\+?00?)?)")
_CONTROL: Final = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")


def read_cell(key: str, text: str, lang: str) -> object:
    """By its column's English heading, or the option's name."""
    if isinstance(text, Unreadable):
        raise Fault(text)
    match key:
        case "kind":
            return _word(text, KINDS, lang)
        case "option":
            return _word(text, OPTIONS, lang)
        case "name":
            return read_name(from_text(text))
        case "colours":
            return _colours(text, lang)
        case "ban":
            return _names(from_text(text))
        case "sizes":
            return _sizes(text)
    if key in _LIMITS:
        return _number(text, *_LIMITS[key])
    if _whole(text) is not None:
        return bool(_number(text, 0, 1))
    return _word(text, FLAGS, lang) == "yes"


def says_nothing(text: str) -> bool:
    """Whether it is a 0 or a no, as people put where a cell does not apply."""
    return _whole(text) == 0 or FLAGS.find(text) == "no"


def read_name(text: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(tidy(text[: 10 * MAX_NAME]).split()))
    if not 1 <= len(name) <= MAX_NAME or _CONTROL.search(name):
        raise Fault("bad_name", most=MAX_NAME)
    return name


def _word(text: str, words: Words, lang: str) -> str:
    # A doubt, as in "yes?" or "move (or judge)", is not ours to settle.
    key = None if re.search(r"[?(]", text) else words.find(text)
    if key is None:
        raise Fault("not_a_word", value=shown(text), words=words.listed(lang))
    return key


def _whole(text: str) -> int | None:
    """The whole number that the text is, in any of a spreadsheet's formats."""
    found = _NUMBER.fullmatch(text)
    if found is None:
        return None
    size = float(found[2].replace(",", "."))
    return int(size if found[1] in ("", "+") else -size) if size.is_integer() else None


def _number(text: str, low: int, high: int) -> int:
    if re.fullmatch(r"\D*[1-9]\d{0,2}[.,]\d{3}", text[:20]):
        raise Fault("thousands", value=shown(text))
    number = _whole(text)
    if number is None or not low <= number <= high:
        raise Fault("not_a_number", value=shown(text), low=low, high=high)
    return number


def _sizes(text: str) -> list[int]:
    """One for each bout."""
    sizes = [text] if _whole(text) else re.split(r"[,;\s]+", text, maxsplit=MAX_BOUTS)
    if len(sizes) > MAX_BOUTS:
        raise Fault("too_many", most=MAX_BOUTS)
    return [_number(size, 1, MAX_HAND) for size in sizes]


def _colours(text: str, lang: str) -> list[str]:
    words = re.findall(r"[^\s,;/+&|-]+", text[:100]) or [text]
    if re.fullmatch(r"[abcx]+", text, re.IGNORECASE):
        words = list(text[:5])
    colours = [_word(word, COLOURS, lang) for word in words if fold(word) not in ("e", "and")]
    if len(set(colours)) < len(colours):
        raise Fault("repeated_colour")
    return colours or [_word(text, COLOURS, lang)]


def _names(text: str) -> list[str]:
    """Commas or lines part them, and a name that has a comma is in quotes."""
    lines = csv.reader(text.splitlines(), skipinitialspace=True)
    names = [name for line in lines for name in line if tidy(name)]
    if len(names) > MAX_BANS:
        raise Fault("too_many", most=MAX_BANS)
    return [read_name(name) for name in names]
