"""The cells of an Excel workbook.

openpyxl would do this, but in a time that the file decides: it builds every style, and every cell
of a merged range. Here the work is bounded, so that an upload cannot hold up a server.
"""

import posixpath
import re
import zlib
from io import BytesIO
from typing import Final
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from tachiai_shared.sheets.errors import Fault
from tachiai_shared.sheets.grid import Grid, Unreadable, require_few_cells, tidy

MAX_PARTS: Final = 1000
MAX_UNPACKED_BYTES: Final = 1024 * 1024
MAX_TAGS: Final = 35_000
MAX_TABS: Final = 30
#: What reading a merged range costs, in filled cells.
_MERGE_COST: Final = 3
_LONGEST_CELL: Final = 20_000

_BUILT_IN_DATE_FORMATS: Final = {str(id) for id in (*range(14, 23), 45, 46, 47)}
_ESCAPE: Final = re.compile(r"_x(000[9AD]|005F)_")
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


def read_tabs(data: bytes) -> dict[str, Grid]:
    """Every tab that is not hidden, by its name."""
    if data.count(b"PK\x01\x02") > MAX_PARTS:
        raise Fault("too_many_cells")
    try:
        with ZipFile(BytesIO(data)) as archive:
            if "xl/workbook.xml" not in archive.namelist():
                raise Fault("other_format")
            return _Workbook(archive).tabs()
    except _DAMAGE:
        raise Fault("damaged") from None


class _Workbook:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._bytes_left = MAX_UNPACKED_BYTES
        self._tags_left = MAX_TAGS
        self._filled = 0
        self._strings: list[str] = []
        self._date_styles: set[int] = set()

    def tabs(self) -> dict[str, Grid]:
        paths = {}
        for link in self._part("xl/_rels/workbook.xml.rels"):
            target = posixpath.normpath(posixpath.join("/xl", link.attrib["Target"]))
            paths[link.attrib["Id"]] = path = target.lstrip("/")
            if link.attrib["Type"].endswith("/sharedStrings"):
                self._strings = [_text_of(item) for item in self._part(path)]
            elif link.attrib["Type"].endswith("/styles"):
                self._date_styles = _date_styles(self._part(path))
        tabs = list(self._part("xl/workbook.xml").iter("sheet"))
        if len(tabs) > MAX_TABS:
            raise Fault("too_many_cells")
        return {
            tab.attrib["name"]: self._grid(self._part(paths[_link_of(tab)]))
            for tab in tabs
            if tab.get("state", "visible") == "visible"
        }

    def _part(self, path: str) -> Element:
        if self._archive.getinfo(path).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Fault("damaged")
        # A zip's own account of its sizes may lie, so count what comes out.
        with self._archive.open(path) as part:
            xml = part.read(self._bytes_left + 1)
        self._bytes_left -= len(xml)
        self._tags_left -= xml.count(b"<") - xml.count(b"</")
        if self._bytes_left < 0 or self._tags_left < 0:
            raise Fault("too_many_cells")
        return _parse(xml)

    def _grid(self, sheet: Element) -> Grid:
        grid: Grid = {}
        number = 0
        for row in sheet.iterfind("sheetData/row"):
            number = int(row.get("r", number + 1))
            column = -1
            for cell in row:
                place = cell.get("r")
                if place is None:
                    column += 1
                if len(cell):
                    self._count(1)
                    column = column if place is None else _place(place)[1]
                    if text := self._value(cell):
                        grid.setdefault(number, {})[column] = text
        for merged in sheet.iterfind("mergeCells/mergeCell"):
            self._fill_down(grid, merged.attrib["ref"])
        return dict(sorted(grid.items()))

    def _value(self, cell: Element) -> str:
        kind, value = cell.get("t", "n"), cell.findtext("v")
        if kind == "inlineStr":
            return "".join(_text_of(item) for item in cell.findall("is"))
        if kind == "str":
            return tidy((value or "")[:_LONGEST_CELL])
        if not value:
            return "" if cell.find("f") is None else Unreadable("no_value")
        if kind == "s":
            return self._strings[int(value)]
        if kind == "b":
            return "FALSE" if value == "0" else "TRUE"
        if kind == "e":
            return Unreadable("no_value")
        if kind == "d" or int(cell.get("s", 0)) in self._date_styles:
            return Unreadable("date")
        return f"{float(value):.15g}"

    def _fill_down(self, grid: Grid, merged: str) -> None:
        """A cell merged over several rows speaks for each of them."""
        self._count(_MERGE_COST)
        first, _, last = merged.partition(":")
        (top, column), (bottom, _) = _place(first), _place(last or first)
        if text := grid.get(top, {}).get(column):
            below = range(top + 1, bottom + 1)
            self._count(len(below))
            for number in below:
                if number in grid:
                    grid[number][column] = text

    def _count(self, cells: int) -> None:
        self._filled += cells
        require_few_cells(self._filled)


def _parse(xml: bytes) -> Element:
    """The tree, with no namespaces in its tags. A document type could hold an entity bomb."""

    def refuse(*_: object) -> None:
        raise Fault("damaged")

    builder, parser = TreeBuilder(), expat.ParserCreate(intern=None)
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse
    parser.StartElementHandler = lambda tag, fields: builder.start(tag.rpartition(":")[2], fields)
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    parser.Parse(xml, True)
    return builder.close()


def _link_of(tab: Element) -> str:
    return {name.rpartition(":")[2]: value for name, value in tab.items()}["id"]


def _text_of(item: Element) -> str:
    """A string, plain or in runs of several fonts. Only a note is long enough to be cut."""
    runs = (
        part.text if part.tag == "t" else part.findtext("t") for part in item if part.tag != "rPh"
    )
    text = "".join(run or "" for run in runs)[:_LONGEST_CELL]
    return tidy(_ESCAPE.sub(lambda found: chr(int(found[1], 16)), text))


def _place(reference: str) -> tuple[int, int]:
    """B7 is row 7, column 1."""
    found = re.fullmatch(r"([A-Z]{1,3})([0-9]{1,7})", reference)
    if found is None:
        raise Fault("damaged")
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]), column - 1


def _date_styles(styles: Element) -> set[int]:
    dates = set(_BUILT_IN_DATE_FORMATS)
    for custom in styles.iterfind("numFmts/numFmt"):
        if re.match(r"(\[[^\]]*\])?[dmyh]", custom.get("formatCode", ""), re.IGNORECASE):
            dates.add(custom.attrib["numFmtId"])
    in_use = enumerate(styles.iterfind("cellXfs/xf"))
    return {index for index, style in in_use if style.get("numFmtId") in dates}
