"""Opens a sheet in any format. The contents tell which, since files get renamed."""

from collections.abc import Callable
from typing import Final

from tachiai_lab.sheets.delimited import read_csv
from tachiai_lab.sheets.errors import Fault
from tachiai_lab.sheets.grid import MAX_BYTES, OnlyTab, Row, Tab
from tachiai_lab.sheets.ods_reader import CONTENT, read_ods
from tachiai_lab.sheets.package import Package, refusing_damage
from tachiai_lab.sheets.xlsx_reader import WORKBOOK, read_xlsx
from tachiai_shared.decoding import decode
from tachiai_shared.games import InvalidInput

_ZIP: Final = b"PK\x03\x04"
#: Old Excel, which is also how a workbook with a password starts; PDF; gzip.
_OTHER_FORMATS: Final = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x1f\x8b")


def read_tabs(data: bytes, is_header: Callable[[Row], bool]) -> list[Tab]:
    """Returns the tabs that are not hidden. A CSV file's separator is found by its header."""
    if len(data) > MAX_BYTES:
        raise Fault("too_large", mib=MAX_BYTES // 2**20)
    if data.startswith(_OTHER_FORMATS):
        raise Fault("other_format")
    if data.startswith(_ZIP):
        with refusing_damage():
            package = Package(data)
            if WORKBOOK in package.paths:
                return read_xlsx(package)
            if CONTENT in package.paths:
                return read_ods(package)
        raise Fault("other_format")
    try:
        text = decode(data, "file")
    except InvalidInput:
        raise Fault("not_text") from None
    if not text.strip():
        raise Fault("empty")
    return [OnlyTab(read_csv(text, is_header))]
