"""One cell's text as a value. Each reader returns it, or raises a `Fault`."""

import csv
import re
import unicodedata
from functools import lru_cache
from typing import Final

from tachiai_lab.sheets.errors import Fault
from tachiai_lab.sheets.grid import Row, Unreadable, from_text, tidy
from tachiai_shared.games.reading import shown
from tachiai_sumo.rules.limits import (
    MAX_BANS,
    MAX_BOUTS,
    MAX_DECK,
    MAX_FLAVOUR,
    MAX_HAND,
    MAX_IMPETUS,
    MAX_NAME,
)
from tachiai_sumo.rules.ruleset_fields import RANGES, STAKES
from tachiai_sumo.sheets.vocabulary import CHOICES, COLOURS, FLAGS, Vocabulary, fold

_LIMITS: Final = {"copies": (0, MAX_DECK), "impetus": (1, MAX_IMPETUS), **RANGES}
_NUMBER: Final = re.compile(r"'?([-+−–]?) ?(\d{1,9}([.,]\d{1,15})?([eE]\+?00?)?)")
DASHES: Final = ("-", "–", "—")
_CONTROL: Final = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")


def read_cell(key: str, text: str) -> object:
    """By its column's English heading, or the option's name."""
    if isinstance(text, Unreadable):
        raise Fault(text)
    if key in CHOICES:
        return _word(text, CHOICES[key])
    match key:
        case "name":
            return read_name(from_text(text))
        case "colours" | "ban_colours":
            return _colours(text)
        case "ban":
            return _names(from_text(text))
        case "sizes":
            return _by_bout(text, 1, MAX_HAND)
    if key in STAKES and not re.fullmatch(r"\d+,\d+", text):
        first, *later = _by_bout(text, *RANGES[key])
        return [first, *later] if later else first
    if key in _LIMITS:
        return _number(text, *_LIMITS[key])
    if is_number(text):
        return bool(_number(text, 0, 1))
    return _word(text, FLAGS) == "yes"


def is_number(text: str) -> bool:
    return _whole(text) is not None


def is_zero(text: str) -> bool:
    return _whole(text) == 0


def says_nothing(text: str) -> bool:
    """Whether it is a 0 or a no, as people put where a cell does not apply."""
    return is_zero(text) or FLAGS.find(text) == "no"


def is_blank(row: Row) -> bool:
    """Returns whether the row holds only unticked boxes, which spreadsheets fill far down."""
    return all(text.upper() in ("FALSE", "FALSO") for text in row.values())


def prose(text: str) -> str:
    """Returns a cell of free text on one line, or nothing for a dash."""
    line = " ".join(_CONTROL.sub(" ", tidy(from_text(text[: 10 * MAX_FLAVOUR]))).split())
    return "" if line in DASHES else unicodedata.normalize("NFC", line)


def name_text(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(tidy(text[: 10 * MAX_NAME]).split()))


def read_name(text: str) -> str:
    name = name_text(text)
    if not 1 <= len(name) <= MAX_NAME or _CONTROL.search(name):
        raise Fault("bad_name", most=MAX_NAME)
    return name


def _word(text: str, words: Vocabulary) -> str:
    # A doubt, as in "yes?" or "move (or judge)", is not ours to settle.
    key = None if re.search(r"[?(]", text) else words.find(text)
    if key is None:
        raise Fault("not_a_word", value=shown(text), words=words.listing())
    return key


@lru_cache(maxsize=256)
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


def _by_bout(text: str, low: int, high: int) -> list[int]:
    numbers = [text] if is_number(text) else re.split(r"[,;\s]+", text, maxsplit=MAX_BOUTS)
    if len(numbers) > MAX_BOUTS:
        raise Fault("too_many", most=MAX_BOUTS)
    return [_number(number, low, high) for number in numbers]


def _colours(text: str) -> list[str]:
    words = re.findall(r"[^\s,;/+&|-]+", text[:100]) or [text]
    if re.fullmatch(r"[abcx]+", text, re.IGNORECASE):
        words = list(text[:5])
    colours = [_word(word, COLOURS) for word in words if fold(word) not in ("e", "and")]
    if len(set(colours)) < len(colours):
        raise Fault("repeated_colour")
    return colours or [_word(text, COLOURS)]


def _names(text: str) -> list[str]:
    """Commas or lines part them, and a name that has a comma is in quotes."""
    lines = csv.reader(text.splitlines(), skipinitialspace=True)
    names = [name for line in lines for name in line if tidy(name)]
    if len(names) > MAX_BANS:
        raise Fault("too_many", most=MAX_BANS)
    return [read_name(name) for name in names]
