"""The cells of an Excel workbook."""

import posixpath
import re
from functools import cache, partial
from typing import Final
from xml.etree.ElementTree import Element

from tachiai_lab.sheets.errors import Fault, TooMuch
from tachiai_lab.sheets.grid import Grid, Tab, Unreadable, tidy
from tachiai_lab.sheets.package import LONGEST_CELL, Allowance, Package, elements, tabs_of

WORKBOOK: Final = "xl/workbook.xml"
MAX_STRINGS: Final = 200_000
_LONGEST_PROLOGUE: Final = 10_000
#: What reading a merged range costs, in filled cells.
_MERGE_COST: Final = 3

#: From 27 to 36 and from 50 to 58 they are East Asian, and from 71 to 81 Thai.
_BUILT_IN_DATE_FORMATS: Final = {
    str(id) for id in (*range(14, 23), *range(27, 37), 45, 46, 47, *range(50, 59), *range(71, 82))
}
#: What a number format holds beside its codes: text, padding, a colour, a locale or a keyword.
_NOT_CODES: Final = re.compile(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^\[\]]*\]|general|standard')
_LONGEST_FORMAT: Final = 255
_ESCAPE: Final = re.compile(r"_x(000[9AD]|005F)_")
_EMPTY_CELL: Final = re.compile(rb'<c r="[^<>]*(?:/>|></c>)')
_EMPTY_ROW: Final = re.compile(rb'<row r="[^<>]*(?:/>|></row>)')


def read_xlsx(package: Package) -> list[Tab]:
    """Every tab that is not hidden."""
    return _Workbook(package).tabs()


class _Workbook:
    def __init__(self, package: Package) -> None:
        self._part = cache(package.part)
        self._strings: list[bytes] = []
        self._texts: dict[int, str] = {}
        self._date_styles: set[int] = set()
        self._is_uncalculated = False

    def tabs(self) -> list[Tab]:
        allowance, paths, strings = Allowance(), {}, None
        for link in elements(self._part("xl/_rels/workbook.xml.rels"), {"Relationship"}, allowance):
            target = posixpath.normpath(posixpath.join("/xl", link.attrib["Target"]))
            paths[link.attrib["Id"]] = path = target.lstrip("/")
            if link.attrib["Type"].endswith("/sharedStrings"):
                strings = path
            elif link.attrib["Type"].endswith("/styles"):
                self._date_styles = _date_styles(self._part(path), allowance)
        self._strings = _strings(self._part(strings)) if strings else []
        found = list(elements(self._part(WORKBOOK), {"sheet", "calcPr"}, allowance))
        # A script cannot calculate, so it stores 0 for each formula and asks the reader to do it.
        self._is_uncalculated = any(it.get("fullCalcOnLoad") in ("1", "true") for it in found)
        return tabs_of(
            [
                (tab.attrib["name"], partial(self._fill, paths[_link_of(tab)]))
                for tab in found
                if tab.tag == "sheet" and tab.get("state", "visible") == "visible"
            ]
        )

    def _fill(self, path: str, grid: Grid, allowance: Allowance) -> None:
        number = 0
        for found in elements(self._part(path), {"row", "mergeCell"}, allowance, _without_blanks):
            if found.tag == "mergeCell":
                _fill_down(grid, found.attrib["ref"], allowance)
                continue
            number, column = int(found.get("r", number + 1)), -1
            for cell in found:
                place = cell.get("r")
                if place is None:
                    column += 1
                if len(cell):
                    allowance.spend(cells=1)
                    column = column if place is None else _place(place)[1]
                    if text := self._value(cell, allowance):
                        grid.setdefault(number, {})[column] = text

    def _value(self, cell: Element, allowance: Allowance) -> str:
        kind, value = cell.get("t", "n"), cell.findtext("v")
        if kind == "inlineStr":
            return "".join(_text_of(item) for item in cell.findall("is"))
        if cell.find("f") is not None and self._is_placeholder(value, kind):
            return Unreadable("no_value")
        if kind == "str":
            return tidy((value or "")[:LONGEST_CELL])
        if not value:
            return ""
        if kind == "s":
            return self._shared_text(int(value), allowance)
        if kind == "b":
            return "FALSE" if value == "0" else "TRUE"
        if kind == "e":
            return Unreadable("no_value")
        if kind == "d" or int(cell.get("s", 0)) in self._date_styles:
            return Unreadable("date")
        return f"{float(value):.15g}"

    def _is_placeholder(self, value: str | None, kind: str) -> bool:
        """Returns whether what is stored beside a formula is something other than its result."""
        if not value:
            # A formula that was calculated may give an empty text.
            return value is None or kind != "str" or self._is_uncalculated
        return self._is_uncalculated and kind != "b" and not value.strip("0.")

    def _shared_text(self, index: int, allowance: Allowance) -> str:
        if index not in self._texts:
            items = elements(self._strings[index], {"si"}, allowance)
            self._texts[index] = "".join(map(_text_of, items))
        return self._texts[index]


def _without_blanks(xml: bytes) -> bytes:
    """Formatting leaves an element for each empty cell, and there can be a great many."""
    return _EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", xml))


def _strings(xml: bytes) -> list[bytes]:
    """The texts that all tabs share, each left as XML until a cell that is read asks for it."""
    first = re.search(rb"<((?:\w{1,20}:)?si)\b", xml[:_LONGEST_PROLOGUE])
    if first is None:
        return []
    start, end = b"<%s>" % first[1], b"</%s>" % first[1]
    items = xml[first.start() :].replace(b"<%s/>" % first[1], start + end, MAX_STRINGS)
    strings = items.split(end, MAX_STRINGS + 1)[:-1]
    if len(strings) > MAX_STRINGS:
        raise TooMuch
    return [string + end for string in strings]


def _fill_down(grid: Grid, merged: str, allowance: Allowance) -> None:
    """A cell merged over several rows speaks for each of them."""
    allowance.spend(cells=_MERGE_COST)
    first, _, last = merged.partition(":")
    (top, column), (bottom, _) = _place(first), _place(last or first)
    if text := grid.get(top, {}).get(column):
        below = range(top + 1, bottom + 1)
        allowance.spend(cells=len(below))
        for number in below:
            if number in grid:
                grid[number][column] = text


def _link_of(tab: Element) -> str:
    return {name.rpartition(":")[2]: value for name, value in tab.items()}["id"]


def _text_of(item: Element) -> str:
    """A string, plain or in runs of several fonts. Only a note is long enough to be cut."""
    runs = (
        part.text if part.tag == "t" else part.findtext("t") for part in item if part.tag != "rPh"
    )
    text = "".join(run or "" for run in runs)[:LONGEST_CELL]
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


def _date_styles(xml: bytes, allowance: Allowance) -> set[int]:
    dates = set(_BUILT_IN_DATE_FORMATS)
    for found in elements(xml, {"numFmt", "cellXfs"}, allowance):
        if found.tag == "cellXfs":
            return {index for index, style in enumerate(found) if style.get("numFmtId") in dates}
        codes = _NOT_CODES.sub("", found.get("formatCode", "")[:_LONGEST_FORMAT].lower())
        if re.match(r"[^0#?@]*[dmyhs]", codes):
            dates.add(found.attrib["numFmtId"])
        else:
            dates.discard(found.attrib["numFmtId"])
    return set()
