"""Accounts and their tokens."""

from flask import Response

from tachiai_matchmaker import accounts, tokens
from tachiai_matchmaker.activity import activity, awaits
from tachiai_matchmaker.routes.calls import Call, Routes, account, version_news
from tachiai_matchmaker.schemas.answers import IssuedToken, Me, Profile, SignedUp, Token
from tachiai_matchmaker.schemas.requests import NewPlayer, NewToken, VersionQuery
from tachiai_shared.http.routes import Reply
from tachiai_shared.http.schemas import PageQuery, page_of, paged

routes = Routes("Players")


@routes.add(
    "POST /v1/players", body=NewPlayer, answers={201: SignedUp}, token="optional", problems=(409,)
)
def create_player(call: Call) -> Reply:
    """Sign up.

    Keep the token: it is shown once, and is the only key to the account.
    """
    return accounts.sign_up(call.context, call.address, **call.body), 201


@routes.add("GET /v1/players/{name}", answers={200: Profile}, token="optional")
def get_player(call: Call, name: str) -> Reply:
    """A player's or a house bot's ratings."""
    return accounts.profile(call.context, accounts.named(call.context, name))


@routes.add("GET /v1/me", query=VersionQuery, answers={200: Me}, token="required")
def get_me(call: Call) -> Reply:
    """Your ratings, ticket, challenges and live matches.

    One waiting request here follows them all, and keeps your ticket alive.
    """
    context, player, is_news = call.context, account(call).player, version_news(call)
    found = context.news.wait(
        player.id,
        0 if context.database_is_down else call.query["wait"],  # A 503 is not worth waiting for.
        lambda: activity(context, player),
        lambda found: is_news(found["version"], awaits(found, player)),
    )
    return accounts.profile(context, player) | found


@routes.add("DELETE /v1/me", answers={204: None}, token="required")
def delete_me(call: Call) -> Reply:
    """Delete your account.

    Its live matches are resigned. Its old matches stay, under no name, and the name is free again.
    """
    accounts.set_standing(call.context, account(call).player, "deleted")
    return Response(status=204)


@routes.add("GET /v1/me/tokens", query=PageQuery, answers={200: page_of(Token)}, token="required")
def list_tokens(call: Call) -> Reply:
    """Your tokens, without their secrets."""
    return paged(tokens.tokens_of(call.context, account(call)), call.query)


@routes.add("POST /v1/me/tokens", body=NewToken, answers={201: IssuedToken}, token="required")
def create_token(call: Call) -> Reply:
    """Make a token for another device or bot."""
    return tokens.add(call.context, account(call).player, **call.body), 201


@routes.add("DELETE /v1/me/tokens/{id}", answers={204: None}, token="required")
def delete_token(call: Call, id: str) -> Reply:
    """Revoke a token, at once.

    If it is your last, only the server's operator can give you another.
    """
    tokens.remove(call.context, account(call).player, id)
    return Response(status=204)
