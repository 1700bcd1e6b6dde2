"""An answer that a browser saves as a file."""

import re
from urllib.parse import quote

from flask import Response


def attachment(data: bytes, media_type: str, filename: str) -> Response:
    """`filename` may be any user's text. Beyond plain ASCII, it goes as RFC 6266 says."""
    name = re.sub(r'[\x00-\x1f\x7f/\\"]', "_", filename)
    names = {"filename": re.sub(r"[^ -~]", "_", name)}
    if not name.isascii():
        names["filename*"] = f"UTF-8''{quote(name, safe='', errors='replace')}"
    response = Response(data, content_type=media_type)
    response.headers.set("Content-Disposition", "attachment", **names)
    return response
