"""What the page's consent screens show, and what a player's answer does."""

import re
from dataclasses import replace
from urllib.parse import parse_qs

from authlib.oauth2 import OAuth2Error
from authlib.oauth2.rfc6749 import AccessDeniedError

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.callers import Account
from tachiai_matchmaker.model.codes import Code
from tachiai_matchmaker.oauth import issuing
from tachiai_matchmaker.oauth.applications import asking, origin_of
from tachiai_matchmaker.oauth.server import Request, Server
from tachiai_matchmaker.players import access, guesses, keyring, quotas
from tachiai_matchmaker.stores.sql import codes
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.http.problems import Problem


def preview_app(server: Server, query: str) -> Json:
    request = Request(parse_qs(query))
    name, redirect_uri = request.payload.client_id, request.payload.redirect_uri
    try:
        server.get_consent_grant(request)
    except OAuth2Error as error:
        fault = {"error": error.error, "description": _described(error, redirect_uri)}
        who = asking(name, redirect_uri, None) if error.redirect_uri else {"application": None}
        return who | {"scopes": [], "fault": fault, "refusal": _way_back(server, request, error)}
    denied = AccessDeniedError(redirect_uri=redirect_uri, state=request.payload.state)
    refusal = _way_back(server, request, denied)
    return asking(name, redirect_uri, request.scope) | {"fault": None, "refusal": refusal}


def allow_app(server: Server, account: Account, query: str) -> Json:
    request = Request(parse_qs(query))
    try:
        grant = server.get_consent_grant(request, account)
    except OAuth2Error as error:
        raise InvalidInput("query", _described(error, request.payload.redirect_uri)) from None
    answer = server.create_authorization_response(request, account, grant)
    return {"redirect": answer.headers["Location"]}


def preview_device(context: Context, account: Account, address: str, user_code: str) -> Json:
    code = _waiting(context, account, address, user_code)
    return asking(code.client_id, None, code.scope)


def answer_device(
    context: Context, account: Account, address: str, user_code: str, allow: bool
) -> None:
    code = _waiting(context, account, address, user_code)
    with access.managing(context, account) as (ring, maker):
        denied = replace(code, status="denied")
        answered = issuing.allowed(code, ring.player_id, maker) if allow else denied
        if not codes.advance(ring.connection, answered, "waiting"):
            raise _no_such_code()


def _waiting(context: Context, account: Account, address: str, typed: str) -> Code:
    with keyring.reading(context, account.player.id) as ring:
        ring.manager(account)
        letters = re.sub(r"[\W_]", "", typed).upper()
        code = codes.find(ring.connection, user_code=letters, status="waiting")
    with guesses.typing_code(context, account.player.id, quotas.hashed(context, address)):
        if code is None or code.is_expired():
            raise _no_such_code()
    return code


def _way_back(server: Server, request: Request, error: OAuth2Error) -> str | None:
    return server.handle_error_response(request, error).headers.get("Location")


def _described(error: OAuth2Error, redirect_uri: str | None) -> str:
    """Authlib's own words for a bad redirect speak of a registration, which there is not."""
    if redirect_uri and origin_of(redirect_uri) is None:
        return (
            "'redirect_uri' must be an http or https address, or one like com.example.app:/path, "
            "of up to 2,000 ASCII characters, with no user and no fragment."
        )
    return error.get_error_description() or str(error.error)


def _no_such_code() -> Problem:
    return Problem("not_found", "No device is waiting with that code. Check it, or get a new one.")
