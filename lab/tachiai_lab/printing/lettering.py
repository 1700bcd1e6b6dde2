"""The fonts, and text broken into lines to fit a box. Lengths are millimetres; sizes, points."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Final

from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont

REGULAR: Final = "DejaVuSans"
BOLD: Final = "DejaVuSans-Bold"
ITALIC: Final = "DejaVuSans-Oblique"
_LEADING: Final = 1.25
#: A number that ends a phrase stays with the word before it.
_BREAK: Final = re.compile(r" (?![0-9]+[.;])")


def _register(name: str) -> set[int]:
    """Returns the font's characters. DejaVu has Europe's alphabets."""
    font = TTFont(name, str(Path(__file__).with_name("fonts") / f"{name}.ttf"))
    registerFont(font)
    return set(font.face.charToGlyph)


_UPRIGHT: Final = _register(REGULAR) & _register(BOLD)
_SLANTED: Final = _register(ITALIC)
#: Soft hyphens, joiners, direction marks and variation selectors have no ink.
_INKLESS: Final = re.compile("[\xad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff]")


def printable(text: str) -> str:
    """Returns the text as it is drawn: accents composed, and with plain spaces only."""
    return " ".join(unicodedata.normalize("NFC", _INKLESS.sub("", text)).split())


def unprintable(text: str) -> list[str]:
    """Returns the letters that the fonts lack, and those that run from right to left."""
    return [letter for letter in dict.fromkeys(printable(text)) if not _can_print(letter)]


def slanted(text: str) -> str:
    """Returns the font for an aside: italic, unless that lacks one of the text's letters."""
    return ITALIC if _SLANTED.issuperset(map(ord, printable(text))) else REGULAR


@lru_cache(maxsize=4096)
def _can_print(letter: str) -> bool:
    return (
        ord(letter) in _UPRIGHT
        and not unicodedata.category(letter).startswith("C")
        and unicodedata.bidirectional(letter) not in ("R", "AL")
    )


def width_of(text: str, font: str, size: float) -> float:
    return _width_at_one_point(text, font) * size


@lru_cache(maxsize=4096)
def _width_at_one_point(text: str, font: str) -> float:
    return float(stringWidth(text, font, 1)) / mm


def height_of(size: float) -> float:
    """Of one line."""
    return size * _LEADING / mm


def wrapped(text: str, font: str, size: float, width: float) -> Iterator[str]:
    """Lines break at spaces, and inside a word only if it is longer than a line."""
    line, used, space = "", 0.0, width_of(" ", font, size)
    for word in _BREAK.split(text):
        needed = width_of(word, font, size)
        if line and used + space + needed > width:
            yield line
            line, used = "", 0.0
        if needed <= width:
            line, used = (f"{line} {word}", used + space + needed) if line else (word, needed)
            continue
        for letter in word:
            needed = width_of(letter, font, size)
            if used + needed > width:
                yield line
                line, used = "", 0.0
            line, used = line + letter, used + needed
    yield line


@dataclass(frozen=True)
class Paragraph:
    text: str
    font: str = REGULAR
    #: The space above it, in lines, unless it comes first.
    gap: float = 0.35


@dataclass(frozen=True)
class Line:
    text: str
    font: str
    #: From the top of its block to its own.
    top: float


@dataclass(frozen=True)
class Block:
    lines: list[Line]
    size: float
    #: False if the text had to be cut short.
    whole: bool = True

    @property
    def height(self) -> float:
        return self.lines[-1].top + height_of(self.size) if self.lines else 0.0


def lines_of(paragraphs: Sequence[Paragraph], size: float, width: float) -> Iterator[Line]:
    top = 0.0
    for paragraph in paragraphs:
        top += paragraph.gap * height_of(size) if top else 0.0
        for text in wrapped(printable(paragraph.text), paragraph.font, size, width):
            yield Line(text, paragraph.font, top)
            top += height_of(size)


def fitted(
    paragraphs: Sequence[Paragraph], sizes: Sequence[float], width: float, height: float
) -> Block:
    """At the first of the sizes at which all fits, or else cut short at the last."""
    ink = sum(width_of(paragraph.text, paragraph.font, 1) for paragraph in paragraphs)
    # Breaking lines is the slow part, so a size at which the text would cover the box is not tried.
    hopeful = [size for size in sizes[:-1] if ink * size * height_of(size) < 1.2 * width * height]
    for size in [*hopeful, sizes[-1]]:
        lines: list[Line] = []
        for line in lines_of(paragraphs, size, width):
            if line.top + height_of(size) > height:
                break
            lines.append(line)
        else:
            return Block(lines, size)
    last = lines.pop()
    return Block([*lines, Line(f"{last.text[:-2]}…", last.font, last.top)], size, whole=False)
