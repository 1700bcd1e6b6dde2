"""Answers that are no JSON: a file that a browser saves, and a page that it may only show."""

import re
from typing import Final
from urllib.parse import quote

from flask import Response

#: Headers for a page with players' own text, on the origin where the web page keeps their tokens.
INERT_PAGE: Final = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
    ),
    "Referrer-Policy": "no-referrer",
}


def attachment(data: bytes, media_type: str, filename: str) -> Response:
    """`filename` may be any user's text. Beyond plain ASCII, it goes as RFC 6266 says."""
    name = re.sub(r'[\x00-\x1f\x7f/\\"]', "_", filename)
    names = {"filename": re.sub(r"[^ -~]", "_", name)}
    if not name.isascii():
        names["filename*"] = f"UTF-8''{quote(name, safe='', errors='replace')}"
    response = Response(data, content_type=media_type)
    response.headers.set("Content-Disposition", "attachment", **names)
    return response
