"""Writes CSV that spreadsheets open safely and in the right encoding."""

import csv
import re
from collections.abc import Sequence
from io import StringIO
from typing import Literal


def write_csv(table: Sequence[Sequence[object]], separator: str) -> bytes:
    file = StringIO()
    # A spreadsheet set to another separator would split a bare name, and might run its tail.
    risky = any(re.search(r"[,;\t] *[=+\-@]", str(cell)) for row in table for cell in row)
    quoting: Literal[0, 1] = csv.QUOTE_ALL if risky else csv.QUOTE_MINIMAL
    csv.writer(file, delimiter=separator, quoting=quoting).writerows(table)
    text = file.getvalue()
    # Without a byte-order mark, Excel takes UTF-8 for the country's old encoding.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")
