"""Serves the page and its static files."""

import gzip
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, Response, abort, request

from tachiai_web.files import MEDIA_TYPES, page_files

# The page may load its own files and call its own origin, and nothing else. With Trusted Types
# required and no policy allowed, the browser refuses to parse any string as markup.
CONTENT_SECURITY_POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "connect-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
        "require-trusted-types-for 'script'",
        "trusted-types 'none'",
    ]
)
# A Cross-Origin-Opener-Policy would break the clients that sign in through a popup.
_HEADERS = {
    "Content-Security-Policy": CONTENT_SECURITY_POLICY,
    "Referrer-Policy": "no-referrer",
    "Vary": "Accept-Encoding",
    "X-Frame-Options": "DENY",
}

blueprint = Blueprint("page", __name__)


class _File(NamedTuple):
    plain: bytes
    zipped: bytes
    media_type: str


@blueprint.get("/")
@blueprint.get("/oauth/authorize")
@blueprint.get("/device")
def index() -> Response:
    """OAuth's two addresses get the same page, which opens their consent screens."""
    return static_file("index.html")


@blueprint.get("/static/<path:name>")
def static_file(name: str) -> Response:
    """The page asks for `@EDITION/NAME`, which a browser keeps: a later visit is one request.

    During an upgrade it may ask a server of another edition, whose answer must not be kept.
    """
    edition, files = _read()
    asked, _, name = name.partition("/") if name.startswith("@") else ("", "", name)
    file = files.get(name) or abort(404)
    keeping = "max-age=31536000, immutable" if asked == edition else "no-cache"
    headers = _HEADERS | {"Cache-Control": keeping, "Content-Type": file.media_type}
    headers["ETag"] = f'W/"{edition}"'
    if request.if_none_match.contains_weak(edition):
        return Response(status=304, headers=headers)
    if request.accept_encodings["gzip"]:
        return Response(file.zipped, headers=headers | {"Content-Encoding": "gzip"})
    return Response(file.plain, headers=headers)


@cache
def _read() -> tuple[str, dict[str, _File]]:
    """Returns the edition, which changes with any file, and the files by name."""
    contents = page_files()
    edition = f"@{sha256(repr((contents, _HEADERS)).encode()).hexdigest()[:12]}"
    own_folder = f'"/static/{edition}/'.encode()
    contents["index.html"] = contents["index.html"].replace(b'"/static/', own_folder)
    return edition, {
        name: _File(data, gzip.compress(data), MEDIA_TYPES[Path(name).suffix])
        for name, data in contents.items()
    }
