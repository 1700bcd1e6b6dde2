"""What the routes have in common."""

from collections.abc import Callable, Iterable
from io import BytesIO
from typing import Final

import segno
from flask import Response, request

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.callers import Account, Caller
from tachiai_matchmaker.players import tokens
from tachiai_shared.games import Json
from tachiai_shared.http import routes
from tachiai_shared.http.downloads import INERT_PAGE
from tachiai_shared.http.problems import Problem
from tachiai_shared.origins import web_origin

Call = routes.Call[Context, Caller]
Routes = routes.Routes[Context, Caller]

JSON_LINES: Final = "application/x-ndjson"
#: The same bytes either way. Some client generators and browsers know only the second.
EXPORTS: Final = (JSON_LINES, "text/plain")


def account(call: Call) -> Account:
    if not isinstance(caller := call.caller, Account):
        raise tokens.not_a_player()
    return caller


def own_origin(call: Call) -> str:
    """Returns the origin at which players reach the server."""
    origin = call.context.settings.public_url or web_origin(f"{request.scheme}://{request.host}")
    if origin is None:
        raise Problem("bad_request", "The `Host` header must name this server.")
    return origin


def made(collection: str, answer: Json, is_new: bool) -> routes.Reply:
    """201 for what this request made, and 200 for a repeat."""
    return answer, 201 if is_new else 200, {"Location": f"/v1/{collection}/{answer['id']}"}


def streamed(body: Iterable[bytes], media_type: str) -> Response:
    headers = {"X-Accel-Buffering": "no", "Cache-Control": "no-store, no-transform"}
    return Response(body, headers=headers, content_type=f"{media_type}; charset=utf-8")


def exported(lines: Iterable[bytes]) -> Response:
    return streamed(lines, request.accept_mimetypes.best_match(EXPORTS, JSON_LINES))


def qr_code(call: Call, screen: str) -> Response:
    """Answers a `QrQuery` with the address of that screen of the web page."""
    origin, image = call.query.get("origin") or own_origin(call), BytesIO()
    # With a given mask it takes a few milliseconds; choosing the best takes eight times as long.
    code = segno.make_qr(f"{origin}/#/{screen}", error="m", mask=2)
    code.save(image, kind="svg", light="#fff", omitsize=True)
    return Response(image.getvalue(), headers=INERT_PAGE, mimetype="image/svg+xml")


def version_news(call: Call) -> Callable[[int, bool], bool]:
    """Tells from a version, and whether the caller is awaited, if a `VersionQuery` has its news."""
    known = call.query.get("after")

    def is_news(version: int, awaited: bool) -> bool:
        nonlocal known
        if known is None:
            known = version
            return awaited
        return bool(version > known)

    return is_news
