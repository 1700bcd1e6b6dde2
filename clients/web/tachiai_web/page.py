"""Serves the page and its static files."""

import gzip
import re
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import orjson
from flask import Blueprint, Response, abort, request

from tachiai_shared.games.registry import GAMES
from tachiai_shared.words import LANGUAGES, words_for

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
# Some systems' own tables call a script text/plain, which a browser will not run as a module.
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml; charset=utf-8",
}
_HEADERS = {
    "Content-Security-Policy": CONTENT_SECURITY_POLICY,
    "Referrer-Policy": "no-referrer",
    "Vary": "Accept-Encoding",
}
_STATIC = Path(__file__).with_name("static")
_IMPORT = re.compile(rb'@import "(.+)";')

blueprint = Blueprint("page", __name__)


class _File(NamedTuple):
    plain: bytes
    zipped: bytes
    media_type: str


@blueprint.get("/")
def index() -> Response:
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


def all_words(lang: str) -> dict[str, object]:
    """A game's keys begin with its id, and include those that it shares with sheets and reports."""
    words: dict[str, object] = {}
    for path in sorted(_STATIC.glob(f"**/words/{lang}.json")):
        own, prefix = orjson.loads(path.read_bytes()), ""
        if (game := path.parents[1].name) in GAMES:
            own, prefix = own | words_for(game, lang).entries, f"{game}."
        words |= {prefix + key: text for key, text in own.items()}
    return words


@cache
def _read() -> tuple[str, dict[str, _File]]:
    """Returns the edition, which changes with any file, and the files by name."""
    paths = sorted(path for path in _STATIC.rglob("*") if path.suffix in _MEDIA_TYPES)
    contents = {path.relative_to(_STATIC).as_posix(): path.read_bytes() for path in paths}
    contents["main.css"] = _IMPORT.sub(lambda it: contents[it[1].decode()], contents["main.css"])
    contents |= {f"all-words/{lang}.json": orjson.dumps(all_words(lang)) for lang in LANGUAGES}
    edition = f"@{sha256(repr((contents, _HEADERS)).encode()).hexdigest()[:12]}"
    own_folder = f'"/static/{edition}/'.encode()
    contents["index.html"] = contents["index.html"].replace(b'"/static/', own_folder)
    return edition, {
        name: _File(data, gzip.compress(data), _MEDIA_TYPES[Path(name).suffix])
        for name, data in contents.items()
    }
