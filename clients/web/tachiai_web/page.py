"""Serves the page and its static files."""

from pathlib import Path

from flask import Blueprint, Response, abort, jsonify, request, send_from_directory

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
    "css": "text/css",
    "html": "text/html",
    "js": "text/javascript",
    "svg": "image/svg+xml",
}

blueprint = Blueprint("page", __name__)
_STATIC = Path(__file__).with_name("static")


@blueprint.get("/")
def index() -> Response:
    return static_file("index.html")


@blueprint.get("/static/<path:name>")
def static_file(name: str) -> Response:
    media_type = _MEDIA_TYPES.get(name.rpartition(".")[2])
    return _guarded(send_from_directory(_STATIC, name, mimetype=media_type))


@blueprint.get("/static/shared-words/<game>/<lang>.json")
def shared_words(game: str, lang: str) -> Response:
    """The words that the page has in common with sheets, reports and the terminal."""
    if game not in GAMES or lang not in LANGUAGES:
        abort(404)
    response = jsonify(words_for(game, lang).entries)
    response.add_etag()
    response.make_conditional(request)
    return _guarded(response)


def _guarded(response: Response) -> Response:
    # Revalidated at each load, so that an upgrade never leaves old and new modules mixed.
    response.headers["Cache-Control"] = "no-cache"
    response.headers["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
    response.headers["Referrer-Policy"] = "no-referrer"
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response
