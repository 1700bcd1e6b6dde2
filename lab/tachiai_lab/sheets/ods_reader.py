"""The cells of an OpenDocument spreadsheet, which LibreOffice saves by default."""

from collections.abc import Iterator
from functools import partial
from typing import Final
from xml.etree.ElementTree import Element

from tachiai_lab.sheets.errors import Fault
from tachiai_lab.sheets.grid import Grid, Row, Tab, Unreadable, tidy
from tachiai_lab.sheets.package import LONGEST_CELL, Allowance, Fill, Package, elements, tabs_of

CONTENT: Final = "content.xml"

_SPACES: Final = {"s": " ", "tab": "\t", "line-break": "\n"}


def read_ods(package: Package) -> list[Tab]:
    """Every tab that is not hidden."""
    xml = package.part(CONTENT)
    body = xml.find(b"<office:spreadsheet")
    if body < 0:
        # A text document, or a spreadsheet with a password.
        raise Fault("other_format")
    allowance = Allowance()
    hidden = {
        style.get("style:name")
        for style in elements(
            _between(xml[:body], b"office:automatic-styles"), {"style"}, allowance
        )
        if any(part.get("table:display") == "false" for part in style)
    }
    fills: list[tuple[str, Fill]] = []
    for table in _tables(xml, body):
        start_tag = table[: table.index(b'">') + 1] + b"/>"
        (tab,) = elements(start_tag, {"table"}, allowance)
        allowance.spend(cells=10)
        if tab.get("table:style-name", "") not in hidden:
            fills.append((tab.attrib["table:name"], partial(_fill, table)))
    return tabs_of(fills)


def _between(xml: bytes, tag: bytes) -> bytes:
    """The element of that tag, or nothing."""
    end = xml.find(b"</%s>" % tag)
    return b"" if end < 0 else xml[xml.index(b"<" + tag) : end + len(tag) + 3]


def _tables(xml: bytes, end: int) -> Iterator[bytes]:
    """All tabs are in one part. Cutting it up saves parsing those that hold no cards."""
    while (start := xml.find(b"<table:table ", end)) >= 0:
        end = xml.index(b"</table:table>", start) + len(b"</table:table>")
        yield xml[start:end]


def _fill(table: bytes, grid: Grid, allowance: Allowance) -> None:
    number = 1
    merged: dict[int, tuple[int, str]] = {}
    for element in elements(table, {"table-row"}, allowance):
        repeats = _count(element, "table:number-rows-repeated")
        if row := _row(element, number, merged, allowance):
            allowance.spend(cells=len(row) * (repeats - 1))
            grid.update((number + step, dict(row)) for step in range(repeats))
        number += repeats


def _row(
    element: Element, number: int, merged: dict[int, tuple[int, str]], allowance: Allowance
) -> Row:
    """`merged` has the last row and the text of each column's merged cell, which fills them all."""
    row: Row = {}
    column = 0
    for cell in element:
        repeats = _count(cell, "table:number-columns-repeated")
        if cell.tag == "table-cell" and (text := _value(cell)):
            allowance.spend(cells=repeats)
            row |= dict.fromkeys(range(column, column + repeats), text)
            if (height := _count(cell, "table:number-rows-spanned")) > 1:
                allowance.spend(cells=height)
                merged[column] = (number + height - 1, text)
        column += repeats
    for at in [at for at, (last, _) in merged.items() if last < number]:
        del merged[at]
    return row and dict(sorted((row | {at: text for at, (_, text) in merged.items()}).items()))


def _count(element: Element, attribute: str) -> int:
    return max(int(element.get(attribute, 1)), 1)


def _value(cell: Element) -> str:
    kind = cell.get("office:value-type")
    if cell.get("calcext:value-type") == "error":
        return Unreadable("no_value")
    if kind in ("date", "time"):
        return Unreadable("date")
    if kind in ("float", "percentage", "currency"):
        return f"{float(cell.attrib['office:value']):.15g}"
    if kind == "boolean":
        return cell.attrib["office:boolean-value"].upper()
    # The paragraphs are only how the value is displayed, and a script may leave them out.
    if (value := cell.get("office:string-value")) or (value == "" and cell.find("p") is None):
        return tidy(value[:LONGEST_CELL])
    paragraphs = cell.findall("p")
    if not paragraphs and kind is None and "table:formula" in cell.attrib:
        return Unreadable("no_value")
    return tidy("\n".join(map(_text_of, paragraphs))[:LONGEST_CELL])


def _text_of(element: Element) -> str:
    if element.tag in _SPACES:
        return _SPACES[element.tag] * min(_count(element, "text:c"), 100)
    return (element.text or "") + "".join(_text_of(part) + (part.tail or "") for part in element)
