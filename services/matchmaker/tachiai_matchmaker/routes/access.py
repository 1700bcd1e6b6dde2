"""Tokens, the password, and the ways to sign a device in."""

from typing import Final
from urllib.parse import urlsplit

import segno
from flask import Response, request

from tachiai_matchmaker.players import access, cookies, sessions
from tachiai_matchmaker.routes.calls import Call, Routes, account, own_origin
from tachiai_matchmaker.schemas import access as schemas
from tachiai_matchmaker.schemas.answers import SignedUp
from tachiai_shared.http.dispatch import json_response
from tachiai_shared.http.problems import Problem
from tachiai_shared.http.routes import Reply
from tachiai_shared.http.schemas import PageQuery, page_of, paged
from tachiai_shared.origins import web_origin

routes = Routes("Players")

#: The longest that browsers keep a cookie. Each visit renews it.
_COOKIE_SECONDS: Final = 400 * 24 * 3600


@routes.add("GET /v1/me/access", answers={200: schemas.Access}, token="required", scope="read")
def get_access(call: Call) -> Reply:
    """What this token may do, and whether the account has a password."""
    return access.describe(call.context, account(call))


@routes.add(
    "GET /v1/me/tokens",
    query=PageQuery,
    answers={200: page_of(schemas.Token)},
    token="required",
    scope="account",
)
def list_tokens(call: Call) -> Reply:
    """Your tokens and your applications', without their secrets."""
    return paged(access.list_tokens(call.context, account(call)), call.query)


@routes.add(
    "POST /v1/me/tokens",
    body=schemas.NewToken,
    answers={201: schemas.IssuedToken},
    token="required",
    scope="account",
)
def create_token(call: Call) -> Reply:
    """Make a token for another device or bot.

    It can be neither wider nor longer-lived than the token that asks.
    """
    return access.add_token(call.context, account(call), **call.body), 201


@routes.add("DELETE /v1/me/tokens/{id}", answers={204: None}, token="required", scope="account")
def delete_token(call: Call, id: str) -> Reply:
    """Revoke a token at once, with its cookies and its unused links and codes.

    If it is your last and you have no password, only the server's operator can let you in again.
    """
    access.remove_token(call.context, account(call), id)
    return Response(status=204)


@routes.add(
    "PUT /v1/me/password",
    body=schemas.NewPassword,
    answers={204: None},
    token="required",
    scope="account",
)
def set_password(call: Call) -> Reply:
    """Set or change your password. This ends your unused links and codes.

    The first one needs a token with every scope and no expiry, and takes `account` from all others.
    """
    access.set_password(call.context, account(call), call.address, **call.body)
    return Response(status=204)


@routes.add(
    "POST /v1/me/sign-in-links",
    body=schemas.Confirmation,
    body_is_optional=True,
    answers={201: schemas.SignInLink},
    token="required",
    scope="account",
)
def create_sign_in_link(call: Call) -> Reply:
    """Make a link that signs one browser in, within ten minutes.

    It needs a token with every scope and no expiry.
    """
    link = sessions.make_link(call.context, account(call), own_origin(call), **call.body)
    code = segno.make_qr(link["url"], error="m", mask=2)  # Choosing the best mask is slow.
    return link | {"qr": ["".join(map(str, row)) for row in code.matrix]}, 201


@routes.add(
    "POST /v1/sessions",
    body=schemas.NewSession,
    answers={201: schemas.Session},
    problems=(401, 503),
)
def create_session(call: Call) -> Reply:
    """Sign in with your password, or with a sign-in link's code.

    At the limit of tokens, this revokes the session that was used least recently. An application
    should never ask for a password: it uses OAuth.
    """
    if "code" in call.body:
        return sessions.with_link(call.context, **call.body), 201
    return sessions.with_password(call.context, call.address, **call.body), 201


@routes.add(
    "POST /v1/sessions/cookie",
    answers={200: SignedUp, 204: None},
    token="optional",
    scope="account",
    headers={"Origin": "The server's own."},
)
def use_cookie(call: Call) -> Reply:
    """For the server's own page only: keep a sign-in in an HttpOnly cookie.

    With a token, this sets or renews the cookie. Without one, it answers with a token for the
    cookie's account, or with 204 if there is none. No other route reads the cookie.
    """
    origin = _page_origin(call)
    is_secure = origin.startswith("https:")
    # Cookies ignore ports, and two servers may share a host.
    name = f"{'__Host-' * is_secure}tachiai{urlsplit(origin).port or ''}"
    cookie, response = request.cookies.get(name), Response(status=204)
    if call.visitor:
        cookie = cookies.cookie_for(call.context, account(call), cookie)
    elif cookie is None:
        return response
    elif signed_in := cookies.redeem(call.context, cookie):
        response = json_response(signed_in)
    else:
        cookie = ""
    response.set_cookie(
        name,
        cookie,
        max_age=_COOKIE_SECONDS if cookie else 0,
        path="/" if is_secure else request.path,  # `__Host-` allows no other path.
        secure=is_secure,
        httponly=True,
        samesite="Strict",
    )
    return response


def _page_origin(call: Call) -> str:
    """Any page can post here, and SameSite ignores ports, so only `Origin` tells ours."""
    sent, own = request.headers.get("Origin", ""), own_origin(call)
    # A proxy that ends TLS may not say so.
    secured = None if call.context.settings.public_url else web_origin(f"https://{request.host}")
    if sent not in (own, secured):
        raise Problem("forbidden", f"Only the page at {own} may use the cookie. Use OAuth.")
    return sent
