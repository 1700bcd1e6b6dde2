"""What `.xlsx` and `.ods` files share: a zip of XML parts, read with a bound on the work.

openpyxl and odfpy would read them, but in a time that the file decides: they build every style,
and every cell of a merged or repeated range. An upload must not be able to hold up a server.
"""

import zlib
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from typing import Final
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from tachiai_lab.sheets.errors import Fault, TooMuch
from tachiai_lab.sheets.grid import MAX_FILLED_CELLS, Grid, Tab

MAX_PARTS: Final = 1000
MAX_TABS: Final = 100
MAX_UNPACKED_BYTES: Final = 32 * 2**20
#: These two are for the tabs of cards together, and again for the workbook's own parts.
MAX_PARSED_BYTES: Final = 4 * 2**20
MAX_TAGS: Final = 35_000
LONGEST_CELL: Final = 20_000
_LONGEST_NAME: Final = 60
#: How much is read of a tab to tell whether it holds cards: of each, and of all together.
_HEAD_TAGS: Final = 4000
_ALL_HEAD_TAGS: Final = 40_000
#: Room for the empty cells that formatting leaves, which are skipped and count as no tags.
_HEAD_BYTES_A_TAG: Final = 256
_CHUNK: Final = 4096

_DAMAGE: Final = (
    BadZipFile,
    EOFError,
    LookupError,
    OverflowError,
    RuntimeError,
    ValueError,
    expat.ExpatError,
    zlib.error,
)


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        raise Fault("damaged") from None


@dataclass
class Allowance:
    """What may still be read."""

    tags: int = MAX_TAGS
    size: int = MAX_PARSED_BYTES
    cells: int = MAX_FILLED_CELLS

    def spend(self, tags: int = 0, size: int = 0, cells: int = 0) -> None:
        self.tags -= tags
        self.size -= size
        self.cells -= cells
        if min(self.tags, self.size, self.cells) < 0:
            raise TooMuch


#: Puts a tab's cells into the grid, until they or the allowance run out.
Fill = Callable[[Grid, Allowance], None]


class Package:
    def __init__(self, data: bytes) -> None:
        if data.count(b"PK\x01\x02") > MAX_PARTS:
            raise TooMuch
        self._archive = ZipFile(BytesIO(data))
        self._bytes_left = MAX_UNPACKED_BYTES
        self.paths = self._archive.namelist()

    def part(self, path: str) -> bytes:
        """Returns its XML, which every spreadsheet writes in UTF-8."""
        if self._archive.getinfo(path).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Fault("damaged")
        # A zip's own account of its sizes may lie, so count what comes out.
        with self._archive.open(path) as part:
            xml = part.read(self._bytes_left + 1)
        self._bytes_left -= len(xml)
        if self._bytes_left < 0:
            raise TooMuch
        return xml


def elements(
    xml: bytes,
    tags: Container[str],
    allowance: Allowance,
    thinned: Callable[[bytes], bytes] = bytes,
) -> Iterator[Element]:
    """Those with one of the tags, each as it ends. Tags lose their namespaces.

    `thinned` takes out of a piece of the XML whatever need not be parsed.
    """
    builder, parser = TreeBuilder(), expat.ParserCreate("utf-8", intern=None)
    ended: list[Element] = []
    is_stuck = False

    def end(tag: str) -> None:
        nonlocal is_stuck
        is_stuck = False
        if (element := builder.end(tag)).tag in tags:
            ended.append(element)

    def refuse(*_: object) -> None:
        raise Fault("damaged")

    parser.buffer_text = True
    # A document type could hold an entity bomb.
    parser.StartDoctypeDeclHandler = refuse
    parser.StartElementHandler = lambda tag, fields: builder.start(tag.rpartition(":")[2], fields)
    parser.EndElementHandler = end
    parser.CharacterDataHandler = builder.data
    start, size = 0, _CHUNK
    while start < len(xml):
        chunk = thinned(xml[start : start + size])
        allowance.spend(
            tags=chunk.count(b"<") - chunk.count(b"</"), size=min(size, len(xml) - start)
        )
        start, is_stuck = start + size, len(chunk) == size
        parser.Parse(chunk, start >= len(xml))
        # expat reads an unfinished tag again with each piece, so a huge one needs growing pieces.
        size = 2 * size if is_stuck else _CHUNK
        yield from ended
        ended.clear()


def tabs_of(fills: list[tuple[str, Fill]]) -> list[Tab]:
    """Tabs that are read only as far as they are asked for."""
    if len(fills) > MAX_TABS:
        raise TooMuch
    shared, head_tags = Allowance(), min(_HEAD_TAGS, _ALL_HEAD_TAGS // max(len(fills), 1))
    return [_LazyTab(name[:_LONGEST_NAME], fill, head_tags, shared) for name, fill in fills]


class _LazyTab:
    def __init__(self, name: str, fill: Fill, head_tags: int, shared: Allowance) -> None:
        self.name = name
        self._fill = fill
        self._head_tags = head_tags
        self._shared = shared

    @cached_property
    def head(self) -> Grid | None:
        grid: Grid = {}
        with refusing_damage(), suppress(TooMuch):
            self._fill(grid, Allowance(self._head_tags, size=self._head_tags * _HEAD_BYTES_A_TAG))
            return grid or None
        return grid

    @cached_property
    def grid(self) -> Grid:
        grid: Grid = {}
        with refusing_damage():
            self._fill(grid, self._shared)
        return dict(sorted(grid.items()))
